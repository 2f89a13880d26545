/* floodbench list: its command line, and choosing what to show. */
#include "bench/cli/list.h"

#include "bench/base/diagnostics.h"
#include "bench/base/options.h"
#include "bench/cli/commands.h"
#include "bench/subjects/problems/problem.h"

#include <string.h>

enum { OPTION_JSON = 256, OPTION_PLUGIN };

static const option_row options[] = {
    {OPTION_JSON, "json", NULL, "Print an array of objects, with more detail."},
    {OPTION_PLUGIN, "plugin", "FILE.so",
     "For `variants`: also list this plug-in. May be repeated."},
    {0}};

static const command_syntax syntax = {
    "problems|variants|patterns [PROBLEM] [OPTION]...",
    "Prints a line for each, the name first. With `PROBLEM`, prints only what applies to it.",
    {{NULL, options}}};

static bool problem_has(fb_problem problem, const pattern_info *info) {
    pattern_info own;
    return pattern_find(problem, info->name, &own, NULL) == FB_OK &&
           own.worst_for == info->worst_for;
}

void list_each_pattern(const list_request *request,
                       void (*visit)(const pattern_entry *entry, void *user), void *user) {
    for (size_t owner = 0; owner < request->problem_count; owner++) {
        for (size_t i = 0; i < pattern_count(request->problems[owner]); i++) {
            pattern_entry entry = {.info = pattern_at(request->problems[owner], i)};
            bool visited = false;
            for (size_t other = 0; other < request->problem_count; other++) {
                if (problem_has(request->problems[other], &entry.info)) {
                    visited |= other < owner;
                    text_list_add(&entry.problems,
                                  problem_of(request->problems[other])->info->name);
                }
            }
            if (!visited) {
                visit(&entry, user);
            }
            text_list_free(&entry.problems);
        }
    }
}

text_list list_solved_problems(const list_request *request, const fb_variant *variant) {
    text_list names = {0};
    for (size_t i = 0; i < request->problem_count; i++) {
        if (fb_variant_method(variant, request->problems[i])) {
            text_list_add(&names, problem_of(request->problems[i])->info->name);
        }
    }
    return names;
}

const char *list_origin(const roster_entry *entry) {
    return entry->peer ? "peer" : entry->module ? "plug-in" : "built-in";
}

static list_topic parse_topic(const char *text) {
    static const char *const topics[] = {
        [LIST_PROBLEMS] = "problems", [LIST_VARIANTS] = "variants", [LIST_PATTERNS] = "patterns"};
    if (!text) {
        die(EXIT_USAGE, "list: say what to list: problems, variants or patterns");
    }
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        if (strcmp(text, topics[i]) == 0) {
            return (list_topic)i;
        }
    }
    die(EXIT_USAGE, "list: found '%s', expected problems, variants or patterns", text);
}

int list_command(int argc, char **argv) {
    bool json = false;
    text_list plugins = {0};
    for (int option = 0; (option = read_option(argc, argv, &syntax)) != -1;) {
        if (option == OPTION_JSON) {
            json = true;
        } else {
            text_list_add(&plugins, optarg);
        }
    }
    list_request request = {.topic = parse_topic(optind < argc ? argv[optind++] : NULL)};
    if (optind < argc) {
        request.problems[request.problem_count++] = parse_any_problem(argv[optind++]);
    } else {
        for (; request.problem_count < FB_PROBLEM_COUNT; request.problem_count++) {
            request.problems[request.problem_count] = (fb_problem)request.problem_count;
        }
    }
    if (optind < argc) {
        die(EXIT_USAGE, "list: found the extra argument '%s'", argv[optind]);
    }
    if (request.topic == LIST_VARIANTS) {
        const problem_row *first = problem_of(request.problems[0]);
        if (!first->has_variants) {
            die(EXIT_USAGE, "list: a described problem has no variants; only programs solve it");
        }
        request.variants = roster_load(&plugins, true);
    } else if (plugins.count > 0) {
        die(EXIT_USAGE, "list: --plugin is only for variants");
    }
    (json ? list_as_json : list_as_text)(&request);
    roster_free(&request.variants);
    text_list_free(&plugins);
    return EXIT_FINE;
}
