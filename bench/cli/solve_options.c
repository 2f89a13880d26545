/* The command line of solve. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/cli/options.h"
#include "bench/cli/solve.h"

#include <floodbench/problem.h>

#include <string.h>

static const command_option solver_options[] = {
    {.shared = &variant_option,
     .help = "Default: the one plug-in, or else `auto`.",
     .single = true},
    {.shared = &threads_option,
     .help = "`auto` starts only as many as the grid repays. Default: all cores.",
     .single = true},
    {.shared = &isa_option, .help = "Default: the best that this CPU has.", .single = true},
    {.shared = &plugin_option},
    {0}};

static const command_option region_options[] = {
    {"labels", "FILE", "Also write the label map, as `.npy`, `.tif`, `.png` or `.txt`.",
     INTO(solve_request, labels_path)},
    {"stats", "FILE.csv", "Also write each region's value, area, bounds and centroid.",
     INTO(solve_request, stats_path)},
    {"min-area", "N", "Drop the regions of fewer than N cells.",
     INTO(solve_request, filter.min_area)},
    {"largest", "K", "Keep only the K largest regions. Of equal ones, the earlier wins.",
     INTO(solve_request, filter.largest), .least = 1},
    {.shared = &connectivity_option, .help = "Default: 4, or 6.", .single = true},
    {0}};

enum { REGION_SECTION = 1, READING_SECTION = 2 };

static const command_line syntax = {
    .operands = "PROBLEM [FILE] [OPTION]...",
    .about = "Prints the answer to the input in FILE, or on standard input. For label, that may "
             "also be a "
             "map, an image, a NumPy array or a table of numbers. See `docs/masks.md`.",
    .sections = {{.options = solver_options},
                 [REGION_SECTION] = {"For label", .options = region_options},
                 [READING_SECTION] = {.options = reading_options}}};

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
        static const char *const openings[] = {[FB_LABELS_NPY] = "\x93NUMPY",
                                               [FB_LABELS_TEXT] = "",
                                               [FB_LABELS_PNG] = "\x89PNG",
                                               [FB_LABELS_TIFF] = "II"};
        claim_repeatable_output(request->labels_path, openings[request->labels_format]);
    }
    if (request->stats_path) {
        claim_repeatable_output(request->stats_path, "label,value,area,");
    }
}

solve_request parse_solve_request(int argc, char **argv) {
    solve_request request = {.argc = argc, .argv = argv, .chosen = default_selection()};
    selection *chosen = &request.chosen;
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, chosen);
    chosen->problem = parse_problem(next_operand(&line));
    request.path = next_operand(&line);
    if (line.operand_count > 0) {
        die(EXIT_USAGE, "solve: found the extra argument '%s', expected one file", *line.operands);
    }
    const char *for_label =
        line.given[line.given[REGION_SECTION] ? REGION_SECTION : READING_SECTION];
    if (for_label && !fb_descriptor(chosen->problem)->has_values) {
        die(EXIT_USAGE, "solve: --%s is only for label", for_label);
    }
    if (chosen->plugins.count == 0) {
        request.variant = chosen->variants.count > 0 ? fb_variant_find(chosen->variants.items[0])
                                                     : fb_variant_default();
    }
    if (request.labels_path) {
        request.labels_format = parse_labels_format(request.labels_path);
    }
    claim_outputs(&request);
    return request;
}
