/* floodbench list. Each thing is an object for --json, or else a line for people and for cut: the
 * name first, and no heading. */
#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/cli/commands.h"
#include "bench/cli/options.h"
#include "bench/subjects/contender.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

#include <glib.h>
#include <jansson.h>

typedef struct list_request {
    bool json, volumes;
    selection chosen;
    fb_problem problems[FB_PROBLEM_COUNT]; /* the one named, or all */
    size_t problem_count;
    json_t *objects; /* for --json */
} list_request;

static const command_option options[] = {
    {"json", NULL, "Print an array of objects, with more detail.", INTO(list_request, json)},
    {"volumes", NULL, "Only for `patterns`: list those that draw volumes.",
     INTO(list_request, volumes)},
    {.shared = &plugin_option, .help = "Only for `variants`."},
    {0}};

static const command_line syntax = {
    .operands = "problems|variants|patterns [PROBLEM] [OPTION]...",
    .about =
        "Prints a line for each, the name first. With `PROBLEM`, prints only what applies to it.",
    .sections = {{.options = options}}};

static void append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
}

/* A plug-in's text need not be UTF-8, which JSON demands. */
static json_t *outside_text(const char *text) {
    g_autofree char *valid = text ? copy_as_utf8(text) : NULL;
    return valid ? json_string(valid) : json_null();
}

static const char *problem_name(const list_request *request, size_t index) {
    return problem_of(request->problems[index])->info->name;
}

/* A column as wide as all the names, which is left out if there is only one problem. */
static void print_problem_names(const list_request *request, const text_list *names) {
    if (request->problem_count > 1) {
        size_t width = 1;
        for (size_t i = 0; i < request->problem_count; i++) {
            width += strlen(problem_name(request, i)) + 1;
        }
        g_autofree char *joined = g_strjoinv(",", names->items);
        printf("%-*s", (int)width, joined);
    }
}

/* ---- Problems ---- */

static void list_problem(const list_request *request, const fb_problem_info *problem) {
    if (request->json) {
        append(request->objects,
               json_pack("{s:s, s:s, s:s?, s:I, s:I, s:I, s:I}", "name", problem->name, "summary",
                         problem->summary, "judge_number", problem->judge_number, "judge_side",
                         (json_int_t)problem->judge_side, "judge_trip",
                         (json_int_t)problem->judge_trip, "time_limit_ms",
                         (json_int_t)problem->time_limit_ms, "memory_limit_mb",
                         (json_int_t)problem->memory_limit_mb));
        return;
    }
    printf("%-6s %s", problem->name, problem->summary);
    if (problem->judge_number) {
        printf(" (Baekjoon %s: up to %ux%u, %g s, %u MB)", problem->judge_number,
               problem->judge_side, problem->judge_side, problem->time_limit_ms / 1000.0,
               problem->memory_limit_mb);
    }
    putchar('\n');
}

static void list_problems(const list_request *request) {
    for (size_t i = 0; i < request->problem_count; i++) {
        list_problem(request, problem_of(request->problems[i])->info);
    }
}

/* ---- Variants ---- */

static const struct {
    const char *key, *words;
    uint32_t trait;
    bool for_values; /* it matters only to a problem that has values */
} traits[] = {{"threads", "threads", FB_USES_THREADS, false},
              {"simd", "SIMD", FB_USES_SIMD, false},
              {"binary_only", "binary only", FB_BINARY_ONLY, true},
              {"wide_values", "wide values", FB_WIDE_VALUES, true},
              {"volumes", "volumes", FB_VOLUMES, true}};

static const char *origin_of(const contender *who) {
    return who->role == ROLE_PEER ? "peer" : who->role == ROLE_PLUGIN ? "plug-in" : "built-in";
}

/* Of a variant's parameter, in the form that --variant takes. Free it. */
static char *preset_text(const fb_parameter *parameter) {
    return parameter->words ? copy_printable(parameter->words[parameter->preset])
                            : g_strdup_printf("%u", parameter->preset);
}

static json_t *variant_parameters(const fb_variant *variant) {
    json_t *parameters = json_array();
    for (const fb_parameter *each = variant->parameters; each && each->name; each++) {
        json_t *object = json_pack("{s:o, s:o}", "name", outside_text(each->name), "meaning",
                                   outside_text(each->meaning));
        json_t *words = json_array();
        for (const char *const *word = each->words; word && *word; word++) {
            append(words, outside_text(*word));
        }
        json_object_update_new(
            object, each->words
                        ? json_pack("{s:O, s:O}", "default", json_array_get(words, each->preset),
                                    "words", words)
                        : json_pack("{s:I, s:I, s:I}", "default", (json_int_t)each->preset, "least",
                                    (json_int_t)each->least, "most", (json_int_t)each->most));
        json_decref(words);
        append(parameters, object);
    }
    return parameters;
}

static json_t *variant_object(const list_request *request, const contender *who) {
    json_t *object = json_pack("{s:o, s:s, s:b}", "name", outside_text(who->name), "origin",
                               origin_of(who), "default", who->variant == fb_variant_default());
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        json_object_set_new(object, traits[i].key,
                            json_boolean(who->variant->traits & traits[i].trait));
    }
    json_t *methods = json_object();
    for (size_t i = 0; i < request->problem_count; i++) {
        const fb_method *method = fb_variant_method(who->variant, request->problems[i]);
        if (method) {
            json_object_set_new(methods, problem_name(request, i),
                                outside_text(method->description));
        }
    }
    json_object_set_new(object, "methods", methods);
    json_object_set_new(object, "parameters", variant_parameters(who->variant));
    return object;
}

static void print_variant(const list_request *request, const contender *who,
                          const text_list *solved) {
    printf("%-11s ", who->name);
    print_problem_names(request, solved);
    if (request->problem_count == 1) {
        const char *method = fb_variant_method(who->variant, request->problems[0])->description;
        g_autofree char *spaced =
            g_strdelimit(g_strdup(method ? method : "no description"), "\t\r\n", ' ');
        g_autofree char *shown = copy_printable(spaced);
        printf("%s ", shown);
    }
    const bool values =
        request->problem_count > 1 || problem_of(request->problems[0])->descriptor->has_values;
    printf("(%s", origin_of(who));
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        if ((who->variant->traits & traits[i].trait) && (values || !traits[i].for_values)) {
            printf(", %s", traits[i].words);
        }
    }
    fputs(who->variant == fb_variant_default() ? ", default)" : ")", stdout);
    const fb_parameter *parameters = who->variant->parameters;
    for (const fb_parameter *each = parameters; each && each->name; each++) {
        g_autofree char *name = copy_printable(each->name), *preset = preset_text(each);
        printf("%s%s=%s%s", each == parameters ? " [" : ",", name, preset, each[1].name ? "" : "]");
    }
    putchar('\n');
}

static void list_variants(const list_request *request) {
    if (!problem_of(request->problems[0])->has_variants) {
        die(EXIT_USAGE, "list: a described problem has no variants; only programs solve it");
    }
    contender_list all = load_variants(&request->chosen.plugins, true);
    for (size_t j = 0; j < all.count; j++) {
        const contender *who = &all.items[j];
        text_list solved = {0};
        for (size_t i = 0; i < request->problem_count; i++) {
            if (fb_variant_method(who->variant, request->problems[i])) {
                text_list_add(&solved, problem_name(request, i));
            }
        }
        if (solved.count > 0 && request->json) {
            append(request->objects, variant_object(request, who));
        } else if (solved.count > 0) {
            print_variant(request, who, &solved);
        }
        text_list_free(&solved);
    }
    contender_list_free(&all);
}

/* ---- Patterns ---- */

static json_t *parameter_value(const pattern_parameter *parameter, double value) {
    return parameter->whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *pattern_object(const pattern_info *info, const text_list *names) {
    json_t *problems = json_array(), *parameters = json_array();
    for (size_t i = 0; i < names->count; i++) {
        append(problems, json_string(names->items[i]));
    }
    for (size_t i = 0; i < info->parameter_count; i++) {
        const pattern_parameter *parameter = &info->parameters[i];
        append(parameters,
               json_pack("{s:s, s:s, s:o, s:o, s:o, s:b}", "name", parameter->name, "meaning",
                         parameter->meaning, "default",
                         parameter_value(parameter, parameter->preset), "least",
                         parameter_value(parameter, parameter->least), "most",
                         parameter_value(parameter, parameter->most), "whole", parameter->whole));
    }
    return json_pack("{s:s, s:o, s:s, s:o, s:b, s:b}", "name", info->name, "problems", problems,
                     "worst_for", info->worst_for, "parameters", parameters, "flat", info->flat,
                     "volumes", info->volume);
}

static void print_pattern(const list_request *request, const pattern_info *info,
                          const text_list *names) {
    printf("%-20s ", info->name);
    print_problem_names(request, names);
    printf("worst for %s", info->worst_for);
    for (size_t i = 0; i < info->parameter_count; i++) {
        printf("%s%s=%.10g", i ? "," : " [", info->parameters[i].name, info->parameters[i].preset);
    }
    puts(info->parameter_count ? "]" : "");
}

/* It is listed under the first problem that has it. A name whose claim or presets differ between
 * problems is listed for each. */
static void list_pattern(const list_request *request, size_t owner, const pattern_info *info) {
    text_list names = {0};
    bool listed = false;
    for (size_t i = 0; i < request->problem_count; i++) {
        pattern_info own;
        if (pattern_find(request->problems[i], info->name, &own, NULL) == FB_OK &&
            own.worst_for == info->worst_for && (request->volumes ? own.volume : own.flat)) {
            listed |= i < owner;
            text_list_add(&names, problem_name(request, i));
        }
    }
    if (!listed && request->json) {
        append(request->objects, pattern_object(info, &names));
    } else if (!listed) {
        print_pattern(request, info, &names);
    }
    text_list_free(&names);
}

static void list_patterns(const list_request *request) {
    for (size_t owner = 0; owner < request->problem_count; owner++) {
        const fb_shape size = {.layers = request->volumes ? 2 : 1};
        pattern_info info;
        for (size_t i = 0; (info = pattern_for(request->problems[owner], size, i)).name; i++) {
            list_pattern(request, owner, &info);
        }
    }
}

/* ---- The command ---- */

typedef void lister(const list_request *request);

static lister *parse_topic(const char *text) {
    if (!text) {
        die(EXIT_USAGE, "list: say what to list: problems, variants or patterns");
    }
    lister *list = strcmp(text, "problems") == 0   ? list_problems
                   : strcmp(text, "variants") == 0 ? list_variants
                   : strcmp(text, "patterns") == 0 ? list_patterns
                                                   : NULL;
    if (!list) {
        die(EXIT_USAGE, "list: found '%s', expected problems, variants or patterns", text);
    }
    return list;
}

int list_command(int argc, char **argv) {
    list_request request = {.objects = json_array()};
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, &request.chosen);
    lister *list = parse_topic(next_operand(&line));
    if (line.operand_count > 0) {
        request.problems[request.problem_count++] = parse_any_problem(next_operand(&line));
    } else {
        for (; request.problem_count < FB_PROBLEM_COUNT; request.problem_count++) {
            request.problems[request.problem_count] = (fb_problem)request.problem_count;
        }
    }
    if (line.operand_count > 0) {
        die(EXIT_USAGE, "list: found the extra argument '%s'", *line.operands);
    }
    if (list != list_variants && request.chosen.plugins.count > 0) {
        die(EXIT_USAGE, "list: --plugin is only for variants");
    }
    if (list != list_patterns && request.volumes) {
        die(EXIT_USAGE, "list: --volumes is only for patterns");
    }
    list(&request);
    if (request.json) {
        g_autofree char *text =
            json_dumps(request.objects, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
        if (!text) {
            die(EXIT_MACHINE, "out of memory");
        }
        puts(text);
    }
    json_decref(request.objects);
    selection_clear(&request.chosen);
    return EXIT_FINE;
}
