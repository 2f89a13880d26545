/* A sweep is a series of cases that differ in one thing only. It takes subjects, which are cases as
 * the main tables have them, and makes a case of each for each of its values. Sweeps cross when the
 * cases of one are the subjects of the next. */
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
    const char *values;   /* NULL: the thread counts */
    const char *patterns; /* NULL: the one that makes the literal definition do the most work */
    const char *key;      /* of the parameter that it varies, or NULL */
} sweep_rule;

static void add_sized(plan *cases, planned_case subject, uint64_t layers, uint64_t rows,
                      uint64_t cols) {
    result_case *facts = &subject.facts;
    const char *name = sweep_names[facts->sweep];
    if (subject.file) {
        die(EXIT_USAGE, "--sweep %s takes patterns, since a file has only one size", name);
    }
    if ((layers > 1) != (facts->shape.layers > 1)) {
        die(EXIT_USAGE, "--sweep %s: flat grids and volumes can't share a series", name);
    }
    if (MAX(layers, MAX(rows, cols)) > FB_MAX_SIDE) {
        warning("--sweep %s leaves out %zux%zu, as no side may pass %u", name, (size_t)rows,
                (size_t)cols, FB_MAX_SIDE);
        return;
    }
    facts->shape =
        (fb_shape){(uint32_t)layers, (uint32_t)rows, (uint32_t)cols, facts->shape.cell_bytes};
    facts->position = facts->sweep == SWEEP_ASPECT ? (double)cols / (double)rows
                      : facts->sweep == SWEEP_WEAK ? subject.threads
                                                   : (double)fb_shape_cells(facts->shape);
    plan_add(cases, subject);
}

/* A size, or the side of a square. */
static fb_shape size_of(const char *value) {
    g_autofree char *size = g_strconcat(value, strpbrk(value, "xX") ? NULL : "x", value, NULL);
    return fb_shape_filled(parse_size(size));
}

static void vary_size(plan *cases, planned_case subject, const char *value) {
    const fb_shape shape = size_of(value);
    add_sized(cases, subject, shape.layers, shape.rows, shape.cols);
}

/* The shorter side, for the same number of cells: low and wide, then tall and narrow. */
static void vary_aspect(plan *cases, planned_case subject, const char *value) {
    uint64_t side = parse_whole("--sweep aspect", value, 1, FB_MAX_SIDE);
    uint64_t other = fb_shape_cells(subject.facts.shape) / side;
    if (side <= other) {
        add_sized(cases, subject, 1, side, other);
    }
    if (side < other) {
        add_sized(cases, subject, 1, other, side);
    }
}

/* Each thread brings as many rows again or, in a volume, layers. */
static void grow_with_threads(plan *cases, planned_case subject, const char *value) {
    const fb_shape share = fb_shape_filled(subject.facts.shape);
    const uint64_t threads = parse_whole("--sweep weak", value, 1, FB_MAX_THREADS);
    subject.threads = (uint32_t)threads;
    add_sized(cases, subject, share.layers > 1 ? share.layers * threads : 1,
              share.layers > 1 ? share.rows : share.rows * threads, share.cols);
}

/* The contenders vary, not the case. */
static void keep_case(plan *cases, planned_case subject, const char *value G_GNUC_UNUSED) {
    plan_add(cases, subject);
}

static void vary_pattern(plan *cases, planned_case subject, const char *value) {
    const char *pattern = subject.facts.input;
    g_autofree char *varied = g_strconcat(pattern, strchr(pattern, ':') ? "," : ":",
                                          subject.facts.parameter, "=", value, NULL);
    require_pattern(subject.facts.problem, varied);
    subject.facts.input = varied;
    plan_add(cases, subject);
}

static void vary_variant(plan *cases, planned_case subject, const char *value) {
    g_autofree char *setting =
        g_strconcat(subject.setting ? subject.setting : "", subject.setting ? "," : "",
                    subject.facts.parameter, "=", value, NULL);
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
    {SWEEP_WEAK, 1448, grow_with_threads, NULL, "percolation", NULL},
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

static bool is_number(const char *value, double *number) {
    char *end = NULL;
    *number = g_ascii_strtod(value, &end);
    return end != value && !*end && *number >= -1e18 && *number <= 1e18;
}

static text_list values_of(const sweep_rule *rule, const selection *chosen) {
    text_list values = {0};
    const number_list threads = with_doublings(&chosen->threads);
    for (size_t i = 0; !rule->values && i < threads.count; i++) {
        g_autofree char *count = g_strdup_printf("%u", threads.items[i]);
        text_list_add(&values, count);
    }
    if (rule->values) {
        split_commas(rule->values, &values);
    }
    return values;
}

/* Makes room for the next sweep: what the case was swept by becomes its crossing sweep, and what
 * crossed that goes into the name of its series. Free that name. */
static char *step_aside(result_case *facts) {
    g_autofree char *number = g_strdup_printf("%.10g", facts->cross_position);
    char *series =
        g_strconcat(facts->series, *facts->cross_parameter ? " " : NULL, facts->cross_parameter,
                    "=", *facts->cross_word ? facts->cross_word : number, NULL);
    if (facts->sweep != SWEEP_NONE) {
        facts->cross_parameter =
            *facts->parameter ? facts->parameter : (char *)sweep_names[facts->sweep];
        facts->cross_word = facts->word;
        facts->cross_position = facts->position;
    }
    return facts->series = series;
}

/* If one value is a word, all are. */
static void apply_rule(plan *cases, const sweep_rule *rule, const plan *subjects,
                       const selection *chosen) {
    text_list values = values_of(rule, chosen);
    double number = 0;
    bool words = false;
    for (size_t i = 0; rule->key && i < values.count; i++) {
        words |= !is_number(values.items[i], &number);
    }
    for (size_t i = 0; i < subjects->count; i++) {
        planned_case subject = subjects->cases[i];
        g_autofree char *series G_GNUC_UNUSED = step_aside(&subject.facts);
        subject.facts.sweep = rule->kind;
        subject.facts.parameter = (char *)rule->key;
        bool fits = rule->step != vary_pattern || has_parameter(&subject, rule->key);
        for (size_t value = 0; fits && value < values.count; value++) {
            is_number(values.items[value], &number);
            subject.facts.word = words ? values.items[value] : NULL;
            subject.facts.position = words ? (double)value + 1 : rule->key ? number : 0;
            rule->step(cases, subject, values.items[value]);
        }
    }
    text_list_free(&values);
}

/* With neither patterns nor files chosen, the subjects are a rule's patterns: all for "". A rule
 * that varies the pattern has the say, as not every pattern has its parameter. */
static plan subjects_for(const sweep_rule *crossed, size_t count, selection chosen,
                         fb_problem problem, const input_list *inputs) {
    const sweep_rule *lead = crossed;
    for (const sweep_rule *rule = crossed + count; rule-- > crossed;) {
        lead = rule->step == vary_pattern ? rule : lead;
        if (rule->step == vary_size) {
            g_autofree char *first = g_strndup(rule->values, strcspn(rule->values, ","));
            chosen.sizes = (size_list){{size_of(g_strstrip(first))}, 1};
        }
    }
    if (chosen.sizes.count == 0) {
        chosen.sizes = (size_list){{fb_flat_shape(lead->side, lead->side)}, 1};
    }
    text_list presets = {0};
    if (chosen.patterns.count == 0 && inputs->count == 0 && g_strcmp0(lead->patterns, "") != 0) {
        split_commas(chosen.sizes.items[0].layers > 1 ? "noise"
                     : lead->patterns                 ? lead->patterns
                                                      : pattern_hard_for_naive(problem),
                     &presets);
        chosen.patterns = presets;
    }
    plan subjects = {0};
    plan_add_problem(&subjects, &chosen, problem, chosen.patterns.count > 0 || inputs->count == 0,
                     inputs);
    for (size_t i = 0; i < subjects.count; i++) {
        result_case *facts = &subjects.cases[i].facts;
        const fb_size_name size = fb_size_text(facts->shape);
        g_autofree char *series =
            g_strconcat(facts->data_set, *facts->data_set ? "/" : "", facts->input,
                        chosen.sizes.count > 1 && !facts->from_file ? " " : NULL, size.text, NULL);
        facts->series = (char *)g_intern_string(series);
    }
    text_list_free(&presets);
    return subjects;
}

/* The first rule is applied last, so the cases of each of its series are neighbours. */
static void add_sweep(plan *cases, const sweep_rule *crossed, size_t count, const selection *chosen,
                      fb_problem problem, const input_list *inputs) {
    plan subjects = subjects_for(crossed, count, *chosen, problem, inputs);
    while (--count > 0) {
        plan next = {0};
        apply_rule(&next, &crossed[count], &subjects, chosen);
        plan_free(&subjects);
        subjects = next;
    }
    apply_rule(cases, crossed, &subjects, chosen);
    plan_free(&subjects);
}

static void add_full_sweeps(plan *cases, const selection *chosen, fb_problem problem) {
    const input_list no_files = {0};
    selection plain = {.seed = chosen->seed, .binary = chosen->binary, .threads = chosen->threads};
    selection named = plain;
    named.patterns = chosen->patterns;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        add_sweep(cases, &rules[i], 1, &plain, problem, &no_files);
    }
    add_sweep(cases, &scaling, 1, &named, problem, &no_files);
    add_sweep(cases, &bits, 1, &plain, problem, &no_files);
    add_sweep(cases, &strip, 1, &plain, problem, &no_files);
}

/* ---- Sweeps on demand ---- */

static bool declares(const fb_variant *variant, const char *key) {
    const fb_parameter *next = variant->parameters;
    while (next && next->name && strcmp(next->name, key) != 0) {
        next++;
    }
    return next && next->name;
}

/* A variant that has the parameter, or takes some of the values, must take them all. */
static bool variant_takes(const contender *who, const char *key, const char *values) {
    g_auto(GStrv) items = g_strsplit(values, ",", -1);
    g_autofree char *refusal = NULL;
    bool takes_some = declares(who->variant, key);
    for (char **value = items; *value; value++) {
        g_autofree char *setting = g_strconcat(key, "=", g_strstrip(*value), NULL);
        const char *answer = setting_refusal(who, setting);
        takes_some |= !answer;
        refusal = answer && !refusal ? g_strconcat(setting, ": ", answer, NULL) : refusal;
    }
    if (takes_some && refusal) {
        die(EXIT_USAGE, "%s: the %s refuses %s", who->module ? who->module->spec.file : who->name,
            who->module ? "plug-in" : "variant", refusal);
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
        "parameter of a variant, a plug-in or a pattern: see `floodbench list`",
        text, known);
}

/* A name of the rules comes first, then a variant's parameter, then a pattern's. */
static sweep_rule rule_for(const char *text, const bench_setup *setup) {
    g_autofree char *name = g_strndup(text, strcspn(text, "="));
    const char *key = g_intern_string(name),
               *values = text[strlen(key)] ? text + strlen(key) + 1 : NULL;
    g_autoptr(GString) sizes = g_string_new("");
    for (size_t i = 0; i < setup->chosen.sizes.count; i++) {
        g_string_append_printf(sizes, i ? ",%s" : "%s",
                               fb_size_text(setup->chosen.sizes.items[i]).text);
    }
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (strcmp(key, sweep_names[rules[i].kind]) == 0) {
            sweep_rule rule = rules[i];
            bool takes_sizes = rule.kind == SWEEP_SIZE && sizes->len > 0;
            rule.values = values ? values : takes_sizes ? g_intern_string(sizes->str) : rule.values;
            return rule;
        }
    }
    if (!values) {
        refuse_sweep(key);
    }
    bool of_variant = false;
    for (size_t i = 0; i < setup->contenders.count; i++) {
        of_variant |= variant_takes(&setup->contenders.items[i], key, values);
    }
    return of_variant ? (sweep_rule){SWEEP_PARAMETER, 1000, vary_variant, values, "noise", key}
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

/* Weak scaling leads, since its contenders change along it. */
static void add_crossing(GArray *crossed, sweep_rule rule) {
    for (size_t i = 0; i < crossed->len; i++) {
        const sweep_rule *other = &g_array_index(crossed, sweep_rule, i);
        if (g_strcmp0(other->key, rule.key) == 0) {
            die(EXIT_USAGE, "sweeps cross, so only one of them can change %s; run them apart",
                rule.key ? rule.key : "the size");
        }
    }
    g_array_insert_val(crossed, rule.kind == SWEEP_WEAK ? 0 : crossed->len, rule);
}

static void add_chosen(plan *cases, const bench_setup *setup, const sweep_rule *crossed,
                       size_t count) {
    const number_list problems = chosen_problems(&setup->chosen);
    size_t before = cases->count;
    for (size_t i = 0; i < problems.count; i++) {
        add_sweep(cases, crossed, count, &setup->chosen, problems.items[i], &cases->inputs);
    }
    g_autoptr(GString) texts = g_string_new("");
    for (size_t i = 0; i < setup->sweeps.count; i++) {
        g_string_append_printf(texts, i ? " with --sweep %s" : "%s", setup->sweeps.items[i]);
    }
    if (cases->count == before) {
        refuse_sweep(texts->str);
    }
}

/* Threads cross any other sweep by making each count a contender. Weak scaling has its own, so
 * beside that they are a sweep apart. */
void plan_add_sweeps(plan *cases, bench_setup *setup) {
    const number_list problems = chosen_problems(&setup->chosen);
    for (size_t i = 0; setup->mode == MODE_FULL && i < problems.count; i++) {
        add_full_sweeps(cases, &setup->chosen, problems.items[i]);
    }
    g_autoptr(GArray) crossed = g_array_new(false, false, sizeof(sweep_rule));
    sweep_rule threads = {0};
    for (size_t i = 0; i < setup->sweeps.count; i++) {
        const sweep_rule rule = rule_for(setup->sweeps.items[i], setup);
        if (rule.kind != SWEEP_THREADS) {
            add_crossing(crossed, rule);
            continue;
        }
        const number_list counts = strchr(setup->sweeps.items[i], '=') ? parse_threads(rule.values)
                                                                       : setup->chosen.threads;
        setup->chosen.threads = with_doublings(&counts);
        threads = rule;
        threads.values = "1";
    }
    if (threads.kind &&
        (crossed->len == 0 || g_array_index(crossed, sweep_rule, 0).kind == SWEEP_WEAK)) {
        add_chosen(cases, setup, &threads, 1);
    }
    if (crossed->len > 0) {
        add_chosen(cases, setup, (void *)crossed->data, crossed->len);
    }
}
