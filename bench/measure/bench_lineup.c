/* Where a run's time goes. Every variant meets every case of the main tables; the economies are in
 * the oracle's time limit, the rounds, the sweeps and the whole processes. */
#include "bench/measure/bench_lineup.h"

#include "bench/base/programs.h"
#include "bench/base/user_text.h"
#include "bench/measure/plan_sweeps.h"
#include "bench/measure/reference.h"

#include <stdlib.h>
#include <string.h>

static const double usual_limit = 2;
static const double oracle_limits[] = {[MODE_BENCH] = 1, [MODE_QUICK] = 0.1, [MODE_FULL] = 0.2};
static const double hung_limit = 0.25;
enum { USUAL_ROUNDS = 5, FEW_ROUNDS = 3, TIMEOUTS_OF_A_HANG = 3, QUICK_PROCESS_STEP = 8 };
enum { MANY_FILES = 50 }; /* a mean over more is steady without as many rounds */

static bool is_oracle(const roster_entry *entry) {
    return strcmp(entry->variant->name, ORACLE_VARIANT) == 0;
}

/* ---- Kernels ---- */

typedef struct history {
    size_t timeouts, others;
} history;

static bool same_series(const result_case *first, const result_case *second) {
    return first->problem == second->problem && first->sweep == second->sweep &&
           (first->sweep != SWEEP_SIZE || (first->connectivity == second->connectivity &&
                                           strcmp(first->input, second->input) == 0));
}

/* How a contender has fared on this problem and sweep since it last gave an answer in time. */
static history recent_history(const results *all, const contender *who, const result_case *facts) {
    history past = {0};
    for (size_t i = all->measurement_count; i-- > 0 && past.others == 0;) {
        const measurement *measured = &all->measurements[i];
        const contender *other = &all->contenders[measured->contender_index];
        if (other->kind == who->kind && other->threads == who->threads &&
            strcmp(other->name, who->name) == 0 &&
            same_series(&all->cases[measured->case_index], facts)) {
            *(measured->status == RESULT_TIMEOUT ? &past.timeouts : &past.others) += 1;
        }
    }
    return past;
}

static bool joins_sweep(const bench_setup *setup, const roster_entry *entry, sweep_kind sweep) {
    switch (sweep) {
    case SWEEP_NONE:
    case SWEEP_SIZE:
    case SWEEP_STRIP:
        return true;
    case SWEEP_THREADS:
        return entry->variant->traits & FB_USES_THREADS;
    case SWEEP_SCALING:
        return entry->variant == fb_variant_default();
    default:
        return !is_oracle(entry) ||
               (setup->mode != MODE_FULL && holds_text(&setup->chosen.variants, ORACLE_VARIANT));
    }
}

/* `list` has room for twice MOST_LISTED. */
static size_t thread_counts(const selection *chosen, sweep_kind sweep, uint32_t *list) {
    size_t count = 0;
    for (uint32_t threads = 1; threads <= most_threads(chosen); threads++) {
        bool listed = holds_number(chosen->threads, chosen->thread_count, threads);
        bool doubling = (threads & (threads - 1)) == 0;
        if (sweep == SWEEP_SCALING ? threads == most_threads(chosen)
                                   : listed || (sweep == SWEEP_THREADS && doubling)) {
            list[count++] = threads;
        }
    }
    return count;
}

/* A plug-in that has done nothing but time out is not waited for at full length again. */
static double usual_limit_of(const bench_setup *setup, const roster_entry *entry,
                             const result_case *facts, history past) {
    if (is_oracle(entry)) {
        return oracle_limits[facts->sweep == SWEEP_SIZE ? MODE_BENCH : setup->mode];
    }
    bool hangs = entry->loaded && past.others == 0 && past.timeouts >= TIMEOUTS_OF_A_HANG;
    return hangs ? hung_limit : usual_limit;
}

static void add_variant(lineup *list, const bench_setup *setup, entrant model,
                        const planned_case *planned, const results *all) {
    const selection *chosen = &setup->chosen;
    const result_case *facts = &planned->facts;
    uint32_t threads[2 * MOST_LISTED];
    model.setting = takes_setting(model.entry, planned->setting) ? planned->setting : NULL;
    model.most_rounds = is_oracle(model.entry) && chosen->rounds == 0 ? FEW_ROUNDS : 0;
    lineup forms = {0};
    add_kernels(&forms, chosen, model, threads, thread_counts(chosen, facts->sweep, threads));
    for (size_t i = 0; i < forms.count; i++) {
        entrant *form = &forms.entrants[i];
        history past = recent_history(all, &form->who, facts);
        form->limit_seconds =
            time_limit_for(chosen, facts, usual_limit_of(setup, model.entry, facts, past));
        if (facts->sweep != SWEEP_SIZE || past.timeouts == 0) {
            lineup_add(list, *form);
        }
    }
    lineup_free(&forms);
}

/* The default variant again, for figures that stand beside the ranking. */
static void add_companions(lineup *list, const bench_setup *setup, entrant model,
                           const result_case *facts) {
    static const uint32_t projected_cores[] = {16, 64};
    const selection *chosen = &setup->chosen;
    model.isa = (fb_isa)chosen->isas[0];
    model.limit_seconds = time_limit_for(chosen, facts, usual_limit);
    for (size_t i = 0; facts->sweep == SWEEP_THREADS && i < COUNT_OF(projected_cores); i++) {
        model.who = kernel_contender(ROLE_PROJECTION, PROJECTION_NAME, projected_cores[i]);
        lineup_add(list, model);
    }
    for (size_t i = 0; setup->statistics && !facts->sweep && i < chosen->thread_count; i++) {
        model.statistics = false;
        model.who = kernel_contender(ROLE_LABELS_ALONE, LABELS_ALONE_NAME, chosen->threads[i]);
        lineup_add(list, model);
    }
}

static void add_all_kernels(lineup *list, const bench_setup *setup, const planned_case *planned,
                            const results *all) {
    const selection *chosen = &setup->chosen;
    const result_case *facts = &planned->facts;
    entrant model = {
        .floodbench = setup->floodbench, .warm = setup->warm, .statistics = setup->statistics};
    for (size_t i = 0; i < setup->variants.count; i++) {
        model.entry = &setup->variants.entries[i];
        if (joins_sweep(setup, model.entry, facts->sweep)) {
            add_variant(list, setup, model, planned, all);
        }
    }
    model.entry = roster_lookup(&setup->variants, fb_variant_default()->name);
    if (model.entry) {
        add_companions(list, setup, model, facts);
    }
    if (list->count > 0 && facts->sweep != SWEEP_THREADS) {
        lineup_add(list, (entrant){.who = kernel_contender(ROLE_FLOOR, FLOOR_NAME, 1),
                                   .isa = (fb_isa)chosen->isas[0],
                                   .tried = true, /* it has no answer or memory to look at */
                                   .warm = setup->warm,
                                   .most_rounds = chosen->rounds ? 0 : FEW_ROUNDS,
                                   .limit_seconds = time_limit_for(chosen, facts, usual_limit)});
    }
}

/* ---- Whole processes ---- */

static void add_word(char **command, const char *option, const char *word) {
    char *quoted = shell_quote(word);
    char *longer = format_text("%s %s%s", *command, option, quoted);
    free(*command);
    free(quoted);
    *command = longer;
}

static entrant solve_process(const bench_setup *setup, const entrant *kernel,
                             const result_case *facts) {
    char *path = setup->floodbench ? copy_text(setup->floodbench) : floodbench_path();
    char *quoted = shell_quote(path);
    entrant process = {.who = kernel->who,
                       .limit_seconds = time_limit_for(&setup->chosen, facts, usual_limit),
                       .command = format_text("%s solve %s --threads %u --isa %s%s", quoted,
                                              fb_descriptor(facts->problem)->info->name,
                                              kernel->who.threads, fb_isa_name(kernel->isa),
                                              facts->connectivity == 8 ? " --connectivity 8" : "")};
    process.who.kind = TIMING_PROCESS;
    add_word(&process.command, "--variant=", kernel->entry->variant->name);
    if (kernel->who.role == ROLE_PLUGIN) {
        add_word(&process.command, "--plugin=", kernel->entry->module);
    }
    free(quoted);
    free(path);
    return process;
}

static void add_contest_program(lineup *list, const selection *chosen, const result_case *facts) {
    const fb_problem_info *problem = fb_descriptor(facts->problem)->info;
    char *name = format_text("contest-%s", problem->name), *path = find_helper(name);
    /* As a contestant's would, it holds no more than the judge's largest input. */
    if (path && facts->rows <= problem->judge_side && facts->cols <= problem->judge_side) {
        lineup_add(list, (entrant){.who = {.kind = TIMING_PROCESS,
                                           .role = ROLE_CONTEST,
                                           .name = CONTEST_NAME,
                                           .threads = 1},
                                   .limit_seconds = time_limit_for(chosen, facts, usual_limit),
                                   .command = shell_quote(path)});
    }
    free(path);
    free(name);
}

/* Files, and patterns at the size that claims are made at. */
static bool is_headline(const result_case *facts) {
    uint32_t side = fb_descriptor(facts->problem)->benchmark_side;
    return facts->from_file || (facts->rows == side && facts->cols == side);
}

static bool is_one_of_many_files(const plan *cases, size_t index) {
    return cases->cases[index].file && cases->inputs.count > MANY_FILES;
}

/* A program reads the case as text, which has no room for the values of wide cells or of an image.
 */
static bool times_processes(const bench_setup *setup, const plan *cases, size_t index) {
    const result_case *facts = &cases->cases[index].facts;
    if (setup->kernels_only || facts->sweep != SWEEP_NONE || is_one_of_many_files(cases, index) ||
        facts->shape.cell_bytes > 1 || (facts->from_file && facts->many_valued)) {
        return false;
    }
    if (setup->mode == MODE_QUICK) {
        return index % QUICK_PROCESS_STEP == 0 || setup->chosen.patterns.count > 0 ||
               facts->from_file;
    }
    return setup->mode == MODE_BENCH ||
           (fb_descriptor(facts->problem)->info->judge_number && is_headline(facts));
}

/* The variants that were named, or else the default one, the plug-ins and the reference. That last
 * one reads and writes just as the others do, so a ratio to it is the algorithms' alone. */
static bool runs_as_process(const selection *chosen, const entrant *kernel, fb_problem problem) {
    const fb_variant *variant = kernel->entry ? kernel->entry->variant : NULL;
    uint32_t threads = kernel->who.threads;
    return variant && fb_variant_method(variant, problem) &&
           (threads == 1 || threads == most_threads(chosen)) &&
           (chosen->variants.count > 0 || variant == fb_variant_default() ||
            kernel->who.role == ROLE_PLUGIN || strcmp(variant->name, REFERENCE_VARIANT) == 0);
}

static void add_processes(lineup *list, const bench_setup *setup, const result_case *facts) {
    size_t kernels = list->count;
    for (size_t i = 0; i < kernels; i++) {
        if (runs_as_process(&setup->chosen, &list->entrants[i], facts->problem)) {
            lineup_add(list, solve_process(setup, &list->entrants[i], facts));
        }
    }
    if (list->count > kernels) {
        add_contest_program(list, &setup->chosen, facts);
    }
}

lineup bench_lineup(const bench_setup *setup, const plan *cases, size_t index, const results *all) {
    lineup list = {0};
    add_all_kernels(&list, setup, &cases->cases[index], all);
    if (times_processes(setup, cases, index)) {
        add_processes(&list, setup, &cases->cases[index].facts);
    }
    return list;
}

unsigned bench_rounds(const bench_setup *setup, const plan *cases, size_t index) {
    const result_case *facts = &cases->cases[index].facts;
    bool makes_claims = facts->sweep == SWEEP_THREADS || (!facts->sweep && is_headline(facts));
    bool few = setup->mode == MODE_QUICK || (setup->mode == MODE_FULL && !makes_claims) ||
               is_one_of_many_files(cases, index);
    return setup->chosen.rounds ? setup->chosen.rounds : few ? FEW_ROUNDS : USUAL_ROUNDS;
}
