/* floodbench list --json. Without Jansson, the rest of floodbench-tools is still built. */
#include "bench/cli/list.h"

#include "bench/base/diagnostics.h"
#include "bench/subjects/problems/problem.h"

#ifdef FLOODBENCH_HAVE_JANSSON

#include <jansson.h>
#include <stdlib.h>

static void require_memory(bool enough) {
    if (!enough) {
        die(EXIT_MACHINE, "out of memory");
    }
}

static void append(json_t *array, json_t *item) {
    require_memory(json_array_append_new(array, item) == 0);
}

/* A plug-in's text need not be UTF-8, which JSON demands. If it isn't, only its ASCII is kept. */
static json_t *outside_text(const char *text) {
    json_t *result = text ? json_string(text) : json_null();
    if (text && !result) {
        char *ascii = copy_text(text);
        for (char *at = ascii; *at; at++) {
            if ((unsigned char)*at > 0x7F) {
                *at = '?';
            }
        }
        result = json_string(ascii);
        free(ascii);
    }
    return result;
}

static json_t *problem_object(const fb_problem_info *problem) {
    return json_pack("{s:s, s:s, s:s?, s:I, s:I, s:I, s:I}", "name", problem->name, "summary",
                     problem->summary, "judge_number", problem->judge_number, "judge_side",
                     (json_int_t)problem->judge_side, "judge_trip", (json_int_t)problem->judge_trip,
                     "time_limit_ms", (json_int_t)problem->time_limit_ms, "memory_limit_mb",
                     (json_int_t)problem->memory_limit_mb);
}

static void add_variant(const list_request *request, const roster_entry *entry, json_t *array) {
    const fb_variant *variant = entry->variant;
    json_t *methods = json_object();
    require_memory(methods != NULL);
    for (size_t i = 0; i < request->problem_count; i++) {
        const fb_method *method = fb_variant_method(variant, request->problems[i]);
        const char *problem = problem_of(request->problems[i])->info->name;
        require_memory(!method ||
                       !json_object_set_new(methods, problem, outside_text(method->description)));
    }
    if (json_object_size(methods) > 0) {
        append(array, json_pack("{s:o, s:s, s:b, s:b, s:b, s:b, s:b, s:O}", "name",
                                outside_text(variant->name), "origin", list_origin(entry),
                                "default", variant == fb_variant_default(), "threads",
                                (variant->traits & FB_USES_THREADS) != 0, "simd",
                                (variant->traits & FB_USES_SIMD) != 0, "binary_only",
                                (variant->traits & FB_BINARY_ONLY) != 0, "wide_values",
                                (variant->traits & FB_WIDE_VALUES) != 0, "methods", methods));
    }
    json_decref(methods);
}

static json_t *parameter_value(const pattern_parameter *parameter, double value) {
    return parameter->whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *parameter_object(const pattern_parameter *parameter) {
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:b}", "name", parameter->name, "meaning",
                     parameter->meaning, "default", parameter_value(parameter, parameter->preset),
                     "least", parameter_value(parameter, parameter->least), "most",
                     parameter_value(parameter, parameter->most), "whole", parameter->whole);
}

static void add_pattern(const pattern_entry *entry, void *array) {
    json_t *problems = json_array(), *parameters = json_array();
    for (size_t i = 0; i < entry->problems.count; i++) {
        append(problems, json_string(entry->problems.items[i]));
    }
    for (size_t i = 0; i < entry->info.parameter_count; i++) {
        append(parameters, parameter_object(&entry->info.parameters[i]));
    }
    append(array, json_pack("{s:s, s:o, s:s, s:o}", "name", entry->info.name, "problems", problems,
                            "worst_for", entry->info.worst_for, "parameters", parameters));
}

void list_as_json(const list_request *request) {
    json_t *array = json_array();
    if (request->topic == LIST_PROBLEMS) {
        for (size_t i = 0; i < request->problem_count; i++) {
            append(array, problem_object(problem_of(request->problems[i])->info));
        }
    } else if (request->topic == LIST_VARIANTS) {
        for (size_t i = 0; i < request->variants.count; i++) {
            add_variant(request, &request->variants.entries[i], array);
        }
    } else {
        list_each_pattern(request, add_pattern, array);
    }
    char *text = json_dumps(array, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    require_memory(text != NULL);
    puts(text);
    free(text);
    json_decref(array);
}

#else

void list_as_json(const list_request *request) {
    (void)request;
    die(EXIT_MACHINE, "list --json needs Jansson: install libjansson-dev and build again");
}

#endif
