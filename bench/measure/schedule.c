/* Who runs on which case, how often and for how long. Every variant meets every case of the main
 * tables; the economies are in the oracle's time limit, the rounds, the sweeps and the processes.
 */
#include "bench/measure/sample.h"

#include "bench/base/programs.h"
#include "bench/subjects/languages/program.h"

static const double usual_limit = 2;
static const double oracle_limits[] = {[MODE_BENCH] = 1, [MODE_QUICK] = 0.1, [MODE_FULL] = 0.2};
static const double hung_limit = 0.25;
enum {
    USUAL_ROUNDS = 5,
    FEW_ROUNDS = 3,
    FEWEST_ROUNDS = 2,
    TIMEOUTS_OF_A_HANG = 3,
    QUICK_PROCESS_STEP = 8
};
enum { LARGEST_SHARED_SIDE = 2048 }; /* that every variant meets in the full run's size sweep */
enum { MANY_FILES = 50 };            /* a mean over more is steady without as many rounds */

/* One case, as it is being scheduled. */
typedef struct schedule {
    const bench_setup *setup;
    const planned_case *planned;
    const result_case *facts;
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
                     .placed = setup->cpus,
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

static bool is_default(const contender *who) {
    return who->variant == fb_variant_default();
}

/* Those that a run's claims are about, or are measured against. */
static bool is_principal(const bench_setup *setup, const contender *who) {
    const char *baseline = setup->chosen.baseline ? setup->chosen.baseline : BASELINE_VARIANT;
    return is_default(who) || who->module || is_named(who, &setup->chosen.variants) ||
           strcmp(who->name, baseline) == 0;
}

/* A contender that has timed out on this series is spared its larger sizes. */
static bool outgrown(const results *all, const contender *who, const result_case *facts) {
    const size_t own = facts->sweep == SWEEP_SIZE ? index_of_contender(all, who) : NO_INDEX;
    for (size_t i = 0; own != NO_INDEX && i < all->case_count; i++) {
        const measurement *measured = find_measurement(all, i, own);
        if (measured && measured->status == RESULT_TIMEOUT &&
            along_one_sweep(&all->cases[i], facts) && all->cases[i].position < facts->position) {
            return true;
        }
    }
    return false;
}

/* Whether it has done nothing but time out on this problem and sweep. */
static bool hangs(const results *all, const contender *who, const result_case *facts) {
    const size_t own = index_of_contender(all, who);
    size_t timeouts = 0;
    for (size_t i = all->case_count; own != NO_INDEX && i-- > 0;) {
        const measurement *measured = find_measurement(all, i, own);
        if (measured && all->cases[i].problem == facts->problem &&
            all->cases[i].sweep == facts->sweep) {
            if (measured->status != RESULT_TIMEOUT) {
                return false;
            }
            timeouts++;
        }
    }
    return timeouts >= TIMEOUTS_OF_A_HANG;
}

/* The full run's large grids are there to show what threads gain. The default variant stands for
 * rowsweep, which it is built on. levelbfs would take a third of the time, and its gain goes by the
 * pattern's frontiers, which the main tables show. */
static bool joins_extra_case(const bench_setup *setup, const contender *who, fb_shape shape) {
    static const char *const spared[] = {"rowsweep", "levelbfs", NULL};
    if (shape.layers > 1) {
        return (who->variant->traits & FB_VOLUMES) && !is_oracle(who);
    }
    return is_named(who, &setup->chosen.variants) ||
           ((who->variant->traits & FB_USES_THREADS) && who->role != ROLE_PEER &&
            !g_strv_contains(spared, who->name));
}

static bool joins_case(const schedule *next, const contender *who) {
    const bench_setup *setup = next->setup;
    switch (next->facts->sweep) {
    case SWEEP_NONE:
        return !next->planned->extra || joins_extra_case(setup, who, next->facts->shape);
    case SWEEP_SIZE:
        return setup->mode != MODE_FULL || is_principal(setup, who) || is_oracle(who) ||
               fb_shape_cells(next->facts->shape) <=
                   (size_t)LARGEST_SHARED_SIDE * LARGEST_SHARED_SIDE;
    case SWEEP_STRIP:
        return true;
    case SWEEP_THREADS:
    case SWEEP_WEAK:
        return who->variant->traits & FB_USES_THREADS;
    case SWEEP_SCALING:
        return is_default(who);
    default:
        if (setup->mode == MODE_FULL) {
            return !is_oracle(who) &&
                   (next->facts->sweep != SWEEP_ASPECT || is_principal(setup, who));
        }
        return !is_oracle(who) || is_named(who, &setup->chosen.variants);
    }
}

static int by_count(const void *first, const void *second) {
    return (int)*(const uint32_t *)first - (int)*(const uint32_t *)second;
}

/* In rising order. */
static number_list thread_counts(const schedule *next, const contender *who) {
    number_list counts = next->setup->chosen.threads;
    qsort(counts.items, counts.count, sizeof *counts.items, by_count);
    switch (next->facts->sweep) {
    case SWEEP_NONE:
        return counts;
    case SWEEP_THREADS:
        return with_doublings(&counts);
    case SWEEP_WEAK:
        return (number_list){{next->planned->threads}, 1};
    case SWEEP_SCALING:
        return (number_list){{number_list_largest(&counts)}, 1};
    default:
        counts.count =
            next->setup->mode != MODE_FULL || is_principal(next->setup, who) ? counts.count : 1;
        return counts;
    }
}

/* A plug-in that hangs is not waited for at full length again. */
static double usual_limit_of(const schedule *next, const contender *who, const results *so_far) {
    if (is_oracle(who)) {
        return oracle_limits[next->facts->sweep == SWEEP_SIZE ? MODE_BENCH : next->setup->mode];
    }
    return who->module && hangs(so_far, who, next->facts) ? hung_limit : usual_limit;
}

/* The quick and the full run must fit their time, so they give most rounds to their claims. */
static unsigned rounds_of(const schedule *next, const contender *who) {
    const bench_setup *setup = next->setup;
    const bool scales = next->facts->sweep == SWEEP_THREADS || next->facts->sweep == SWEEP_WEAK;
    const bool floor = who->role == ROLE_FLOOR, oracle = !floor && is_oracle(who);
    if (setup->rounds) {
        return setup->rounds;
    }
    if (floor && scales) {
        return next->rounds;
    }
    if (setup->mode == MODE_BENCH) {
        return floor || oracle ? FEW_ROUNDS : next->rounds;
    }
    if (!floor && !oracle && who->role != ROLE_PEER && is_principal(setup, who)) {
        return next->rounds;
    }
    return setup->mode == MODE_FULL && (floor || scales || who->role == ROLE_PEER) ? FEW_ROUNDS
                                                                                   : FEWEST_ROUNDS;
}

/* Those of the case's settings that the variant takes. */
static const char *settings_for(const contender *who, const char *settings) {
    g_auto(GStrv) each = g_strsplit(settings ? settings : "", ",", -1);
    g_autoptr(GString) taken = g_string_new("");
    for (char **setting = each; *setting; setting++) {
        if (!setting_refusal(who, *setting)) {
            g_string_append_printf(taken, taken->len ? ",%s" : "%s", *setting);
        }
    }
    return taken->len ? g_intern_string(taken->str) : NULL;
}

static void add_variant(const schedule *next, contender who, const results *so_far) {
    who.setting = settings_for(&who, next->planned->setting);
    const number_list threads = thread_counts(next, &who);
    contender_list forms = {0};
    add_forms(&forms, who, &next->setup->chosen.isas, &threads);
    for (size_t i = 0; i < forms.count; i++) {
        const contender *form = &forms.items[i];
        if (!outgrown(so_far, form, next->facts)) {
            sampler *added = add_sampler(next, *form, usual_limit_of(next, form, so_far));
            added->rounds = rounds_of(next, &who);
            /* The full run has the built-in variants' memory from its main tables. */
            added->tried =
                next->setup->mode == MODE_FULL && !who.module && !is_oracle(&who) &&
                (next->facts->sweep || (next->planned->extra && next->facts->shape.layers <= 1));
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
    sampler *added = add_sampler(next, who, usual_limit);
    added->statistics = false;
    added->rounds = rounds_of(next, &who);
    return added;
}

/* On each number of threads that a kernel has. What the copy gains from them needs one thread too.
 */
static void add_floors(const schedule *next) {
    const sweep_kind sweep = next->facts->sweep;
    number_list counts = {{1},
                          next->samplers->len > 0 && sweep != SWEEP_WEAK && sweep != SWEEP_SCALING};
    for (size_t i = 0; i < next->samplers->len; i++) {
        number_list_add(&counts, g_array_index(next->samplers, sampler, i).who.threads);
    }
    for (size_t i = 0; i < counts.count; i++) {
        /* It has no answer or memory to look at. */
        add_unranked(next, ROLE_FLOOR, FLOOR_NAME, counts.items[i])->tried = true;
    }
}

static void add_kernels(const schedule *next, const results *so_far) {
    const bench_setup *setup = next->setup;
    bool has_default = false;
    for (size_t i = 0; i < setup->contenders.count; i++) {
        const contender *who = &setup->contenders.items[i];
        has_default |= is_default(who);
        if (joins_case(next, who)) {
            add_variant(next, *who, so_far);
        }
    }
    const number_list *threads = &setup->chosen.threads;
    for (size_t i = 0;
         has_default && setup->statistics && !next->facts->sweep && i < threads->count; i++) {
        add_unranked(next, ROLE_LABELS_ALONE, LABELS_ALONE_NAME, threads->items[i]);
    }
    add_floors(next);
}

/* ---- Whole processes ---- */

static void add_solve_process(const schedule *next, contender who) {
    const char *other_build = next->setup->floodbench;
    g_autofree char *path = other_build ? g_strdup(other_build) : floodbench_path();
    g_autofree char *quoted = shell_quote(path), *name = shell_quote(variant_argument(&who));
    g_autofree char *plugin = who.role == ROLE_PLUGIN ? shell_quote(who.module->argument) : NULL;
    const uint32_t touching = next->facts->connectivity;
    g_autofree char *connectivity = touching > default_connectivity(next->facts->shape)
                                        ? g_strdup_printf(" --connectivity %u", touching)
                                        : g_strdup("");
    g_autofree char *command = g_strdup_printf(
        "%s solve %s --threads %u --isa %s%s --variant=%s%s%s", quoted,
        fb_descriptor(next->facts->problem)->info->name, who.threads, fb_isa_name(who.isa),
        connectivity, name, plugin ? " --plugin=" : "", plugin ? plugin : "");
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
        index =
            facts->number ? facts->number - 1 : index; /* a shard takes what the whole run would */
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
    schedule next = {setup, planned, facts, setup->rounds ? setup->rounds : USUAL_ROUNDS,
                     g_array_new(false, false, sizeof(sampler))};
    if (setup->mode == MODE_RACE) {
        add_programs(&next);
        return next.samplers;
    }
    bool one_of_many = planned->file && cases->inputs.count > MANY_FILES;
    bool makes_claims = facts->sweep == SWEEP_THREADS || facts->sweep == SWEEP_WEAK ||
                        (!facts->sweep && is_headline(facts));
    if (!setup->rounds &&
        (setup->mode == MODE_QUICK || one_of_many || (setup->mode == MODE_FULL && !makes_claims))) {
        next.rounds = FEW_ROUNDS;
    }
    add_kernels(&next, so_far);
    if (!one_of_many && times_processes(setup, facts, index)) {
        next.rounds = setup->mode == MODE_FULL && !setup->rounds ? FEW_ROUNDS : next.rounds;
        add_processes(&next);
    }
    return next.samplers;
}
