/* Turning a selection into the cases of the main tables. */
#include "bench/measure/plan.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

fb_problem problem_of_files(const selection *chosen) {
    return chosen->has_problem ? chosen->problem : fb_image_descriptor()->info->problem;
}

number_list chosen_problems(const selection *chosen) {
    number_list problems = {0};
    for (uint32_t i = 0; i < FB_PROBLEM_COUNT; i++) {
        number_list_add(&problems, chosen->has_problem ? chosen->problem : i);
    }
    return problems;
}

void plan_add(plan *cases, planned_case added) {
    result_case *facts = &added.facts;
    char **texts[] = {&facts->input, &facts->data_set,        &facts->parameter, &facts->series,
                      &facts->word,  &facts->cross_parameter, &facts->cross_word};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = (char *)g_intern_string(*texts[i] ? *texts[i] : "");
    }
    added.setting = g_intern_string(added.setting);
    cases->cases = g_renew(planned_case, cases->cases, cases->count + 1);
    cases->cases[cases->count++] = added;
}

/* Without a problem, a pattern need only exist for one of them. */
static void require_known_pattern(const selection *chosen, const char *spec) {
    g_autofree char *name = g_strndup(spec, strcspn(spec, ":"));
    const number_list problems = chosen_problems(chosen);
    fb_problem blamed = problem_of_files(chosen);
    bool known = false;
    for (size_t i = 0; i < problems.count; i++) {
        pattern_info info;
        if (pattern_find(problems.items[i], name, &info, NULL) == FB_OK) {
            blamed = problems.items[i];
            known = known || pattern_find(blamed, spec, NULL, NULL) == FB_OK;
            if (chosen->binary && info.many_valued) {
                die(EXIT_USAGE, "--binary rules out the pattern '%s', which is many-valued", name);
            }
        }
    }
    if (!known) {
        require_pattern(blamed, spec);
    }
}

static void add_patterns(plan *cases, const selection *chosen, result_case facts) {
    const text_list *named = &chosen->patterns;
    size_t count = named->count ? named->count : pattern_count(facts.problem);
    for (size_t size = 0; size < chosen->sizes.count; size++) {
        facts.shape = chosen->sizes.items[size];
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

static void add_files(plan *cases, const input_list *inputs, result_case facts) {
    for (size_t i = 0; i < inputs->count && inputs->problem == facts.problem; i++) {
        user_input *file = &inputs->items[i];
        if (!file->fault) {
            facts.input = file->name;
            facts.data_set = file->data_set;
            facts.reading = file->record.summary;
            facts.from_file = true;
            facts.shape = file->shape;
            facts.many_valued = file->many_valued;
            plan_add(cases, (planned_case){.facts = facts, .file = file});
        }
    }
}

void plan_add_problem(plan *cases, const selection *chosen, fb_problem problem, bool with_patterns,
                      const input_list *inputs) {
    bool connects = problem_of(problem)->descriptor->has_connectivity;
    const number_list connectivities = connects && chosen->connectivities.count > 0
                                           ? chosen->connectivities
                                           : (number_list){{connects ? 4 : 0}, 1};
    for (size_t i = 0; i < connectivities.count; i++) {
        result_case facts = {
            .problem = problem, .connectivity = connectivities.items[i], .seed = chosen->seed};
        if (with_patterns) {
            add_patterns(cases, chosen, facts);
        }
        add_files(cases, inputs, facts);
    }
}

static void require_fitting_options(const bench_setup *setup) {
    const selection *chosen = &setup->chosen;
    const fb_problem_descriptor *problem = problem_of(problem_of_files(chosen))->descriptor;
    bool connects = chosen->connectivities.count > 0 && setup->mode != MODE_FULL;
    const char *misfit = connects && !problem->has_connectivity   ? "--connectivity"
                         : chosen->binary && !problem->has_values ? "--binary"
                         : setup->statistics && problem->answer_kind != FB_ANSWER_LABELS ? "--stats"
                                                                                         : NULL;
    if (misfit) {
        die(EXIT_USAGE, "%s is only for %s", misfit, fb_image_descriptor()->info->name);
    }
    for (size_t i = 0; i < chosen->patterns.count; i++) {
        require_known_pattern(chosen, chosen->patterns.items[i]);
    }
}

plan make_plan(bench_setup *setup) {
    const selection *chosen = &setup->chosen;
    require_fitting_options(setup);
    plan cases = {.inputs = find_user_inputs(&chosen->inputs, ALL_GRID_FILES)};
    size_t faulty = examine_inputs(&cases.inputs, chosen, problem_of_files(chosen));
    if (faulty > 0) {
        warning("skipping %zu of the %zu files", faulty, cases.inputs.count);
    }
    const number_list problems = chosen_problems(chosen);
    bool with_patterns =
        setup->mode == MODE_FULL || chosen->patterns.count > 0 || cases.inputs.count == 0;
    for (size_t i = 0; i < problems.count && setup->sweeps.count == 0; i++) {
        plan_add_problem(&cases, chosen, problems.items[i], with_patterns, &cases.inputs);
    }
    plan_add_sweeps(&cases, setup);
    require_threads(MAX(1, number_list_largest(&chosen->threads)));
    return cases;
}

void plan_free(plan *cases) {
    g_free(cases->cases);
    input_list_free(&cases->inputs);
}

char *case_title(const result_case *facts) {
    g_autofree char *title =
        g_strdup_printf("%s %s%s%s %s%s", problem_of(facts->problem)->info->name, facts->data_set,
                        *facts->data_set ? "/" : "", facts->input, fb_size_text(facts->shape).text,
                        facts->connectivity == 8 ? " 8-connected" : "");
    return copy_printable(title);
}
