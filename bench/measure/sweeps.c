/* A sweep is a series of cases that differ in one thing only. It takes subjects, which are cases as
 * the main tables have them, and makes a case of each for each of its values. */
#include "bench/measure/plan.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "generators/patterns.h"

/* Adds the subject's cases for one value. */
typedef void sweep_step(plan *cases, planned_case subject, const char *value);

typedef struct sweep_rule {
    sweep_kind kind;
    uint32_t side; /* of the grid; this, the values and the patterns hold unless the user chooses */
    sweep_step *step;
    const char *values;
    const char *patterns; /* NULL: the one that makes the literal definition do the most work */
    const char *key;      /* of the parameter that it varies, or NULL */
} sweep_rule;

static void add_sized(plan *cases, planned_case subject, uint64_t rows, uint64_t cols) {
    result_case *facts = &subject.facts;
    if (subject.file) {
        die(EXIT_USAGE, "--sweep %s takes patterns, since a file has only one size",
            sweep_names[facts->sweep]);
    }
    if (rows > FB_MAX_SIDE || cols > FB_MAX_SIDE) {
        warning("--sweep %s leaves out %zux%zu, as no side may pass %u", sweep_names[facts->sweep],
                (size_t)rows, (size_t)cols, FB_MAX_SIDE);
        return;
    }
    facts->shape.rows = (uint32_t)rows;
    facts->shape.cols = (uint32_t)cols;
    facts->position = facts->sweep == SWEEP_ASPECT ? (double)cols / (double)rows
                                                   : (double)fb_shape_cells(facts->shape);
    plan_add(cases, subject);
}

/* A size, or the side of a square. */
static void vary_size(plan *cases, planned_case subject, const char *value) {
    g_autofree char *size = g_strconcat(value, strpbrk(value, "xX") ? NULL : "x", value, NULL);
    const fb_shape shape = parse_size(size);
    add_sized(cases, subject, shape.rows, shape.cols);
}

/* The shorter side, for the same number of cells: low and wide, then tall and narrow. */
static void vary_aspect(plan *cases, planned_case subject, const char *value) {
    uint64_t side = parse_whole("--sweep aspect", value, 1, FB_MAX_SIDE);
    uint64_t other = fb_shape_cells(subject.facts.shape) / side;
    if (side <= other) {
        add_sized(cases, subject, side, other);
    }
    if (side < other) {
        add_sized(cases, subject, other, side);
    }
}

/* The contenders vary, not the case. */
static void keep_case(plan *cases, planned_case subject, const char *value G_GNUC_UNUSED) {
    plan_add(cases, subject);
}

static char *setting_of(planned_case *subject, const char *value) {
    g_autofree char *option = g_strconcat("--sweep ", subject->facts.parameter, NULL);
    subject->facts.position = parse_real(option, value, -1e18, 1e18);
    return g_strconcat(subject->facts.parameter, "=", value, NULL);
}

static void vary_pattern(plan *cases, planned_case subject, const char *value) {
    const char *pattern = subject.facts.input;
    g_autofree char *setting = setting_of(&subject, value);
    g_autofree char *varied = g_strconcat(pattern, strchr(pattern, ':') ? "," : ":", setting, NULL);
    require_pattern(subject.facts.problem, varied);
    subject.facts.input = varied;
    plan_add(cases, subject);
}

static void vary_plugin(plan *cases, planned_case subject, const char *value) {
    g_autofree char *setting = setting_of(&subject, value);
    subject.setting = setting;
    plan_add(cases, subject);
}

/* Sizes lie close together at first, to give a quadratic solver several points before it times out.
 * 65 columns are the fewest that spill into a second word of bits. */
static const sweep_rule rules[] = {
    {SWEEP_SIZE, 1, vary_size, "64,90,128,180,256,512,1024,2048,4096", NULL, NULL},
    {SWEEP_DENSITY, 1000, vary_pattern, "0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9", "noise", "density"},
    {SWEEP_GRAIN, 1000, vary_pattern, "1,2,4,8,16,32", "noise", "grain"},
    {SWEEP_THREADS, 2048, keep_case, "1", "percolation", NULL},
    {SWEEP_ASPECT, 1000, vary_aspect, "1,2,16,65,1000", "open,noise-sparse,stripes", NULL}};
/* Only the full run has these. */
static const sweep_rule scaling = {SWEEP_SCALING, 1, vary_size, "1000,3162", "", NULL};
static const sweep_rule strip = {SWEEP_STRIP, 1, vary_size, "1x1000000", NULL, NULL};
static const sweep_rule bits = {SWEEP_PARAMETER, 1000,        vary_pattern,
                                "8,16,32",       "instances", "bits"};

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

/* With neither patterns nor files chosen, the subjects are the rule's patterns: all for "". */
static void add_sweep(plan *cases, const sweep_rule *rule, selection chosen, fb_problem problem,
                      const input_list *inputs) {
    text_list presets = {0}, values = {0};
    if (chosen.patterns.count == 0 && inputs->count == 0 && g_strcmp0(rule->patterns, "") != 0) {
        split_commas(rule->patterns ? rule->patterns : pattern_hard_for_naive(problem), &presets);
        chosen.patterns = presets;
    }
    if (chosen.sizes.count == 0 || rule->step == vary_size) {
        chosen.sizes = (size_list){{fb_flat_shape(rule->side, rule->side)}, 1};
    }
    plan subjects = {0};
    plan_add_problem(&subjects, &chosen, problem, chosen.patterns.count > 0 || inputs->count == 0,
                     inputs);
    split_commas(rule->values, &values);
    for (size_t i = 0; i < subjects.count; i++) {
        planned_case subject = subjects.cases[i];
        result_case *facts = &subject.facts;
        const fb_size_name size = fb_size_text(facts->shape);
        g_autofree char *series =
            g_strconcat(facts->data_set, *facts->data_set ? "/" : "", facts->input,
                        chosen.sizes.count > 1 && !subject.file ? " " : NULL, size.text, NULL);
        facts->sweep = rule->kind;
        facts->parameter = (char *)rule->key;
        facts->series = series;
        bool fits = rule->step != vary_pattern || has_parameter(&subject, rule->key);
        for (size_t value = 0; fits && value < values.count; value++) {
            rule->step(cases, subject, values.items[value]);
        }
    }
    plan_free(&subjects);
    text_list_free(&values);
    text_list_free(&presets);
}

static void add_full_sweeps(plan *cases, const selection *chosen, fb_problem problem) {
    const input_list no_files = {0};
    selection plain = {.seed = chosen->seed, .binary = chosen->binary}, named = plain;
    named.patterns = chosen->patterns;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        add_sweep(cases, &rules[i], plain, problem, &no_files);
    }
    add_sweep(cases, &scaling, named, problem, &no_files);
    add_sweep(cases, &bits, plain, problem, &no_files);
    add_sweep(cases, &strip, plain, problem, &no_files);
}

/* ---- Sweeps on demand ---- */

/* A plug-in that takes some of the values must take them all. */
static bool plugin_takes(const plugin_module *module, const char *key, const char *values) {
    g_auto(GStrv) items = g_strsplit(values, ",", -1);
    g_autofree char *refusal = NULL;
    bool takes_some = false;
    for (char **value = items; *value; value++) {
        g_autofree char *setting = g_strconcat(key, "=", g_strstrip(*value), NULL);
        const char *answer = configure_plugin(&module->loaded, setting);
        takes_some |= !answer;
        refusal = answer && !refusal ? g_strconcat(setting, ": ", answer, NULL) : refusal;
    }
    if (takes_some && refusal) {
        die(EXIT_USAGE, "%s: the plug-in refuses %s", module->spec.file, refusal);
    }
    return takes_some;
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

/* A name of the rules comes first, then a plug-in's parameter, then a pattern's. */
static sweep_rule rule_for(const char *key, const char *values, const contender_list *variants) {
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
    bool of_plugin = false;
    for (size_t i = 0; i < variants->count; i++) {
        const plugin_module *module = variants->items[i].module;
        of_plugin |= module && plugin_takes(module, key, values);
    }
    return of_plugin ? (sweep_rule){SWEEP_PARAMETER, 1000, vary_plugin, values, "noise", key}
                     : (sweep_rule){SWEEP_PARAMETER, 1000, vary_pattern, values, "", key};
}

static number_list parse_threads(const char *values) {
    text_list items = {0};
    split_commas(values, &items);
    number_list threads = {0};
    for (size_t i = 0; i < items.count; i++) {
        number_list_add(
            &threads, (uint32_t)parse_whole("--sweep threads", items.items[i], 1, FB_MAX_THREADS));
    }
    text_list_free(&items);
    return threads;
}

static void add_chosen_sweep(plan *cases, bench_setup *setup, const char *text) {
    selection *chosen = &setup->chosen;
    g_autofree char *key = g_strndup(text, strcspn(text, "="));
    const char *values = strchr(text, '=') ? strchr(text, '=') + 1 : NULL;
    sweep_rule rule = rule_for(key, values, &setup->contenders);
    g_autoptr(GString) sizes = g_string_new("");
    if (rule.kind == SWEEP_THREADS && values) {
        chosen->threads = parse_threads(values);
        rule.values = "1";
    }
    for (size_t i = 0; rule.kind == SWEEP_SIZE && !values && i < chosen->sizes.count; i++) {
        g_string_append_printf(sizes, i ? ",%s" : "%s", fb_size_text(chosen->sizes.items[i]).text);
        rule.values = sizes->str;
    }
    const number_list problems = chosen_problems(chosen);
    size_t before = cases->count;
    for (size_t i = 0; i < problems.count; i++) {
        add_sweep(cases, &rule, *chosen, problems.items[i], &cases->inputs);
    }
    if (cases->count == before) {
        refuse_sweep(text);
    }
}

void plan_add_sweeps(plan *cases, bench_setup *setup) {
    const number_list problems = chosen_problems(&setup->chosen);
    for (size_t i = 0; setup->mode == MODE_FULL && i < problems.count; i++) {
        add_full_sweeps(cases, &setup->chosen, problems.items[i]);
    }
    for (size_t i = 0; i < setup->sweeps.count; i++) {
        add_chosen_sweep(cases, setup, setup->sweeps.items[i]);
    }
}
