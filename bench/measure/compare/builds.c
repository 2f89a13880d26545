/* Comparing two builds: a duel for each contender on each case, in two passes over the cases. */
#include "bench/measure/compare/duel.h"

#include "bench/base/diagnostics.h"
#include "bench/measure/counters/counters.h"

#include <stdlib.h>
#include <string.h>

enum { SCREENING_PAIRS = 6, QUICK_SCREENING_PAIRS = 4 };

typedef struct comparison {
    plan cases;
    duel *duels; /* by case; each has the change of the same index */
    change_list list;
    gate rule;
    int exit_status;
} comparison;

static bool is_compared(const bench_setup *setup, const contender *who) {
    return who->role != ROLE_FLOOR && who->role != ROLE_CONTEST &&
           (setup->chosen.variants.count > 0 || strcmp(who->name, ORACLE_VARIANT) != 0);
}

static void add_duels(comparison *match, const bench_setup setups[SIDES], size_t index) {
    lineup lineups[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        lineups[side] = bench_lineup(&setups[side], &match->cases, index, &(results){0});
    }
    for (size_t i = 0; i < lineups[BEFORE].count; i++) {
        if (!is_compared(&setups[BEFORE], &lineups[BEFORE].entrants[i].who)) {
            continue;
        }
        duel added = {.case_index = index};
        for (size_t side = 0; side < SIDES; side++) {
            added.sides[side] = lineups[side].entrants[i];
            added.sides[side].counters = is_counted(match->rule) ? &simulated_counters : NULL;
            lineups[side].entrants[i].command = NULL;
        }
        match->duels = reallocate(match->duels, match->list.count + 1, sizeof added);
        match->duels[match->list.count] = added;
        add_change(&match->list, &match->cases.cases[index].facts, &added.sides[BEFORE].who);
    }
    lineup_free(&lineups[BEFORE]);
    lineup_free(&lineups[AFTER]);
}

/* A variant that one build lacks would look like a crash of its `solve`. */
static bool kernel_unmatched(const comparison *match, size_t index) {
    const duel *own = &match->duels[index];
    for (size_t i = index; i-- > 0 && match->duels[i].case_index == own->case_index;) {
        if (match->list.changes[i].kind == CHANGE_UNMATCHED &&
            strcmp(match->duels[i].sides[BEFORE].who.name, own->sides[BEFORE].who.name) == 0) {
            return true;
        }
    }
    return false;
}

typedef void (*duel_step)(duel *pair, prepared_case *current, gate rule, size_t setting,
                          change *entry);

/* Takes the step for each duel that is not settled, preparing each case once. */
static void run_pass(comparison *match, duel_step step, size_t setting) {
    prepared_case current = {0};
    size_t prepared = NO_INDEX;
    bool usable = false;
    progress bar = progress_start();
    for (size_t i = 0; i < match->list.count && !interrupted(); i++) {
        duel *pair = &match->duels[i];
        change *entry = &match->list.changes[i];
        if (pair->settled) {
            continue;
        }
        progress_update(&bar, (double)i / (double)match->list.count, entry->case_title);
        if (pair->case_index != prepared) {
            prepared_case_free(&current);
            prepared = pair->case_index;
            usable =
                prepare_or_skip(&match->cases.cases[prepared], true, &current, &match->exit_status);
        }
        change outcome = *entry;
        if (usable && !kernel_unmatched(match, i)) {
            step(pair, &current, match->rule, setting, &outcome);
        } else {
            outcome.kind = CHANGE_UNMATCHED;
            pair->settled = true;
        }
        if (!interrupted()) {
            *entry = outcome;
            explain_failure(entry, &pair->tallies[BEFORE], &pair->tallies[AFTER]);
            match->exit_status = machine_failed(pair) ? EXIT_MACHINE : match->exit_status;
        }
    }
    prepared_case_free(&current);
    progress_clear(&bar);
}

static void prepare_to_count(selection *chosen) {
    char *obstacle = simulated_counters.obstacle();
    if (obstacle) {
        die(EXIT_MACHINE, "compare: %s", obstacle);
    }
    keep_to_countable_isas(&simulated_counters, chosen->isas, &chosen->isa_count);
    if (chosen->thread_count == 0) {
        chosen->threads[chosen->thread_count++] = 1;
    }
}

static size_t screening_pairs(const bench_setup *setup, gate rule) {
    return is_counted(rule)            ? 1
           : setup->chosen.rounds      ? setup->chosen.rounds
           : setup->mode == MODE_QUICK ? QUICK_SCREENING_PAIRS
                                       : SCREENING_PAIRS;
}

change_list compare_builds(const char *before, const char *after, bench_setup *setup, gate rule,
                           int *exit_status) {
    if (is_counted(rule)) {
        prepare_to_count(&setup->chosen);
    }
    setup->variants = choose_variants(&setup->chosen, false);
    comparison match = {.cases = plan_cases(&setup->chosen, false), .rule = rule};
    if (!setup->kernels_only) {
        require_hyperfine();
    }
    catch_interrupts();
    bench_setup setups[SIDES] = {*setup, *setup};
    setups[BEFORE].floodbench = before;
    setups[AFTER].floodbench = after;
    settle_terms(setups, is_counted(rule));
    for (size_t i = 0; i < match.cases.count; i++) {
        add_duels(&match, setups, i);
    }
    run_pass(&match, screen_duel, screening_pairs(setup, rule));
    size_t suspects = 0;
    for (size_t i = 0; i < match.list.count; i++) {
        suspects += !match.duels[i].settled;
    }
    run_pass(&match, confirm_duel, suspects);

    *exit_status = match.exit_status;
    for (size_t i = 0; i < match.list.count; i++) {
        duel_free(&match.duels[i]);
    }
    free(match.duels);
    plan_free(&match.cases);
    roster_free(&setup->variants);
    return match.list;
}
