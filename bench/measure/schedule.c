/* Who runs on which case, how often and for how long. Every variant meets every case of the main
 * tables; the economies are in the oracle's time limit, the rounds, the sweeps and the processes.
 */
#include "bench/measure/sample.h"

#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/programs.h"
#include "bench/subjects/languages/program.h"

static const double usual_limit = 2;
static const double oracle_limits[] = {[MODE_BENCH] = 1, [MODE_QUICK] = 0.1, [MODE_FULL] = 0.2};
static const double hung_limit = 0.25;
enum { USUAL_ROUNDS = 5, FEW_ROUNDS = 3, TIMEOUTS_OF_A_HANG = 3, QUICK_PROCESS_STEP = 8 };
enum { MANY_FILES = 50 }; /* a mean over more is steady without as many rounds */

void choose_variants(bench_setup *setup, usual_variants usual) {
    static const char *const taken[] = {FLOOR_NAME, CONTEST_NAME, LABELS_ALONE_NAME,
                                        PROJECTION_NAME, NULL};
    selection *chosen = &setup->chosen;
    if (chosen->threads.count == 0) {
        number_list_add(&chosen->threads, 1);
        number_list_add(&chosen->threads, default_thread_count());
    }
    if (chosen->isas.count == 0) {
        number_list_add(&chosen->isas, FB_ISA_BEST);
    }
    setup->contenders = select_variants(chosen, usual);
    for (size_t i = 0; i < setup->contenders.count; i++) {
        const contender *who = &setup->contenders.items[i];
        if (g_strv_contains(taken, who->name)) {
            die(EXIT_USAGE, "%s: the name '%s' is taken by a row of the tables",
                who->module->spec.file, who->name);
        }
    }
}

void bench_setup_clear(bench_setup *setup) {
    contender_list_free(&setup->contenders);
    text_list_free(&setup->sweeps);
    selection_clear(&setup->chosen);
}

/* One case, as it is being scheduled. */
typedef struct schedule {
    const bench_setup *setup;
    const result_case *facts;
    const char *setting;
    unsigned rounds;
    GArray *samplers;
} schedule;

/* --time-limit if it was given; otherwise `usual` seconds, and more beyond 1500x1500. The result is
 * valid until the next is added. */
static sampler *add_sampler(const schedule *next, contender who, double usual) {
    const bench_setup *setup = next->setup;
    double given = setup->chosen.rules.given.seconds;
    double growth = (double)fb_shape_cells(next->facts->shape) / (1500 * 1500);
    sampler added = {.who = who,
                     .limit_seconds = given > 0 ? given : usual * MAX(1, growth),
                     .rounds = next->rounds,
                     .floodbench = setup->floodbench,
                     .warm = setup->warm,
                     .statistics = setup->statistics};
    g_array_append_val(next->samplers, added);
    return &g_array_index(next->samplers, sampler, next->samplers->len - 1);
}

/* ---- Kernels ---- */

static bool is_oracle(const contender *who) {
    return strcmp(who->variant->name, ORACLE_VARIANT) == 0;
}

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

static bool joins_sweep(const bench_setup *setup, const contender *who, sweep_kind sweep) {
    switch (sweep) {
    case SWEEP_NONE:
    case SWEEP_SIZE:
    case SWEEP_STRIP:
        return true;
    case SWEEP_THREADS:
        return who->variant->traits & FB_USES_THREADS;
    case SWEEP_SCALING:
        return who->variant == fb_variant_default();
    default:
        return !is_oracle(who) ||
               (setup->mode != MODE_FULL && holds_text(&setup->chosen.variants, ORACLE_VARIANT));
    }
}

/* In rising order. */
static number_list thread_counts(const number_list *chosen, sweep_kind sweep) {
    number_list counts = {0};
    for (uint32_t threads = 1, most = number_list_largest(chosen); threads <= most; threads++) {
        bool doubling = sweep == SWEEP_THREADS && (threads & (threads - 1)) == 0;
        if (sweep == SWEEP_SCALING ? threads == most
                                   : doubling || number_list_has(chosen, threads)) {
            number_list_add(&counts, threads);
        }
    }
    return counts;
}

/* A plug-in that has done nothing but time out is not waited for at full length again. */
static double usual_limit_of(const schedule *next, const contender *who, history past) {
    if (is_oracle(who)) {
        return oracle_limits[next->facts->sweep == SWEEP_SIZE ? MODE_BENCH : next->setup->mode];
    }
    bool hangs = who->module && past.others == 0 && past.timeouts >= TIMEOUTS_OF_A_HANG;
    return hangs ? hung_limit : usual_limit;
}

static void add_variant(const schedule *next, contender who, const results *so_far) {
    const selection *chosen = &next->setup->chosen;
    if (next->setting && who.module && !configure_plugin(&who.module->loaded, next->setting)) {
        who.setting = next->setting;
    }
    const number_list threads = thread_counts(&chosen->threads, next->facts->sweep);
    contender_list forms = {0};
    add_forms(&forms, who, &chosen->isas, &threads);
    for (size_t i = 0; i < forms.count; i++) {
        history past = recent_history(so_far, &forms.items[i], next->facts);
        if (next->facts->sweep != SWEEP_SIZE || past.timeouts == 0) {
            sampler *added = add_sampler(next, forms.items[i], usual_limit_of(next, &who, past));
            added->rounds = is_oracle(&who) && !next->setup->rounds ? FEW_ROUNDS : next->rounds;
        }
    }
    contender_list_free(&forms);
}

/* A row that stands beside the ranking: the default variant again, or the floor. */
static sampler *add_unranked(const schedule *next, contender_role role, const char *name,
                             uint32_t threads) {
    contender who = {.role = role,
                     .name = name,
                     .threads = threads,
                     .variant = role == ROLE_FLOOR ? NULL : fb_variant_default(),
                     .isa = (fb_isa)next->setup->chosen.isas.items[0]};
    return add_sampler(next, who, usual_limit);
}

static void add_kernels(const schedule *next, const results *so_far) {
    static const uint32_t projected_cores[] = {16, 64};
    const bench_setup *setup = next->setup;
    const sweep_kind sweep = next->facts->sweep;
    bool has_default = false;
    for (size_t i = 0; i < setup->contenders.count; i++) {
        const contender *who = &setup->contenders.items[i];
        has_default |= who->variant == fb_variant_default();
        if (joins_sweep(setup, who, sweep)) {
            add_variant(next, *who, so_far);
        }
    }
    for (size_t i = 0; has_default && sweep == SWEEP_THREADS && i < COUNT_OF(projected_cores);
         i++) {
        add_unranked(next, ROLE_PROJECTION, PROJECTION_NAME, projected_cores[i]);
    }
    const number_list *threads = &setup->chosen.threads;
    for (size_t i = 0; has_default && setup->statistics && !sweep && i < threads->count; i++) {
        add_unranked(next, ROLE_LABELS_ALONE, LABELS_ALONE_NAME, threads->items[i])->statistics =
            false;
    }
    if (next->samplers->len > 0 && sweep != SWEEP_THREADS) {
        sampler *floor = add_unranked(next, ROLE_FLOOR, FLOOR_NAME, 1);
        floor->statistics = false;
        floor->tried = true; /* it has no answer or memory to look at */
        floor->rounds = setup->rounds ? setup->rounds : FEW_ROUNDS;
    }
}

/* ---- Whole processes ---- */

static void add_solve_process(const schedule *next, contender who) {
    const char *other_build = next->setup->floodbench;
    g_autofree char *path = other_build ? g_strdup(other_build) : floodbench_path();
    g_autofree char *quoted = shell_quote(path), *name = shell_quote(who.variant->name);
    g_autofree char *plugin = who.role == ROLE_PLUGIN ? shell_quote(who.module->argument) : NULL;
    g_autofree char *command = g_strdup_printf(
        "%s solve %s --threads %u --isa %s%s --variant=%s%s%s", quoted,
        fb_descriptor(next->facts->problem)->info->name, who.threads, fb_isa_name(who.isa),
        next->facts->connectivity == 8 ? " --connectivity 8" : "", name, plugin ? " --plugin=" : "",
        plugin ? plugin : "");
    who.kind = TIMING_PROCESS;
    who.command = g_intern_string(command);
    add_sampler(next, who, usual_limit);
}

/* As a contestant's would, it holds no more than the judge's largest input. */
static void add_contest_program(const schedule *next) {
    const fb_problem_info *problem = fb_descriptor(next->facts->problem)->info;
    g_autofree char *name = g_strconcat("contest-", problem->name, NULL), *path = find_helper(name);
    if (path && MAX(next->facts->shape.rows, next->facts->shape.cols) <= problem->judge_side) {
        g_autofree char *command = shell_quote(path);
        add_sampler(next,
                    (contender){TIMING_PROCESS, ROLE_CONTEST, CONTEST_NAME, .threads = 1,
                                .command = g_intern_string(command)},
                    usual_limit);
    }
}

/* The variants that were named, or else the default one, the plug-ins and the reference. That last
 * one reads and writes just as the others do, so a ratio to it is the algorithms' alone. */
static bool runs_as_process(const selection *chosen, const contender *who, fb_problem problem) {
    return who->variant && fb_variant_method(who->variant, problem) &&
           (who->threads == 1 || who->threads == number_list_largest(&chosen->threads)) &&
           (chosen->variants.count > 0 || who->variant == fb_variant_default() ||
            who->role == ROLE_PLUGIN || strcmp(who->variant->name, REFERENCE_VARIANT) == 0);
}

static void add_processes(const schedule *next) {
    const size_t kernels = next->samplers->len;
    for (size_t i = 0; i < kernels; i++) {
        const contender *who = &g_array_index(next->samplers, sampler, i).who;
        if (runs_as_process(&next->setup->chosen, who, next->facts->problem)) {
            add_solve_process(next, *who);
        }
    }
    if (next->samplers->len > kernels) {
        add_contest_program(next);
    }
}

/* Files, and patterns at the size that claims are made at. */
static bool is_headline(const result_case *facts) {
    uint32_t side = fb_descriptor(facts->problem)->benchmark_side;
    return facts->from_file || fb_same_size(facts->shape, fb_flat_shape(side, side));
}

/* A program reads the case as text, which has no room for wide cells or an image's values. */
static bool times_processes(const bench_setup *setup, const result_case *facts, size_t index) {
    if (setup->kernels_only || facts->sweep != SWEEP_NONE || facts->shape.cell_bytes > 1 ||
        (facts->from_file && facts->many_valued)) {
        return false;
    }
    if (setup->mode == MODE_QUICK) {
        return index % QUICK_PROCESS_STEP == 0 || setup->chosen.patterns.count > 0 ||
               facts->from_file;
    }
    return setup->mode == MODE_BENCH ||
           (fb_descriptor(facts->problem)->info->judge_number && is_headline(facts));
}

/* A source that could not be built has its row too. */
static void add_programs(const schedule *next) {
    for (size_t i = 0; i < next->setup->contenders.count; i++) {
        const contender *who = &next->setup->contenders.items[i];
        measurement *measured = &add_sampler(next, *who, who->limits.seconds)->measured;
        if (!who->command) {
            bool own_fault = who->program->compile_error;
            measured->status = own_fault ? RESULT_CRASH : RESULT_UNSUPPORTED;
            measured->detail = own_fault ? "it does not compile" : "it can't be run here";
        }
    }
}

GArray *samplers_for(const bench_setup *setup, const plan *cases, size_t index,
                     const results *so_far) {
    const planned_case *planned = &cases->cases[index];
    const result_case *facts = &planned->facts;
    schedule next = {setup, facts, planned->setting, setup->rounds ? setup->rounds : USUAL_ROUNDS,
                     g_array_new(false, false, sizeof(sampler))};
    if (setup->mode == MODE_RACE) {
        add_programs(&next);
        return next.samplers;
    }
    bool one_of_many = planned->file && cases->inputs.count > MANY_FILES;
    bool makes_claims = facts->sweep == SWEEP_THREADS || (!facts->sweep && is_headline(facts));
    if (!setup->rounds &&
        (setup->mode == MODE_QUICK || one_of_many || (setup->mode == MODE_FULL && !makes_claims))) {
        next.rounds = FEW_ROUNDS;
    }
    add_kernels(&next, so_far);
    if (!one_of_many && times_processes(setup, facts, index)) {
        add_processes(&next);
    }
    return next.samplers;
}
