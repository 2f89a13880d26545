/* floodbench gen: writes a pattern, a converted map or image, or a whole test set. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"
#include "bench/cli/options.h"
#include "bench/judge/test_sets.h"

typedef struct gen_request {
    const char *from;
    suite_request suite;
} gen_request;

static const command_option options[] = {
    {.shared = &pattern_option, .help = "Default: `noise`.", .single = true},
    {.shared = &size_option, .help = "Default: the judge's largest.", .single = true},
    {.shared = &seed_option},
    {"suite", "DIR",
     "Instead, write a test set of `.in` and `.ans` pairs, laid out as the `data/` of a Kattis "
     "problem.",
     INTO(gen_request, suite.folder)},
    {"from", "FILE",
     "Instead, convert a text grid, map, image or array, whose foreground becomes open. For "
     "`label`, a file that is read by value keeps its values. `-` is standard input.",
     INTO(gen_request, from)},
    {0}};

static const command_option suite_options[] = {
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
    .sections = {{.options = options},
                 [SUITE_SECTION] = {.heading = "With `--suite`", .options = suite_options},
                 [READING_SECTION] = {.heading = "With `--from`", .options = reading_options}}};

static void reject_conflicts(const gen_request *request, const selection *chosen,
                             const parsed_line *line) {
    const char *suite = request->suite.folder;
    const bool kills = request->suite.wrong_programs.count > 0;
    if (line->operand_count > 0) {
        die(EXIT_USAGE, "gen: found the extra argument '%s'; a pattern follows --pattern",
            *line->operands);
    }
    if ((chosen->patterns.count > 0) + (request->from != NULL) + (suite != NULL) > 1) {
        die(EXIT_USAGE, "gen: give only one of --pattern, --from and --suite");
    }
    if (chosen->sizes.count > 0 && (request->from || suite)) {
        die(EXIT_USAGE, "gen: --size does not go with %s",
            request->from ? "--from, which keeps the file's size" : "--suite, which has many");
    }
    if (line->given[SUITE_SECTION] && !(kills && suite)) {
        die(EXIT_USAGE, "gen: %s", kills ? "--kill needs --suite" : "--seconds needs --kill");
    }
    if (line->given[READING_SECTION] && !request->from) {
        die(EXIT_USAGE, "gen: options for reading, such as --%s, need --from",
            line->given[READING_SECTION]);
    }
    if (suite && !*suite) {
        die(EXIT_USAGE, "--suite needs the name of a folder");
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

int gen_command(int argc, char **argv) {
    gen_request request = {.suite.search_seconds = 30};
    selection chosen = default_selection();
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, &chosen);
    request.suite.problem = chosen.problem = parse_any_problem(next_operand(&line));
    request.suite.seed = chosen.seed;
    reject_conflicts(&request, &chosen, &line);
    int exit_status = EXIT_FINE;
    if (request.suite.folder) {
        exit_status = write_suite(&request.suite);
    } else {
        fb_case instance =
            request.from ? convert_file(&chosen, request.from) : draw_pattern(&chosen);
        require_legal(request.from, &instance);
        write_case(stdout, "<stdout>", &instance);
        fb_case_free(&instance);
    }
    text_list_free(&request.suite.wrong_programs);
    selection_clear(&chosen);
    return exit_status;
}
