/* The command line of solve. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/cli/solve.h"

#include <floodbench/problem.h>

#include <string.h>

enum {
    OPTION_VARIANT = 256,
    OPTION_THREADS,
    OPTION_ISA,
    OPTION_PLUGIN,
    /* These and the reading options are only for label. */
    OPTION_LABELS,
    OPTION_STATS,
    OPTION_MIN_AREA,
    OPTION_LARGEST
};

static const option_row solver_rows[] = {
    {OPTION_VARIANT, "variant", "V",
     "The solver: see `floodbench list variants`. Default: `auto`."},
    {OPTION_THREADS, "threads", "N",
     "Use at most N threads. `auto` starts only as many as the grid repays. Default: all cores."},
    {OPTION_ISA, "isa", "SET",
     "The instruction set, such as `portable` or `avx2`. Default: the best that this CPU has."},
    {OPTION_PLUGIN, "plugin", "FILE.so",
     "Load a variant, and use it unless `--variant` names another."},
    {0}};

static const option_row region_rows[] = {
    {OPTION_LABELS, "labels", "FILE", "Also write the label map, as `.npy`, `.txt` or `.png`."},
    {OPTION_STATS, "stats", "FILE.csv",
     "Also write each region's value, area, bounds and centroid."},
    {OPTION_MIN_AREA, "min-area", "N", "Drop the regions of fewer than N cells."},
    {OPTION_LARGEST, "largest", "K",
     "Keep only the K largest regions. Of equal ones, the earlier wins."},
    {0}};

static const command_syntax syntax = {
    "PROBLEM [FILE] [OPTION]...",
    "Prints the answer to the input in FILE, or on standard input. For label, that may also be a "
    "map, an image, a NumPy array or a table of numbers. See `docs/masks.md`.",
    {{NULL, solver_rows}, {"For label", region_rows}, {NULL, input_option_rows}}};

static fb_label_format parse_labels_format(const char *path) {
    fb_label_format format = FB_LABELS_NPY;
    fb_error error;
    if (fb_label_format_of(path, &format, &error) != FB_OK) {
        die_with("--labels", &error);
    }
    return format;
}

static void claim_outputs(const solve_request *request) {
    if (request->stats_path && strcmp(request->stats_path, "-") == 0) {
        die(EXIT_USAGE, "solve: --stats takes a file's name, since standard output has the answer");
    }
    if (request->labels_path || request->stats_path) {
        protect_input(request->path);
    }
    if (request->labels_path) {
        claim_repeatable_output(request->labels_path, "");
    }
    if (request->stats_path) {
        claim_repeatable_output(request->stats_path, "label,value,area,");
    }
}

solve_request parse_solve_request(int argc, char **argv) {
    solve_request request = {.argc = argc, .argv = argv, .options.variant = fb_variant_default()};
    const char *label_option = NULL;
    for (int option = 0; (option = read_option(argc, argv, &syntax)) != -1;) {
        if (option == OPTION_VARIANT) {
            request.variant_name = optarg;
            request.options.variant = fb_variant_find(optarg);
        } else if (option == OPTION_THREADS) {
            request.options.threads = (uint32_t)parse_whole("--threads", optarg, 1, FB_MAX_THREADS);
        } else if (option == OPTION_ISA) {
            request.options.isa = parse_isa(optarg);
        } else if (option == OPTION_PLUGIN) {
            text_list_add(&request.plugins, optarg);
        } else if (option == OPTION_LABELS) {
            request.labels_path = optarg;
            request.labels_format = parse_labels_format(optarg);
        } else if (option == OPTION_STATS) {
            request.stats_path = optarg;
        } else if (option == OPTION_MIN_AREA) {
            request.filter.min_area = (uint32_t)parse_whole("--min-area", optarg, 0, UINT32_MAX);
        } else if (option == OPTION_LARGEST) {
            request.filter.largest = (uint32_t)parse_whole("--largest", optarg, 1, UINT32_MAX);
        } else {
            take_input_option(option, optarg, &request.input);
        }
        label_option = option >= OPTION_LABELS ? option_name_of(&syntax, option) : label_option;
    }
    request.problem = parse_problem(optind < argc ? argv[optind++] : NULL);
    request.path = optind < argc ? argv[optind++] : NULL;
    if (optind < argc) {
        die(EXIT_USAGE, "solve: found the extra argument '%s', expected one file", argv[optind]);
    }
    if (label_option && !fb_descriptor(request.problem)->has_values) {
        die(EXIT_USAGE, "solve: --%s is only for label", label_option);
    }
    claim_outputs(&request);
    return request;
}
