/* Turning a selection into the cases of the main tables. */
#include "bench/measure/plan.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

#include <stdlib.h>
#include <string.h>

static char *copy_or_empty(const char *text) {
    return copy_as_utf8(text ? text : "");
}

void plan_add(plan *cases, planned_case added) {
    result_case *facts = &added.facts;
    facts->input = copy_or_empty(facts->input);
    facts->data_set = copy_or_empty(facts->data_set);
    facts->parameter = copy_or_empty(facts->parameter);
    facts->series = copy_or_empty(facts->series);
    added.setting = added.setting ? copy_text(added.setting) : NULL;
    cases->cases = reallocate(cases->cases, cases->count + 1, sizeof added);
    cases->cases[cases->count++] = added;
}

/* Without a problem, a pattern need only exist for one of them. */
static void require_known_pattern(const selection *chosen, const char *spec) {
    char *name = format_text("%.*s", (int)strcspn(spec, ":"), spec);
    fb_problem blamed = files_problem(chosen), problem = 0;
    bool known = false;
    for (size_t i = 0; selected_problem(chosen, i, &problem); i++) {
        pattern_info info;
        if (pattern_find(problem, name, &info, NULL) == FB_OK) {
            blamed = problem;
            known = known || pattern_find(problem, spec, NULL, NULL) == FB_OK;
            if (chosen->binary && info.many_valued) {
                die(EXIT_USAGE, "--binary rules out the pattern '%s', which is many-valued", name);
            }
        }
    }
    free(name);
    if (!known) {
        require_pattern(blamed, spec);
    }
}

plan plan_start(const selection *chosen) {
    for (size_t i = 0; i < chosen->patterns.count; i++) {
        require_known_pattern(chosen, chosen->patterns.items[i]);
    }
    const fb_problem_descriptor *problem = problem_of(files_problem(chosen))->descriptor;
    if (chosen->binary && !problem->has_values) {
        die(EXIT_USAGE, "--binary is only for %s", fb_image_descriptor()->info->name);
    }
    return (plan){.inputs = find_user_files(chosen, problem->problem)};
}

static void add_patterns(plan *cases, const selection *chosen, result_case facts) {
    const text_list *named = &chosen->patterns;
    size_t count = named->count ? named->count : pattern_count(facts.problem);
    for (size_t size = 0; size < chosen->size_count; size++) {
        facts.rows = chosen->sizes[size].rows;
        facts.cols = chosen->sizes[size].cols;
        for (size_t i = 0; i < count; i++) {
            facts.input =
                named->count ? named->items[i] : (char *)pattern_at(facts.problem, i).name;
            pattern_info info;
            if (pattern_find(facts.problem, facts.input, &info, NULL) == FB_OK &&
                !(chosen->binary && info.many_valued)) {
                facts.many_valued = info.many_valued;
                facts.shape.cell_bytes = info.cell_bytes;
                plan_add(cases, (planned_case){.facts = facts});
            }
        }
    }
}

static void add_files(plan *cases, const user_files *inputs, result_case facts) {
    for (size_t i = 0; i < inputs->count; i++) {
        const user_file *file = &inputs->files[i];
        if (file->problem == facts.problem && !file->fault) {
            facts.input = file->name;
            facts.data_set = file->data_set;
            facts.from_file = true;
            facts.rows = file->rows;
            facts.cols = file->cols;
            facts.many_valued = file->many_valued;
            facts.shape.cell_bytes = file->cell_bytes;
            plan_add(cases, (planned_case){.facts = facts, .file = file});
        }
    }
}

void plan_add_problem(plan *cases, const selection *chosen, fb_problem problem, bool with_patterns,
                      const user_files *inputs) {
    bool connects = problem_of(problem)->descriptor->has_connectivity;
    size_t given = connects ? chosen->connectivity_count : 0;
    for (size_t i = 0; i < (given ? given : 1); i++) {
        result_case facts = {.problem = problem,
                             .connectivity = given      ? chosen->connectivities[i]
                                             : connects ? 4
                                                        : 0,
                             .seed = chosen->seed};
        if (with_patterns) {
            add_patterns(cases, chosen, facts);
        }
        if (inputs) {
            add_files(cases, inputs, facts);
        }
    }
}

plan plan_cases(const selection *chosen, bool keep_patterns) {
    if (!keep_patterns) {
        require_use_of_connectivity(chosen);
    }
    plan cases = plan_start(chosen);
    bool with_patterns = keep_patterns || chosen->patterns.count > 0 || cases.inputs.count == 0;
    fb_problem problem = 0;
    for (size_t i = 0; selected_problem(chosen, i, &problem); i++) {
        plan_add_problem(&cases, chosen, problem, with_patterns, &cases.inputs);
    }
    return cases;
}

void plan_free(plan *cases) {
    for (size_t i = 0; i < cases->count; i++) {
        planned_case *planned = &cases->cases[i];
        free(planned->facts.input);
        free(planned->facts.data_set);
        free(planned->facts.parameter);
        free(planned->facts.series);
        free(planned->setting);
    }
    free(cases->cases);
    user_files_free(&cases->inputs);
    *cases = (plan){0};
}

char *case_title(const result_case *facts) {
    const char *data_set = facts->data_set ? facts->data_set : "";
    char *title = format_text("%s %s%s%s %ux%u%s", problem_of(facts->problem)->info->name, data_set,
                              *data_set ? "/" : "", facts->input, facts->rows, facts->cols,
                              facts->connectivity == 8 ? " 8-connected" : "");
    char *printable = copy_printable(title);
    free(title);
    return printable;
}
