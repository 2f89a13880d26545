/* floodbench gen: writes a pattern, a converted map or image, or a whole test set. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/input_file.h"
#include "bench/base/options.h"
#include "bench/cli/commands.h"
#include "bench/judge/suite/suite.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/cases.h"

enum {
    OPTION_PATTERN = 256,
    OPTION_SIZE,
    OPTION_SEED,
    OPTION_SUITE,
    OPTION_FROM,
    OPTION_KILL,
    OPTION_SECONDS
};

static const option_row options[] = {
    {OPTION_PATTERN, "pattern", "P",
     "`NAME` or `NAME:KEY=VALUE,...`: see `floodbench list patterns`. Default: `noise`."},
    {OPTION_SIZE, "size", "RxC", "Rows and columns. Default: the judge's largest."},
    {OPTION_SEED, "seed", "N", "For the random choices. Default: 1."},
    {OPTION_SUITE, "suite", "DIR",
     "Instead, write a test set of `.in` and `.ans` pairs, laid out as the `data/` of a Kattis "
     "problem."},
    {OPTION_FROM, "from", "FILE",
     "Instead, convert a text grid, map, image or array, whose foreground becomes open. For "
     "`label`, a file that is read by value keeps its values. `-` is standard input."},
    {0}};

static const option_row suite_options[] = {
    {OPTION_KILL, "kill", "SOURCE",
     "Add cases until this wrong program fails, or else exit with status 1. May be repeated."},
    {OPTION_SECONDS, "seconds", "S", "How long `--kill` looks for further cases. Default: 30."},
    {0}};

static const command_syntax syntax = {
    "PROBLEM [OPTION]...",
    "Prints an input, the same on every platform for the same options. See `docs/patterns.md` and "
    "`docs/test-sets.md`.",
    {{NULL, options}, {"With `--suite`", suite_options}, {"With `--from`", SHAPE_OPTION_ROWS}}};

enum { USUAL_SEARCH_SECONDS = 30 };

typedef struct gen_request {
    fb_problem problem;
    const char *pattern, *from, *suite;
    grid_size size; /* 0x0 unless given */
    uint64_t seed;
    text_list wrong_programs;
    double seconds; /* 0 unless given */
    input_options input;
    const char *reading_option; /* the last of those given */
} gen_request;

static void reject_conflicts(const gen_request *request) {
    if ((request->pattern != NULL) + (request->from != NULL) + (request->suite != NULL) > 1) {
        die(EXIT_USAGE, "gen: give only one of --pattern, --from and --suite");
    }
    if (request->size.rows && (request->from || request->suite)) {
        die(EXIT_USAGE, "gen: --size does not go with %s",
            request->from ? "--from, which keeps the file's size" : "--suite, which has many");
    }
    if (request->wrong_programs.count > 0 ? !request->suite : request->seconds > 0) {
        die(EXIT_USAGE, "gen: %s",
            request->wrong_programs.count > 0 ? "--kill needs --suite" : "--seconds needs --kill");
    }
    if (request->reading_option && !request->from) {
        die(EXIT_USAGE, "gen: options for reading, such as --%s, need --from",
            request->reading_option);
    }
}

static gen_request parse_request(int argc, char **argv) {
    gen_request request = {.seed = PATTERN_DEFAULT_SEED};
    for (int option = 0; (option = read_option(argc, argv, &syntax)) != -1;) {
        if (option == OPTION_PATTERN) {
            request.pattern = optarg;
        } else if (option == OPTION_SIZE) {
            request.size = parse_size(optarg);
        } else if (option == OPTION_SEED) {
            request.seed = parse_whole("--seed", optarg, 0, UINT64_MAX);
        } else if (option == OPTION_SUITE) {
            request.suite = optarg;
        } else if (option == OPTION_FROM) {
            request.from = optarg;
        } else if (option == OPTION_KILL) {
            text_list_add(&request.wrong_programs, optarg);
        } else if (option == OPTION_SECONDS) {
            request.seconds = parse_real("--seconds", optarg, 0.001, 1e7);
        } else if (take_input_option(option, optarg, &request.input)) {
            request.reading_option = option_name_of(&syntax, option);
        }
    }
    request.problem = parse_any_problem(optind < argc ? argv[optind++] : NULL);
    if (optind < argc) {
        die(EXIT_USAGE, "gen: found the extra argument '%s'; a pattern follows --pattern",
            argv[optind]);
    }
    reject_conflicts(&request);
    return request;
}

static fb_case convert_file(const gen_request *request) {
    const bool has_values = problem_of(request->problem)->descriptor->has_values;
    fb_case shape =
        (has_values ? load_shape_or_values : load_shape)(request->from, &request->input);
    if (has_values &&
        (request->input.read.flags & FB_READ_VALUES || fb_case_holds_numbers(&shape))) {
        return shape;
    }
    fb_case result;
    fb_error error;
    if (case_from_shape(request->problem, &shape.input.grid, request->seed, &result, &error) !=
        FB_OK) {
        die_with(request->from, &error);
    }
    fb_case_free(&shape);
    return result;
}

static fb_case draw_pattern(const gen_request *request) {
    const char *spec = request->pattern ? request->pattern : "noise";
    require_pattern(request->problem, spec);
    const case_plan full = judge_plan(request->problem, request->seed);
    grid_size size = request->size.rows ? request->size : (grid_size){full.rows, full.cols};
    fb_case result;
    fb_error error;
    if (pattern_generate(request->problem, spec, size.rows, size.cols, request->seed, &result,
                         &error) != FB_OK) {
        die_with(NULL, &error);
    }
    return result;
}

int gen_command(int argc, char **argv) {
    gen_request request = parse_request(argc, argv);
    if (request.suite) {
        bool all_fail = write_suite(
            &(suite_request){request.problem, request.suite, request.seed, request.wrong_programs,
                             request.seconds > 0 ? request.seconds : USUAL_SEARCH_SECONDS});
        text_list_free(&request.wrong_programs);
        return all_fail ? EXIT_FINE : EXIT_FINDING;
    }
    fb_case instance = request.from ? convert_file(&request) : draw_pattern(&request);
    require_legal(request.from, &instance);
    write_case(stdout, "<stdout>", &instance);
    fb_case_free(&instance);
    return EXIT_FINE;
}
