/* floodbench gen: writes a pattern, a converted map or image, a test set or a problem package. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"
#include "bench/cli/options.h"
#include "bench/judge/test_sets.h"

#include <stdlib.h>

typedef struct gen_request {
    const char *from, *package;
    text_list skipped;
    suite_request suite;
} gen_request;

static const command_option options[] = {
    {.shared = &pattern_option, .help = "Default: `noise`.", .single = true},
    {.shared = &size_option,
     .help = "For a set, several make subtasks. Default: the judge's largest."},
    {.shared = &seed_option},
    {"suite", "DIR",
     "Instead, write a test set of `.in` and `.ans` pairs, laid out as the `data/` of a Kattis "
     "problem.",
     INTO(gen_request, suite.folder)},
    {"package", "DIR",
     "Instead, write a whole problem package for Kattis or DOMjudge, with such a set in it.",
     INTO(gen_request, package)},
    {"from", "FILE",
     "Instead, convert a text grid, map, image or array, whose foreground becomes open. For "
     "`label`, a file that is read by value keeps its values. `-` is standard input.",
     INTO(gen_request, from)},
    {0}};

static const command_option suite_options[] = {
    {"cases", "N",
     "Keep only the N secret cases that fail most wrong programs and differ most. Default: all.",
     INTO(gen_request, suite.cases), .least = 1},
    {"skip", "TAG,..", "Leave out the cases with one of these tags, such as `day-0`.",
     INTO(gen_request, skipped), .split = split_commas},
    {"kill", "SOURCE",
     "Add cases until this wrong program fails, or else exit with status 1. May be repeated.",
     INTO(gen_request, suite.wrong_programs)},
    {"seconds", "S", "How long `--kill` looks for further cases. Default: 30.",
     INTO(gen_request, suite.search_seconds), .least = 0.001, .most = 1e7},
    {0}};

enum { SUITE_SECTION = 1, READING_SECTION };

static const command_line syntax = {
    .operands = "PROBLEM [OPTION]...",
    .about = "Prints an input, the same on every platform for the same options. See "
             "`docs/patterns.md` and `docs/test-sets.md`.",
    .sections = {
        {.options = options},
        [SUITE_SECTION] = {.heading = "With `--suite` or `--package`", .options = suite_options},
        [READING_SECTION] = {.heading = "With `--from`", .options = reading_options}}};

static void reject_conflicts(const gen_request *request, const selection *chosen,
                             const parsed_line *line) {
    const char *suite = request->package ? request->package : request->suite.folder;
    const bool kills = request->suite.wrong_programs.count > 0;
    if (line->operand_count > 0) {
        die(EXIT_USAGE, "gen: found the extra argument '%s'; a pattern follows --pattern",
            *line->operands);
    }
    if ((chosen->patterns.count > 0) + (request->from != NULL) + (request->suite.folder != NULL) +
            (request->package != NULL) >
        1) {
        die(EXIT_USAGE, "gen: give only one of --pattern, --from, --suite and --package");
    }
    if (chosen->sizes.count > 0 && request->from) {
        die(EXIT_USAGE, "gen: --size does not go with --from, which keeps the file's size");
    }
    if (chosen->sizes.count > 1 && !suite) {
        die(EXIT_USAGE, "gen: --size takes one value here; several make the subtasks of a set");
    }
    if (request->suite.search_seconds > 0 && !kills) {
        die(EXIT_USAGE, "gen: --seconds needs --kill");
    }
    if (line->given[SUITE_SECTION] && !suite) {
        die(EXIT_USAGE, "gen: --%s needs --suite or --package",
            kills ? "kill" : line->given[SUITE_SECTION]);
    }
    if (line->given[READING_SECTION] && !request->from) {
        die(EXIT_USAGE, "gen: options for reading, such as --%s, need --from",
            line->given[READING_SECTION]);
    }
    if (suite && !*suite) {
        die(EXIT_USAGE, "--%s needs the name of a folder", request->package ? "package" : "suite");
    }
}

static fb_case convert_file(const selection *chosen, const char *path) {
    const bool has_values = problem_of(chosen->problem)->descriptor->has_values;
    fb_case shape = (has_values ? load_shape_or_values : load_shape)(path, &chosen->reading);
    if (has_values &&
        (chosen->reading.read.flags & FB_READ_VALUES || fb_case_holds_numbers(&shape))) {
        return shape;
    }
    fb_case result;
    fb_error error;
    require_success(
        case_from_shape(chosen->problem, &shape.input.grid, chosen->seed, &result, &error), path,
        &error);
    fb_case_free(&shape);
    return result;
}

static fb_case draw_pattern(const selection *chosen) {
    const text_list *patterns = &chosen->patterns;
    const char *spec = patterns->count > 0 ? patterns->items[patterns->count - 1] : "noise";
    require_pattern(chosen->problem, spec);
    const fb_shape size = chosen->sizes.count > 0 ? chosen->sizes.items[0]
                                                  : judge_plan(chosen->problem, chosen->seed).size;
    fb_case result;
    fb_error error;
    require_success(pattern_generate(chosen->problem, spec, size, chosen->seed, &result, &error),
                    NULL, &error);
    return result;
}

static int compare_sizes(const void *first, const void *second) {
    const uint64_t cells[] = {fb_shape_cells(*(const fb_shape *)first),
                              fb_shape_cells(*(const fb_shape *)second)};
    return (cells[0] > cells[1]) - (cells[0] < cells[1]);
}

/* A set is for a judge, so it keeps to the judge's limits. */
static void require_size_of_set(fb_problem problem, fb_shape size) {
    const problem_row *row = problem_of(problem);
    const uint32_t side = row->info->judge_side;
    if (size.layers > 1 || (row->has_variants && (size.rows > side || size.cols > side))) {
        die(EXIT_USAGE, "gen: found the size %s, expected a flat one of at most %ux%u for a set",
            fb_size_text(size).text, side, side);
    }
    fb_error error;
    require_success(check_plan(&(case_plan){.problem = problem, .size = size}, &error), NULL,
                    &error);
}

static int write_set(const gen_request *request, const selection *chosen) {
    suite_request suite = request->suite;
    suite.problem = chosen->problem;
    suite.seed = chosen->seed;
    suite.package = request->package != NULL;
    suite.folder = suite.package ? request->package : suite.folder;
    suite.search_seconds = suite.search_seconds > 0 ? suite.search_seconds : 30;
    suite.skipped_tags = tags_named(suite.problem, &request->skipped);
    suite.sizes = chosen->sizes;
    qsort(suite.sizes.items, suite.sizes.count, sizeof *suite.sizes.items, compare_sizes);
    for (size_t i = 0; i < suite.sizes.count; i++) {
        require_size_of_set(suite.problem, suite.sizes.items[i]);
    }
    if (suite.cases > 0 && suite.cases < suite.sizes.count) {
        die(EXIT_USAGE, "gen: --cases must leave a case for each of the %zu subtasks",
            suite.sizes.count);
    }
    return write_suite(&suite);
}

int gen_command(int argc, char **argv) {
    gen_request request = {0};
    selection chosen = default_selection();
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, &chosen);
    chosen.problem = parse_any_problem(next_operand(&line));
    reject_conflicts(&request, &chosen, &line);
    int exit_status = EXIT_FINE;
    if (request.suite.folder || request.package) {
        exit_status = write_set(&request, &chosen);
    } else {
        fb_case instance =
            request.from ? convert_file(&chosen, request.from) : draw_pattern(&chosen);
        require_legal(request.from, &instance);
        write_case(stdout, "<stdout>", &instance);
        fb_case_free(&instance);
    }
    text_list_free(&request.suite.wrong_programs);
    text_list_free(&request.skipped);
    selection_clear(&chosen);
    return exit_status;
}
