/* floodbench compare: looks for regressions between two results folders or two builds. */
#include "bench/base/diagnostics.h"
#include "bench/measure/commands.h"
#include "bench/measure/compare/changes.h"
#include "bench/measure/compare/operands.h"

#include <stdlib.h>

enum {
    OPTION_TOLERANCE = FIRST_COMMAND_OPTION,
    OPTION_INSTRUCTIONS,
    OPTION_WARM,
    OPTION_QUICK,
    OPTION_KERNELS
};

static const option_row rows[] = {
    {OPTION_TOLERANCE, "tolerance", "PERCENT",
     "A change up to this is no finding. Default: 5, or 1 with `--instructions`."},
    {OPTION_INSTRUCTIONS, "instructions", NULL,
     "Compare the kernels' simulated instruction counts, which a busy machine does not disturb. "
     "Executables need valgrind, and run one thread unless `--threads` is given."},
    {OPTION_WARM, "warm", NULL, "Time repeated calls on one grid instead of first calls."},
    {OPTION_QUICK, "quick", NULL,
     "A shorter first look, and whole processes on a few patterns only."},
    {OPTION_KERNELS, "kernels-only", NULL, "Leave out whole processes. Needs no hyperfine."},
    {OPTION_SIZE, "size", "RxC,..",
     "The patterns' sizes. Default: 1000x1000, or 256x256 with `--instructions`."},
    {OPTION_ROUNDS, "rounds", "N", "Pairs of times in the first look at each case. Default: 6."},
    {OPTION_TIME_LIMIT, "time-limit", "S", "Stop a call after S seconds. Default: 2."},
    {0}};

static const command_syntax syntax = {
    "OLD NEW [PROBLEM] [OPTION]...",
    "Prints the change on each case between two results folders, or between two floodbench "
    "executables, which it runs in turn. Executables tell far smaller changes apart. On folders, "
    "the options only filter what was measured. It exits with status 1 if something is slower, or "
    "is now wrong, crashes or is unsupported. See `docs/compare.md`.",
    {{NULL, rows},
     {NULL, case_option_rows},
     {NULL, variant_option_rows},
     {"Reading", input_option_rows}}};

static int compare_sides(char *const *names, bench_setup *setup, gate rule) {
    char *before = find_build(names[0]), *after = find_build(names[1]);
    if (!before != !after) {
        die(EXIT_USAGE, "compare: %s is a folder and %s an executable; give two of a kind",
            names[before != NULL], names[before == NULL]);
    }
    if (before && setup->chosen.size_count == 0) {
        uint32_t side = is_counted(rule) ? 256 : 1000;
        setup->chosen.sizes[setup->chosen.size_count++] = (grid_size){side, side};
    }
    int exit_status = EXIT_FINE;
    change_list list = before ? compare_builds(before, after, setup, rule, &exit_status)
                              : compare_folders(names[0], names[1], setup, rule);
    free(before);
    free(after);
    return report_changes(&list, rule) ? EXIT_FINDING : exit_status;
}

int compare_command(int argc, char **argv) {
    bench_setup setup = {.chosen = selection_start()};
    gate rule = {METRIC_TIME, -1};
    for (int option = 0; (option = read_option(argc, argv, &syntax)) != -1;) {
        if (option == OPTION_TOLERANCE) {
            rule.tolerance = parse_real("--tolerance", optarg, 0, 10000) / 100;
        } else if (option == OPTION_INSTRUCTIONS) {
            rule.metric = METRIC_INSTRUCTIONS;
            setup.kernels_only = true;
        } else if (option == OPTION_WARM) {
            setup.warm = true;
        } else if (option == OPTION_QUICK) {
            setup.mode = MODE_QUICK;
        } else if (option == OPTION_KERNELS) {
            setup.kernels_only = true;
        } else {
            take_selection_option(option, optarg, &setup.chosen);
        }
    }
    if (rule.tolerance < 0) {
        rule.tolerance = is_counted(rule) ? 0.01 : 0.05;
    }
    if (argc - optind < 2) {
        die(EXIT_USAGE, "compare: expected OLD and NEW, two results folders or two executables");
    }
    char *const *names = argv + optind;
    optind += 2;
    take_last_argument(argc, argv, &setup.chosen);
    int exit_status = compare_sides(names, &setup, rule);
    selection_free(&setup.chosen);
    exit_if_interrupted();
    return finish_output(exit_status);
}
