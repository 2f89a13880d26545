/* Comparing two builds or two plug-ins: settling the terms on which they meet, and then a duel for
 * each contender on each case, in two passes over the cases. */
#include "bench/measure/run.h"

#include "bench/base/diagnostics.h"
#include "bench/base/progress.h"

enum { SCREENING_PAIRS = 6, QUICK_SCREENING_PAIRS = 4, ANSWER_SECONDS = 30 };

typedef struct comparison {
    plan cases;
    GArray *duels; /* by case; each has the change of the same index */
    change_list list;
    int exit_status;
} comparison;

/* ---- The terms ---- */

/* Whether a build exits with 0. Gives the first line of its output, or else why it failed. */
static bool ask(const char *const *argv, char **line) {
    child_result child = child_run(&(child_request){
        .argv = (char *const *)argv, .time_limit = ANSWER_SECONDS, .output_limit = 1 << 20});
    exit_if_interrupted();
    bool agreed = child.outcome == CHILD_EXITED && child.code == 0;
    const sample failure = failed_sample(&child, ANSWER_SECONDS);
    *line = agreed ? g_strndup(child.output, strcspn(child.output, "\n"))
                   : g_strdup(*failure.message ? failure.message : failure.detail);
    child_result_free(&child);
    return agreed;
}

static void introduce(change_list *list, const char *side, const char *path) {
    g_autofree char *line = NULL;
    bool agreed = ask((const char *[]){path, "bench", WORKER_PROTOCOL, NULL}, &line);
    if (!agreed || !g_str_has_prefix(line, WORKER_PROTOCOL " ")) {
        die(EXIT_USAGE, "compare: %s is not a floodbench of version 1.1 or later with bench: %s",
            path, agreed ? "it gives another answer" : line);
    }
    add_change_note(list, "%s: %s (%s)", side, path, line + sizeof WORKER_PROTOCOL);
}

static bool knows_isa(const char *path, fb_isa isa) {
    g_autofree char *line = NULL;
    return ask((const char *[]){path, "solve", "--isa", fb_isa_name(isa), "--help", NULL}, &line);
}

/* Unless sets were named, a build runs its own best one, as it does for its users. */
static void settle_isas(bench_setup *side) {
    for (size_t i = 0; i < side->chosen.isas.count; i++) {
        fb_isa isa = side->chosen.isas.items[i];
        if (isa == FB_ISA_BEST) {
            isa = FB_ISA_COUNT - 1;
            while (isa > FB_ISA_PORTABLE &&
                   !(fb_isa_available(isa) && knows_isa(side->floodbench, isa))) {
                isa--;
            }
            side->chosen.isas.items[i] = isa;
        } else if (!knows_isa(side->floodbench, isa)) {
            die(EXIT_USAGE, "compare: %s lacks the instruction set %s", side->floodbench,
                fb_isa_name(isa));
        }
    }
}

/* Otherwise a plug-in that is too new for the old build would pass for a crash that was fixed. */
static void require_plugin(const char *path, const char *spec) {
    g_autofree char *line = NULL;
    if (!ask((const char *[]){path, "list", "variants", "--plugin", spec, NULL}, &line)) {
        die(EXIT_USAGE, "compare: %s cannot load the plug-in %s: %s", path, spec, line);
    }
}

static void note_method(change_list *list, const bench_setup *setup) {
    bool one_set = setup->chosen.isas.count == 1;
    if (is_counted(list->rule)) {
        add_change_note(list, "Instructions in one call, by callgrind's simulation%s%s.",
                        one_set ? " of " : "",
                        one_set ? fb_isa_name(setup->chosen.isas.items[0]) : "");
    } else {
        add_change_note(list, "Kernels are timed by %s calls.",
                        setup->warm ? METHOD_WARM : METHOD_FIRST);
    }
}

static void settle_terms(change_list *list, bench_setup sides[SIDES]) {
    for (size_t side = 0; side < SIDES; side++) {
        introduce(list, side == BEFORE ? "old" : "new", sides[side].floodbench);
        settle_isas(&sides[side]);
    }
    for (size_t i = 0; i < sides[BEFORE].chosen.plugins.count; i++) {
        require_plugin(sides[BEFORE].floodbench, sides[BEFORE].chosen.plugins.items[i]);
    }
    note_method(list, &sides[AFTER]);
    const char *before = fb_isa_name(sides[BEFORE].chosen.isas.items[0]);
    const char *after = fb_isa_name(sides[AFTER].chosen.isas.items[0]);
    if (strcmp(before, after) != 0) {
        add_change_note(
            list, "Each uses its best instruction set: %s, then %s. --isa names one for both.",
            before, after);
    }
}

/* ---- The duels ---- */

static bool is_compared(const bench_setup *setup, const contender *who) {
    return who->role != ROLE_FLOOR && who->role != ROLE_CONTEST &&
           (setup->chosen.variants.count > 0 || strcmp(who->name, ORACLE_VARIANT) != 0);
}

static void add_duels(comparison *match, const bench_setup sides[SIDES], size_t index) {
    g_autoptr(GArray) before = samplers_for(&sides[BEFORE], &match->cases, index, &(results){0});
    g_autoptr(GArray) after = samplers_for(&sides[AFTER], &match->cases, index, &(results){0});
    for (size_t i = 0; i < before->len; i++) {
        duel added = {.case_index = index,
                      {g_array_index(before, sampler, i), g_array_index(after, sampler, i)}};
        if (is_compared(&sides[BEFORE], &added.sides[BEFORE].who)) {
            added.sides[BEFORE].counters = added.sides[AFTER].counters = sides[AFTER].counters;
            g_array_append_val(match->duels, added);
            add_change(&match->list, &match->cases.cases[index].facts, &added.sides[BEFORE].who);
        }
    }
}

/* The setup's contender stands for both plug-ins. One without threads runs on one throughout. */
static void add_plugin_duels(comparison *match, const bench_setup *setup,
                             const contender plugins[SIDES], size_t index) {
    const result_case *facts = &match->cases.cases[index].facts;
    g_autoptr(GArray) forms = samplers_for(setup, &match->cases, index, &(results){0});
    bool solved = fb_variant_method(plugins[BEFORE].variant, facts->problem) ||
                  fb_variant_method(plugins[AFTER].variant, facts->problem);
    for (size_t i = 0; solved && i < forms->len; i++) {
        const sampler *form = &g_array_index(forms, sampler, i);
        duel added = {.case_index = index, {*form, *form}};
        for (size_t side = 0; side < SIDES; side++) {
            contender *who = &added.sides[side].who;
            who->variant = plugins[side].variant;
            who->module = plugins[side].module;
            who->threads = who->variant->traits & FB_USES_THREADS ? who->threads : 1;
            added.sides[side].counters = setup->counters;
        }
        if (form->who.role == ROLE_PLUGIN) {
            g_array_append_val(match->duels, added);
            add_change(&match->list, facts, &form->who);
        }
    }
}

/* A variant that one build lacks would look like a crash of its `solve`. */
static bool kernel_unmatched(const comparison *match, size_t index) {
    const duel *duels = (void *)match->duels->data, *own = &duels[index];
    for (size_t i = index; i-- > 0 && duels[i].case_index == own->case_index;) {
        if (own->sides[BEFORE].who.kind == TIMING_PROCESS &&
            match->list.changes[i].kind == CHANGE_UNMATCHED &&
            strcmp(duels[i].sides[BEFORE].who.name, own->sides[BEFORE].who.name) == 0) {
            return true;
        }
    }
    return false;
}

typedef void duel_step(duel *pair, prepared_case *current, gate rule, size_t setting,
                       change *entry);

/* Takes the step for each open duel, preparing each case once. Returns how many stay open. */
static size_t run_pass(comparison *match, duel_step *step, size_t setting) {
    prepared_case current = {0};
    size_t prepared = NO_INDEX, open = 0;
    bool usable = false;
    progress bar = progress_start();
    for (size_t i = 0; i < match->list.count && !interrupted(); i++) {
        duel *pair = &g_array_index(match->duels, duel, i);
        change *entry = &match->list.changes[i], outcome = *entry;
        if (pair->settled) {
            continue;
        }
        progress_update(&bar, (double)i / (double)match->list.count, entry->case_title);
        if (pair->case_index != prepared) {
            prepared_case_free(&current);
            prepared = pair->case_index;
            usable =
                prepare_case(&match->cases, prepared, true, &current, NULL, &match->exit_status);
        }
        if (usable && !kernel_unmatched(match, i)) {
            step(pair, &current, match->list.rule, setting, &outcome);
        } else {
            outcome.kind = CHANGE_UNMATCHED;
            pair->settled = true;
        }
        if (!interrupted()) {
            *entry = outcome;
            explain_failure(entry, &pair->sides[BEFORE].measured, &pair->sides[AFTER].measured);
            match->exit_status = machine_failed(pair) ? EXIT_MACHINE : match->exit_status;
        }
        open += !pair->settled;
    }
    prepared_case_free(&current);
    progress_clear(&bar);
    return open;
}

static void prepare_to_count(bench_setup *setup) {
    selection *chosen = &setup->chosen;
    char *obstacle = counting_obstacle(&simulated_counters);
    if (obstacle) {
        die(EXIT_MACHINE, "compare: %s", obstacle);
    }
    setup->counters = &simulated_counters;
    keep_to_countable_isas(setup->counters, chosen->isas.items, &chosen->isas.count);
    if (chosen->threads.count == 0) {
        number_list_add(&chosen->threads, 1);
    }
}

static comparison start_comparison(bench_setup *setup, gate rule) {
    comparison match = {.cases = make_plan(setup),
                        .duels = g_array_new(false, false, sizeof(duel)),
                        .list.rule = rule};
    if (!setup->kernels_only) {
        require_hyperfine();
    }
    catch_interrupts();
    return match;
}

static change_list fight_duels(comparison *match, const bench_setup *setup, int *exit_status) {
    size_t pairs = is_counted(match->list.rule) ? 1
                   : setup->rounds              ? setup->rounds
                   : setup->mode == MODE_QUICK  ? QUICK_SCREENING_PAIRS
                                                : SCREENING_PAIRS;
    size_t suspects = run_pass(match, screen_duel, pairs);
    run_pass(match, confirm_duel, suspects);
    for (size_t i = 0; i < match->duels->len; i++) {
        g_free(g_array_index(match->duels, duel, i).sides[BEFORE].measured.samples);
        g_free(g_array_index(match->duels, duel, i).sides[AFTER].measured.samples);
    }
    g_array_unref(match->duels);
    plan_free(&match->cases);
    *exit_status = match->exit_status;
    return match->list;
}

change_list compare_builds(const char *before, const char *after, bench_setup *setup, gate rule,
                           int *exit_status) {
    if (is_counted(rule)) {
        prepare_to_count(setup);
    }
    choose_variants(setup, BUILT_IN_VARIANTS);
    comparison match = start_comparison(setup, rule);
    bench_setup sides[SIDES] = {*setup, *setup};
    sides[BEFORE].floodbench = before;
    sides[AFTER].floodbench = after;
    settle_terms(&match.list, sides);
    for (size_t i = 0; i < match.cases.count; i++) {
        add_duels(&match, sides, i);
    }
    return fight_duels(&match, setup, exit_status);
}

/* Each is loaded alone, as the two mostly have one name. */
static contender load_side(bench_setup *setup, const char *text) {
    text_list_free(&setup->chosen.plugins);
    text_list_add(&setup->chosen.plugins, text);
    contender_list_free(&setup->contenders);
    choose_variants(setup, NO_VARIANTS);
    return setup->contenders.items[0];
}

change_list compare_plugins(const char *before, const char *after, bench_setup *setup, gate rule,
                            int *exit_status) {
    if (is_counted(rule)) {
        prepare_to_count(setup);
    }
    contender plugins[SIDES];
    plugins[BEFORE] = load_side(setup, before);
    plugins[AFTER] = load_side(setup, after);
    const selection *chosen = &setup->chosen;
    if (chosen->has_problem && !fb_variant_method(plugins[BEFORE].variant, chosen->problem)) {
        die(EXIT_USAGE, "compare: %s does not solve %s", before,
            fb_problem_describe(chosen->problem)->name);
    }
    fb_variant either = *plugins[AFTER].variant;
    either.traits |= plugins[BEFORE].variant->traits;
    setup->contenders.items[0].variant = &either;
    setup->kernels_only = true;
    comparison match = start_comparison(setup, rule);
    add_change_note(&match.list, "old: %s", before);
    add_change_note(&match.list, "new: %s", after);
    note_method(&match.list, setup);
    for (size_t i = 0; i < match.cases.count; i++) {
        add_plugin_duels(&match, setup, plugins, i);
    }
    setup->contenders.items[0] = plugins[AFTER];
    return fight_duels(&match, setup, exit_status);
}
