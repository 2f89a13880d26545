/* floodbench list, for people and for cut: a line each, the name first, and no heading. */
#include "bench/cli/list.h"

#include "bench/subjects/problems/problem.h"

static void print_problem(const fb_problem_info *problem) {
    printf("%-6s %s", problem->name, problem->summary);
    if (problem->judge_number) {
        printf(" (Baekjoon %s: up to %ux%u, %g s, %u MB)", problem->judge_number,
               problem->judge_side, problem->judge_side, problem->time_limit_ms / 1000.0,
               problem->memory_limit_mb);
    }
    putchar('\n');
}

/* Joined by commas, and padded to the width of all four. */
static void print_problem_names(const text_list *names) {
    int padding = (int)sizeof "ward,walls,swans,label" + 1;
    for (size_t i = 0; i < names->count; i++) {
        padding -= printf("%s%s", i ? "," : "", names->items[i]);
    }
    printf("%*s", padding, "");
}

/* A plug-in's description may hold anything, but it has to stay on its line. */
static void print_on_one_line(const char *text) {
    for (; *text; text++) {
        putchar((unsigned char)*text < ' ' ? ' ' : *text);
    }
}

static void print_variant(const list_request *request, const roster_entry *entry) {
    const fb_variant *variant = entry->variant;
    text_list solved = list_solved_problems(request, variant);
    if (solved.count > 0) {
        bool labels =
            request->problem_count > 1 || problem_of(request->problems[0])->descriptor->has_values;
        printf("%-11s ", variant->name);
        if (request->problem_count > 1) {
            print_problem_names(&solved);
        } else {
            const char *method = fb_variant_method(variant, request->problems[0])->description;
            print_on_one_line(method ? method : "no description");
            putchar(' ');
        }
        printf("(%s%s%s%s%s%s)\n", list_origin(entry),
               variant->traits & FB_USES_THREADS ? ", threads" : "",
               variant->traits & FB_USES_SIMD ? ", SIMD" : "",
               labels && variant->traits & FB_BINARY_ONLY ? ", binary only" : "",
               labels && variant->traits & FB_WIDE_VALUES ? ", wide values" : "",
               variant == fb_variant_default() ? ", default" : "");
    }
    text_list_free(&solved);
}

static void print_pattern(const pattern_entry *entry, void *with_problems) {
    const pattern_info *info = &entry->info;
    printf("%-20s ", info->name);
    if (*(bool *)with_problems) {
        print_problem_names(&entry->problems);
    }
    printf("worst for %s", info->worst_for);
    for (size_t i = 0; i < info->parameter_count; i++) {
        printf("%s%s=%.10g", i ? "," : " [", info->parameters[i].name, info->parameters[i].preset);
    }
    puts(info->parameter_count ? "]" : "");
}

void list_as_text(const list_request *request) {
    if (request->topic == LIST_PROBLEMS) {
        for (size_t i = 0; i < request->problem_count; i++) {
            print_problem(problem_of(request->problems[i])->info);
        }
    } else if (request->topic == LIST_VARIANTS) {
        for (size_t i = 0; i < request->variants.count; i++) {
            print_variant(request, &request->variants.entries[i]);
        }
    } else {
        bool with_problems = request->problem_count > 1;
        list_each_pattern(request, print_pattern, &with_problems);
    }
}
