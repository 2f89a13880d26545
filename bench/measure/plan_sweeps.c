/* A sweep takes subjects, which are cases as the main tables have them, and makes a case of each
 * for each of its values. */
#include "bench/measure/plan_sweeps.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "generators/patterns.h"

#include <stdlib.h>
#include <string.h>

/* Adds the subject's cases for one value. */
typedef void sweep_step(plan *cases, planned_case subject, const char *value);

typedef struct sweep_rule {
    sweep_kind kind;
    sweep_step *step;
    const char *values;   /* these three hold unless the user chooses */
    const char *patterns; /* NULL: the one that makes the literal definition do the most work */
    const char *size;
} sweep_rule;

static void add_sized(plan *cases, planned_case subject, uint64_t rows, uint64_t cols) {
    result_case *facts = &subject.facts;
    if (subject.file) {
        die(EXIT_USAGE, "--sweep %s takes patterns, since a file has only one size",
            sweep_names[facts->sweep]);
    }
    if (rows > 0 && cols > 0 && rows <= FB_MAX_SIDE && cols <= FB_MAX_SIDE) {
        facts->rows = (uint32_t)rows;
        facts->cols = (uint32_t)cols;
        facts->position = facts->sweep == SWEEP_ASPECT ? (double)cols / (double)rows
                                                       : (double)cols * (double)rows;
        plan_add(cases, subject);
    }
}

/* A size, or the side of a square. */
static void vary_size(plan *cases, planned_case subject, const char *value) {
    char *text = strpbrk(value, "xX") ? copy_text(value) : format_text("%sx%s", value, value);
    grid_size size = parse_size(text);
    free(text);
    add_sized(cases, subject, size.rows, size.cols);
}

/* The shorter side, for the same number of cells: low and wide, then tall and narrow. */
static void vary_aspect(plan *cases, planned_case subject, const char *value) {
    uint64_t side = parse_whole("--sweep aspect", value, 1, FB_MAX_SIDE);
    uint64_t other = (uint64_t)subject.facts.rows * subject.facts.cols / side;
    if (side <= other) {
        add_sized(cases, subject, side, other);
    }
    if (side < other) {
        add_sized(cases, subject, other, side);
    }
}

/* The contenders vary, not the case. */
static void keep_case(plan *cases, planned_case subject, const char *value) {
    (void)value;
    plan_add(cases, subject);
}

static char *setting_of(planned_case *subject, const char *value) {
    const char *key = subject->facts.parameter;
    char *option = format_text("--sweep %s", key);
    subject->facts.position = parse_real(option, value, -1e18, 1e18);
    free(option);
    return format_text("%s=%s", key, value);
}

static void vary_pattern(plan *cases, planned_case subject, const char *value) {
    char *setting = setting_of(&subject, value), *pattern = subject.facts.input;
    subject.facts.input = format_text("%s%c%s", pattern, strchr(pattern, ':') ? ',' : ':', setting);
    require_pattern(subject.facts.problem, subject.facts.input);
    plan_add(cases, subject);
    free(subject.facts.input);
    free(setting);
}

static void vary_plugin(plan *cases, planned_case subject, const char *value) {
    subject.setting = setting_of(&subject, value);
    plan_add(cases, subject);
    free(subject.setting);
}

/* Sizes lie close together at first, to give a quadratic solver several points before it times out.
 * 65 columns are the fewest that spill into a second word of bits. */
static const sweep_rule rules[] = {
    {SWEEP_SIZE, vary_size, "64,90,128,180,256,512,1024,2048,4096", NULL, "1x1"},
    {SWEEP_DENSITY, vary_pattern, "0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9", "noise", "1000x1000"},
    {SWEEP_GRAIN, vary_pattern, "1,2,4,8,16,32", "noise", "1000x1000"},
    {SWEEP_THREADS, keep_case, "1", "percolation", "2048x2048"},
    {SWEEP_ASPECT, vary_aspect, "1,2,16,65,1000", "open,noise-sparse,stripes", "1000x1000"}};
/* Only the full run has these. */
static const sweep_rule scaling = {SWEEP_SCALING, vary_size, "1000,3162", NULL, "1x1"};
static const sweep_rule strip = {SWEEP_STRIP, vary_size, "1x1000000", NULL, "1x1"};
static const sweep_rule widths = {SWEEP_PARAMETER, vary_pattern, "8,16,32", "instances",
                                  "1000x1000"};

static bool has_parameter(const planned_case *subject, const char *key) {
    pattern_info info = {0};
    if (!subject->file) {
        pattern_find(subject->facts.problem, subject->facts.input, &info, NULL);
    }
    for (size_t i = 0; i < info.parameter_count; i++) {
        if (strcmp(info.parameters[i].name, key) == 0) {
            return true;
        }
    }
    return false;
}

/* What tells a subject's chart from the others. */
static char *series_of(const result_case *facts, bool with_size) {
    char size[32] = "";
    if (with_size && !facts->from_file) {
        snprintf(size, sizeof size, " %ux%u", facts->rows, facts->cols);
    }
    return format_text("%s%s%s%s", facts->data_set, *facts->data_set ? "/" : "", facts->input,
                       size);
}

/* `key` names a parameter. `inputs` may be NULL. With neither patterns nor files chosen, the
 * subjects are the rule's patterns, or all of them if `every_pattern`. */
static void add_sweep(plan *cases, const sweep_rule *rule, const char *key, selection chosen,
                      fb_problem problem, const user_files *inputs, bool every_pattern) {
    text_list presets = {0}, values = {0};
    bool has_files = inputs && inputs->count > 0;
    if (chosen.patterns.count == 0 && !has_files && !every_pattern) {
        split_commas(rule->patterns ? rule->patterns : pattern_hard_for_naive(problem), &presets);
        chosen.patterns = presets;
    }
    if (chosen.size_count == 0 || rule->step == vary_size) {
        chosen.sizes[0] = parse_size(rule->size);
        chosen.size_count = 1;
    }
    plan subjects = {0};
    plan_add_problem(&subjects, &chosen, problem, chosen.patterns.count > 0 || !has_files, inputs);
    split_commas(rule->values, &values);
    for (size_t i = 0; i < subjects.count; i++) {
        planned_case subject = subjects.cases[i];
        subject.facts.sweep = rule->kind;
        subject.facts.parameter = (char *)key;
        subject.facts.series = series_of(&subject.facts, chosen.size_count > 1);
        bool fits = rule->step != vary_pattern || has_parameter(&subject, key);
        for (size_t value = 0; fits && value < values.count; value++) {
            rule->step(cases, subject, values.items[value]);
        }
        free(subject.facts.series);
    }
    plan_free(&subjects);
    text_list_free(&values);
    text_list_free(&presets);
}

static const char *key_of(const sweep_rule *rule) {
    return rule->step == vary_pattern ? sweep_names[rule->kind] : NULL;
}

void plan_add_sweeps(plan *cases, const selection *chosen) {
    selection plain = {.seed = chosen->seed, .binary = chosen->binary}, named = plain;
    named.patterns = chosen->patterns;
    fb_problem problem = 0;
    for (size_t i = 0; selected_problem(chosen, i, &problem); i++) {
        for (size_t rule = 0; rule < COUNT_OF(rules); rule++) {
            add_sweep(cases, &rules[rule], key_of(&rules[rule]), plain, problem, NULL, false);
        }
        add_sweep(cases, &scaling, NULL, named, problem, NULL, true);
        add_sweep(cases, &widths, "bits", plain, problem, NULL, false);
        add_sweep(cases, &strip, NULL, plain, problem, NULL, false);
    }
}

/* ---- Sweeps on demand ---- */

bool takes_setting(const roster_entry *entry, const char *setting) {
    return setting && entry->loaded && !configure_plugin(entry->loaded, setting);
}

/* Whether any plug-in has the parameter. One that takes some of the values must take them all. */
static bool plugins_take(const roster *variants, const char *key, const char *values) {
    text_list items = {0};
    split_commas(values, &items);
    bool any = false;
    for (size_t i = 0; i < variants->count; i++) {
        const roster_entry *entry = &variants->entries[i];
        const char *refusal = NULL, *refused = NULL;
        bool takes_some = false;
        for (size_t value = 0; entry->loaded && value < items.count; value++) {
            char *setting = format_text("%s=%s", key, items.items[value]);
            const char *answer = configure_plugin(entry->loaded, setting);
            free(setting);
            takes_some |= !answer;
            refusal = answer ? answer : refusal;
            refused = answer ? items.items[value] : refused;
        }
        if (takes_some && refusal) {
            die(EXIT_USAGE, "%s: the plug-in refuses %s=%s: %s", entry->spec.file, key, refused,
                refusal);
        }
        any |= takes_some;
    }
    text_list_free(&items);
    return any;
}

static _Noreturn void refuse_sweep(const char *text) {
    char *known = NULL;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        add_to_comma_list(&known, "", sweep_names[rules[i].kind]);
    }
    die(EXIT_USAGE,
        "--sweep %s fits nothing that is chosen. A sweep is one of %s, or KEY=VALUE,.. for a "
        "parameter that a plug-in takes or a pattern has: see `floodbench list patterns`",
        text, known);
}

static char *listed_sizes(const selection *chosen) {
    char *text = copy_text("");
    for (size_t i = 0; i < chosen->size_count; i++) {
        char *before = text;
        text = format_text("%s%s%ux%u", before, i ? "," : "", chosen->sizes[i].rows,
                           chosen->sizes[i].cols);
        free(before);
    }
    return text;
}

/* A name of the rules comes first, then a plug-in's parameter, then a pattern's. */
static sweep_rule rule_for(const char *key, const char *values, const roster *variants) {
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (strcmp(key, sweep_names[rules[i].kind]) == 0) {
            sweep_rule rule = rules[i];
            rule.values = values ? values : rule.values;
            return rule;
        }
    }
    if (!values) {
        refuse_sweep(key);
    }
    return (sweep_rule){SWEEP_PARAMETER,
                        plugins_take(variants, key, values) ? vary_plugin : vary_pattern, values,
                        "noise", "1000x1000"};
}

static void add_chosen_sweep(plan *cases, selection *chosen, const char *text,
                             const roster *variants) {
    char *key = copy_text(text), *values = key, *sizes = listed_sizes(chosen);
    strsep(&values, "=");
    sweep_rule rule = rule_for(key, values, variants);
    if (rule.kind == SWEEP_THREADS && values) {
        choose_threads(chosen, values);
        rule.values = "1";
    } else if (rule.kind == SWEEP_SIZE && !values && *sizes) {
        rule.values = sizes;
    }
    bool of_parameter = rule.kind == SWEEP_PARAMETER;
    size_t before = cases->count;
    fb_problem problem = 0;
    for (size_t i = 0; selected_problem(chosen, i, &problem); i++) {
        add_sweep(cases, &rule, of_parameter ? key : key_of(&rule), *chosen, problem,
                  &cases->inputs, of_parameter && rule.step == vary_pattern);
    }
    if (cases->count == before) {
        refuse_sweep(text);
    }
    free(sizes);
    free(key);
}

plan plan_chosen_sweeps(selection *chosen, const text_list *sweeps, const roster *variants) {
    require_use_of_connectivity(chosen);
    plan cases = plan_start(chosen);
    for (size_t i = 0; i < sweeps->count; i++) {
        add_chosen_sweep(&cases, chosen, sweeps->items[i], variants);
    }
    return cases;
}
