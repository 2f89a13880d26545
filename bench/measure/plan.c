/* Turning a selection into the cases of the main tables. */
#include "bench/measure/plan.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

enum { LARGE_SIDE = 3000, VOLUME_SIDE = 100 };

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
    pattern_info info;
    fb_error error;
    bool fits = chosen->sizes.count == 0 || pattern_find(blamed, spec, &info, NULL) != FB_OK;
    for (size_t i = 0; !fits && i < chosen->sizes.count; i++) {
        fits = pattern_check_size(&info, chosen->sizes.items[i], &error) == FB_OK;
    }
    if (!fits) {
        die_with(NULL, &error);
    }
}

/* Turns 0, for none chosen, into the shape's own. False if the case is for another connectivity. */
static bool fit_connectivity(const selection *chosen, result_case *facts) {
    if (!problem_of(facts->problem)->descriptor->has_connectivity) {
        return true;
    }
    const number_list fitting = connectivities_for(chosen, facts->shape);
    facts->connectivity = facts->connectivity ? facts->connectivity : fitting.items[0];
    return number_list_has(&fitting, facts->connectivity);
}

static void add_patterns(plan *cases, const selection *chosen, result_case facts) {
    const text_list *named = &chosen->patterns;
    for (size_t i = 0;
         named->count ? i < named->count : !!pattern_for(facts.problem, facts.shape, i).name; i++) {
        facts.input = named->count ? named->items[i]
                                   : (char *)pattern_for(facts.problem, facts.shape, i).name;
        pattern_info info;
        if (pattern_find(facts.problem, facts.input, &info, NULL) == FB_OK &&
            pattern_fits(&info, facts.shape) && !(chosen->binary && info.many_valued) &&
            fit_connectivity(chosen, &facts)) {
            facts.many_valued = info.many_valued;
            facts.shape.cell_bytes = info.cell_bytes;
            plan_add(cases, (planned_case){.facts = facts});
        }
    }
}

static void add_file(plan *cases, const selection *chosen, const user_input *file,
                     result_case facts) {
    facts.input = file->name;
    facts.data_set = file->data_set;
    facts.reading = (char *)file->record.summary;
    facts.from_file = true;
    facts.shape = file->shape;
    facts.many_valued = file->many_valued;
    if (!file->fault && fit_connectivity(chosen, &facts)) {
        plan_add(cases, (planned_case){.facts = facts, .file = file});
    }
}

void plan_add_problem(plan *cases, const selection *chosen, fb_problem problem, bool with_patterns,
                      const input_list *inputs) {
    bool connects = problem_of(problem)->descriptor->has_connectivity;
    const number_list connectivities = connects && chosen->connectivities.count > 0
                                           ? chosen->connectivities
                                           : (number_list){{0}, 1};
    for (size_t i = 0; i < connectivities.count; i++) {
        result_case facts = {
            .problem = problem, .connectivity = connectivities.items[i], .seed = chosen->seed};
        for (size_t size = 0; with_patterns && size < chosen->sizes.count; size++) {
            facts.shape = chosen->sizes.items[size];
            add_patterns(cases, chosen, facts);
        }
        for (size_t file = 0; file < inputs->count && inputs->problem == problem; file++) {
            add_file(cases, chosen, &inputs->items[file], facts);
        }
    }
}

/* Unless sizes are chosen, the full run has each problem at the size that claims are made at, on
 * grids that are large enough for threads to pay, and on volumes. */
static void add_full_problem(plan *cases, selection chosen, fb_problem problem) {
    const uint32_t side = fb_descriptor(problem)->benchmark_side;
    chosen.sizes = (size_list){{fb_flat_shape(side, side)}, 1};
    plan_add_problem(cases, &chosen, problem, true, &cases->inputs);
    const size_t first_extra = cases->count;
    chosen.sizes.items[0] = fb_flat_shape(LARGE_SIDE, LARGE_SIDE);
    chosen.connectivities.count = 0;
    plan_add_problem(cases, &chosen, problem, true, &(input_list){0});
    chosen.sizes.items[0] = (fb_shape){VOLUME_SIDE, VOLUME_SIDE, VOLUME_SIDE, 1};
    chosen.connectivities = (number_list){{6, 26}, 2};
    plan_add_problem(cases, &chosen, problem, true, &(input_list){0});
    for (size_t i = first_extra; i < cases->count; i++) {
        cases->cases[i].extra = true;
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
    for (size_t i = 0; i < chosen->sizes.count; i++) {
        if (chosen->sizes.items[i].layers > 1 && !problem->has_volumes) {
            die(EXIT_USAGE, "--size %s: only %s takes volumes",
                fb_size_text(chosen->sizes.items[i]).text, fb_image_descriptor()->info->name);
        }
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
        if (setup->mode == MODE_FULL && chosen->sizes.count == 0) {
            add_full_problem(&cases, *chosen, problems.items[i]);
        } else {
            plan_add_problem(&cases, chosen, problems.items[i], with_patterns, &cases.inputs);
        }
    }
    plan_add_sweeps(&cases, setup);
    uint32_t most_threads = MAX(1, number_list_largest(&chosen->threads));
    for (size_t i = 0; i < cases.count; i++) {
        most_threads = MAX(most_threads, cases.cases[i].threads);
    }
    require_threads(most_threads);
    plan_repeat_for_seeds(&cases, &setup->seeds);
    cases.hash = plan_hash(&cases);
    if (setup->shard_count > 0) {
        plan_keep_shard(&cases, setup->shard, setup->shard_count);
    }
    return cases;
}

void plan_free(plan *cases) {
    g_free(cases->cases);
    input_list_free(&cases->inputs);
}

char *case_title(const result_case *facts) {
    g_autoptr(GString) title = g_string_new(problem_of(facts->problem)->info->name);
    g_string_append_printf(title, " %s%s%s %s", facts->data_set, *facts->data_set ? "/" : "",
                           facts->input, fb_size_text(facts->shape).text);
    if (facts->connectivity > default_connectivity(facts->shape)) {
        g_string_append_printf(title, " %u-connected", facts->connectivity);
    }
    return copy_printable(title->str);
}

static void append_setting(GString *text, const char *separator, const char *key, const char *word,
                           double number) {
    g_string_append_printf(text, "%s%s=%s", separator, key, word);
    if (!*word) {
        g_string_append_printf(text, "%.10g", number);
    }
}

char *place_in_sweep(const result_case *facts, const char *separator) {
    GString *text = g_string_new("");
    if (facts->sweep == SWEEP_PARAMETER) {
        append_setting(text, separator, facts->parameter, facts->word, facts->position);
    } else if (facts->sweep) {
        g_string_append_printf(text, "%s%s", separator, sweep_names[facts->sweep]);
    }
    if (*facts->cross_parameter) {
        append_setting(text, separator, facts->cross_parameter, facts->cross_word,
                       facts->cross_position);
    }
    return g_string_free(text, false);
}

bool along_one_sweep(const result_case *first, const result_case *second) {
    return first->problem == second->problem && first->sweep == second->sweep &&
           first->connectivity == second->connectivity &&
           first->cross_position == second->cross_position &&
           strcmp(first->series, second->series) == 0 &&
           strcmp(first->cross_parameter, second->cross_parameter) == 0;
}

number_list with_doublings(const number_list *threads) {
    number_list counts = {0};
    for (uint32_t count = 1, most = number_list_largest(threads); count <= most; count++) {
        if ((count & (count - 1)) == 0 || number_list_has(threads, count)) {
            number_list_add(&counts, count);
        }
    }
    return counts;
}
