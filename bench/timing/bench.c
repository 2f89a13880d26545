/* floodbench bench: times the variants, prints the tables and writes a results folder. */
#include "bench/support/diagnostics.h"
#include "bench/timing/bench_lineup.h"
#include "bench/timing/commands.h"
#include "bench/timing/tables.h"

static const char usage[] =
    "Usage: floodbench bench [PROBLEM] [OPTION]...\n"
    "Checks and times every variant on every pattern, prints the tables, and writes a results\n"
    "folder for `floodbench report`. Without PROBLEM, --input files go to label.\n\n"
    "  --quick               one size, three rounds, no peers: about a minute\n"
    "  --full                both connectivities, the sweeps, and any --input beside the patterns\n"
    "  --size RxC,..         the patterns' sizes (default: 1000x1000,1500x1500)\n" CASE_USAGE
        VARIANT_USAGE
    "  --rounds N            samples of each contender on each case (default: 5)\n"
    "  --time-limit S        stop a call after S seconds (default: 2, and less for naive)\n"
    "  --kernels-only        time no whole processes; needs no hyperfine\n"
    "  --verbose             also print the time on every case\n"
    "  --out DIR             the results folder (default: floodbench-results)\n\n"
    "Exit status 1: a variant was wrong or crashed, or a plug-in timed out.\n";

enum {
    OPTION_QUICK = FIRST_COMMAND_OPTION,
    OPTION_FULL,
    OPTION_KERNELS,
    OPTION_VERBOSE,
    OPTION_OUT
};

static const struct option options[] = {{"quick", no_argument, NULL, OPTION_QUICK},
                                        {"full", no_argument, NULL, OPTION_FULL},
                                        CASE_LONG_OPTIONS,
                                        VARIANT_LONG_OPTIONS,
                                        {"kernels-only", no_argument, NULL, OPTION_KERNELS},
                                        {"verbose", no_argument, NULL, OPTION_VERBOSE},
                                        {"out", required_argument, NULL, OPTION_OUT},
                                        {0}};

static const char *const mode_names[] = {"bench", "quick", "full"};

static void choose_mode(bench_setup *setup, bench_mode mode) {
    if (setup->mode != MODE_BENCH && setup->mode != mode) {
        die(EXIT_USAGE, "bench: choose one of --quick and --full");
    }
    setup->mode = mode;
}

static void fill_in_defaults(bench_setup *setup) {
    selection *chosen = &setup->chosen;
    if (chosen->size_count == 0) {
        chosen->sizes[0] = (grid_size){1000, 1000};
        chosen->sizes[1] = (grid_size){1500, 1500};
        chosen->size_count = setup->mode == MODE_QUICK ? 1 : 2;
    }
    if (chosen->connectivity_count == 0 && setup->mode == MODE_FULL) {
        chosen->connectivities[chosen->connectivity_count++] = 4;
        chosen->connectivities[chosen->connectivity_count++] = 8;
    }
}

static bench_setup parse_setup(int argc, char **argv) {
    bench_setup setup = {.chosen = selection_start(), .folder = "floodbench-results"};
    for (int option = 0; (option = next_option(argc, argv, options, usage)) != -1;) {
        if (option == OPTION_QUICK || option == OPTION_FULL) {
            choose_mode(&setup, option == OPTION_QUICK ? MODE_QUICK : MODE_FULL);
        } else if (option == OPTION_KERNELS) {
            setup.kernels_only = true;
        } else if (option == OPTION_VERBOSE) {
            setup.verbose = true;
        } else if (option == OPTION_OUT) {
            setup.folder = optarg;
        } else {
            take_selection_option(option, optarg, &setup.chosen);
        }
    }
    take_last_argument(argc, argv, &setup.chosen);
    fill_in_defaults(&setup);
    return setup;
}

/* Roughly how long a case takes, for the time left: each sample costs a start and some cells. */
static double weight_of(const bench_setup *setup, const plan *cases, size_t index) {
    const result_case *facts = &cases->cases[index].facts;
    lineup entrants = bench_lineup(setup, cases, index, &(results){0});
    double samples = (double)entrants.count * bench_rounds(setup, facts);
    lineup_free(&entrants);
    return samples * (1e6 + (double)facts->rows * facts->cols);
}

static void measure_plan(session *run, const bench_setup *setup, const plan *cases) {
    double total = 1, done = 0;
    for (size_t i = 0; i < cases->count; i++) {
        total += weight_of(setup, cases, i);
    }
    for (size_t i = 0; i < cases->count && !interrupted(); i++) {
        const planned_case *planned = &cases->cases[i];
        lineup entrants = bench_lineup(setup, cases, i, &run->all);
        session_measure(run, planned, &entrants, bench_rounds(setup, &planned->facts),
                        done / total);
        lineup_free(&entrants);
        done += weight_of(setup, cases, i);
    }
}

int bench_command(int argc, char **argv) {
    run_facts facts = describe_run(argc, argv); /* before getopt reorders them */
    bench_setup setup = parse_setup(argc, argv);
    setup.variants = choose_variants(&setup.chosen, setup.mode != MODE_QUICK);
    plan cases = plan_cases(&setup.chosen, setup.mode == MODE_FULL);
    if (setup.mode == MODE_FULL) {
        plan_add_sweeps(&cases, &setup.chosen);
    }
    facts.mode = copy_text(mode_names[setup.mode]);
    facts.isa = copy_text(fb_isa_name(setup.chosen.isa));
    facts.hyperfine_version = copy_text(setup.kernels_only ? "" : require_hyperfine());

    session run = session_start(facts, setup.folder);
    measure_plan(&run, &setup, &cases);
    session_stop(&run);
    print_tables(&run.all, setup.verbose);
    plan_free(&cases);
    roster_free(&setup.variants);
    selection_free(&setup.chosen);
    return session_finish(&run);
}
