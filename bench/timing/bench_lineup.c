/* Where a run's time goes. Every variant meets every case of the main tables; the economies are in
 * the oracle's time limit, the sweeps and the whole processes. */
#include "bench/timing/bench_lineup.h"

#include "bench/support/programs.h"

#include <stdlib.h>
#include <string.h>

static const double usual_limit = 2;
static const double oracle_limits[] = {[MODE_BENCH] = 1, [MODE_QUICK] = 0.1, [MODE_FULL] = 0.3};
static const double hung_limit = 0.25;
enum { USUAL_ROUNDS = 5, FEW_ROUNDS = 3, TIMEOUTS_OF_A_HANG = 3, QUICK_PROCESS_STEP = 8 };

static bool is_oracle(const roster_entry *entry) {
    return strcmp(entry->variant->name, ORACLE_VARIANT) == 0;
}

typedef struct history {
    size_t timeouts, others;
} history;

/* How a variant has fared on the cases of this problem and sweep. */
static history history_of(const results *all, const char *name, const result_case *facts) {
    history past = {0};
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        const result_case *other = &all->cases[measured->case_index];
        if (other->problem == facts->problem && other->sweep == facts->sweep &&
            strcmp(all->contenders[measured->contender_index].name, name) == 0) {
            *(measured->status == RESULT_TIMEOUT ? &past.timeouts : &past.others) += 1;
        }
    }
    return past;
}

static bool joins_sweep(const roster_entry *entry, sweep_kind sweep, history past) {
    switch (sweep) {
    case SWEEP_SIZE:
        return past.timeouts == 0;
    case SWEEP_DENSITY:
    case SWEEP_GRAIN:
        return !is_oracle(entry);
    case SWEEP_THREADS:
        return entry->variant->traits & FB_USES_THREADS;
    case SWEEP_SCALING:
        return entry->variant == fb_variant_default();
    default:
        return true;
    }
}

static uint32_t most_threads(const selection *chosen) {
    uint32_t most = 1;
    for (size_t i = 0; i < chosen->thread_count; i++) {
        most = chosen->threads[i] > most ? chosen->threads[i] : most;
    }
    return most;
}

static size_t thread_counts(const selection *chosen, sweep_kind sweep, uint32_t *counts) {
    if (sweep == SWEEP_NONE) {
        memcpy(counts, chosen->threads, sizeof chosen->threads);
        return chosen->thread_count;
    }
    size_t count = 0;
    for (uint32_t threads = 1; sweep == SWEEP_THREADS && threads < most_threads(chosen);
         threads *= 2) {
        counts[count++] = threads;
    }
    counts[count++] = most_threads(chosen);
    return count;
}

/* A plug-in that has done nothing but time out is not waited for at full length again. */
static double usual_limit_of(const bench_setup *setup, const roster_entry *entry,
                             const result_case *facts, history past) {
    if (is_oracle(entry)) {
        return oracle_limits[facts->sweep == SWEEP_SIZE ? MODE_BENCH : setup->mode];
    }
    bool hangs = entry->module && past.others == 0 && past.timeouts >= TIMEOUTS_OF_A_HANG;
    return hangs ? hung_limit : usual_limit;
}

static void add_all_kernels(lineup *list, const bench_setup *setup, const result_case *facts,
                            const results *all) {
    const selection *chosen = &setup->chosen;
    uint32_t threads[MOST_LISTED];
    size_t thread_count = thread_counts(chosen, facts->sweep, threads);
    for (size_t i = 0; i < setup->variants.count; i++) {
        const roster_entry *entry = &setup->variants.entries[i];
        history past = history_of(all, entry->variant->name, facts);
        entrant model = {.limit_seconds = time_limit_for(chosen, facts,
                                                         usual_limit_of(setup, entry, facts, past)),
                         .most_rounds = is_oracle(entry) && chosen->rounds == 0 ? FEW_ROUNDS : 0,
                         .floodbench = setup->floodbench,
                         .isa = chosen->isa};
        if (joins_sweep(entry, facts->sweep, past)) {
            add_kernels(list, entry, model, threads, thread_count);
        }
    }
    if (list->count > 0 && facts->sweep != SWEEP_THREADS) {
        lineup_add(list, (entrant){.who = {TIMING_KERNEL, ROLE_FLOOR, FLOOR_NAME, 1},
                                   .most_rounds = chosen->rounds ? 0 : FEW_ROUNDS,
                                   .limit_seconds = time_limit_for(chosen, facts, usual_limit)});
    }
}

static void add_word(char **command, const char *option, const char *word) {
    char *quoted = shell_quote(word);
    char *longer = format_text("%s %s%s", *command, option, quoted);
    free(*command);
    free(quoted);
    *command = longer;
}

static entrant solve_process(const bench_setup *setup, const roster_entry *entry,
                             const result_case *facts) {
    const selection *chosen = &setup->chosen;
    const fb_variant *variant = entry->variant;
    uint32_t threads = variant->traits & FB_USES_THREADS ? most_threads(chosen) : 1;
    char *path = setup->floodbench ? copy_text(setup->floodbench) : floodbench_path();
    char *quoted = shell_quote(path);
    char *command = format_text(
        "%s solve %s --threads %u --isa %s%s", quoted, fb_problem_describe(facts->problem)->name,
        threads, fb_isa_name(chosen->isa), facts->connectivity == 8 ? " --connectivity 8" : "");
    add_word(&command, "--variant=", variant->name);
    if (role_of(entry) == ROLE_PLUGIN) {
        add_word(&command, "--plugin=", entry->module);
    }
    free(quoted);
    free(path);
    return (entrant){.who = {TIMING_PROCESS, role_of(entry), (char *)variant->name, threads},
                     .limit_seconds = time_limit_for(chosen, facts, usual_limit),
                     .command = command};
}

static void add_contest_program(lineup *list, const selection *chosen, const result_case *facts) {
    const fb_problem_info *problem = fb_problem_describe(facts->problem);
    char *name = format_text("contest-%s", problem->name), *path = find_helper(name);
    /* As a contestant's would, it holds no more than the judge's largest input. */
    if (path && facts->rows <= problem->judge_side && facts->cols <= problem->judge_side) {
        lineup_add(list, (entrant){.who = {TIMING_PROCESS, ROLE_CONTEST, CONTEST_NAME, 1},
                                   .limit_seconds = time_limit_for(chosen, facts, usual_limit),
                                   .command = shell_quote(path)});
    }
    free(path);
    free(name);
}

/* Files, and patterns at the size that claims are made at: the judge's, or 1000x1000 for label. */
static bool is_headline(const result_case *facts) {
    const fb_problem_info *problem = fb_problem_describe(facts->problem);
    uint32_t side = problem->judge_number ? problem->judge_side : 1000;
    return facts->from_file || (facts->rows == side && facts->cols == side);
}

static bool times_processes(const bench_setup *setup, const result_case *facts, size_t index) {
    if (setup->kernels_only || facts->sweep != SWEEP_NONE) {
        return false;
    }
    if (setup->mode == MODE_QUICK) {
        return index % QUICK_PROCESS_STEP == 0 || setup->chosen.patterns.count > 0 ||
               facts->from_file;
    }
    return setup->mode == MODE_BENCH || (facts->problem != FB_LABEL && is_headline(facts));
}

/* The variants that were named, or else the default one and the plug-ins. */
static void add_processes(lineup *list, const bench_setup *setup, const result_case *facts) {
    size_t before = list->count;
    for (size_t i = 0; i < setup->variants.count; i++) {
        const roster_entry *entry = &setup->variants.entries[i];
        if (fb_variant_method(entry->variant, facts->problem) &&
            (setup->chosen.variants.count > 0 || entry->variant == fb_variant_default() ||
             role_of(entry) == ROLE_PLUGIN)) {
            lineup_add(list, solve_process(setup, entry, facts));
        }
    }
    if (list->count > before) {
        add_contest_program(list, &setup->chosen, facts);
    }
}

lineup bench_lineup(const bench_setup *setup, const plan *cases, size_t index, const results *all) {
    const result_case *facts = &cases->cases[index].facts;
    lineup list = {0};
    add_all_kernels(&list, setup, facts, all);
    if (times_processes(setup, facts, index)) {
        add_processes(&list, setup, facts);
    }
    return list;
}

unsigned bench_rounds(const bench_setup *setup, const result_case *facts) {
    bool sketch =
        facts->sweep == SWEEP_SIZE || facts->sweep == SWEEP_DENSITY || facts->sweep == SWEEP_GRAIN;
    bool second_size =
        setup->mode == MODE_FULL && facts->sweep == SWEEP_NONE && !is_headline(facts);
    bool few = setup->mode == MODE_QUICK || sketch || second_size;
    return setup->chosen.rounds ? setup->chosen.rounds : few ? FEW_ROUNDS : USUAL_ROUNDS;
}
