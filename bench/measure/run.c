/* The driver of bench and race: it describes the run, measures case after case, and saves. */
#include "bench/measure/run.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/progress.h"
#include "bench/base/user_text.h"

#include <errno.h>
#include <math.h>
#include <signal.h>

static char *list_isas(const number_list *isas) {
    char *names = NULL;
    for (size_t i = 0; i < MAX(isas->count, 1); i++) {
        add_to_comma_list(&names, "", fb_isa_name((fb_isa)isas->items[i]));
    }
    return names;
}

static void record_plugin(results *all, const contender *who) {
    const plugin_spec *spec = &who->module->spec;
    size_t size = 0;
    g_autofree char *bytes = read_whole_file(spec->path, &size);
    if (!bytes) {
        die(EXIT_MACHINE, "cannot read %s: %s", spec->file, strerror(errno));
    }
    results_add_plugin(all,
                       &(plugin_facts){(char *)who->name, (char *)base_name(spec->file),
                                       hash_by_words(size, bytes, size), spec->parameters,
                                       who->variant->traits & FB_USES_SIMD ? all->run.isa : NULL});
}

/* Where there are several instruction sets, a variant's own name stands for its first. */
static char *name_among(const contender_list *forms, const char *name) {
    const contender *who = contender_named(forms, name);
    return copy_as_utf8(who ? who->name : name);
}

static void describe_kernels(results *all, const bench_setup *setup) {
    const selection *chosen = &setup->chosen;
    contender_list forms = {0};
    for (size_t i = 0; i < setup->contenders.count; i++) {
        const contender *who = &setup->contenders.items[i];
        add_forms(&forms, *who, &chosen->isas, &chosen->threads);
        if (who->role == ROLE_PLUGIN) {
            record_plugin(all, who);
        }
    }
    all->run.method = g_strdup(setup->warm ? METHOD_WARM : METHOD_FIRST);
    all->run.with_stats = setup->statistics;
    all->run.baseline = name_among(&forms, chosen->baseline ? chosen->baseline : BASELINE_VARIANT);
    all->run.default_variant = name_among(&forms, fb_variant_default()->name);
    contender_list_free(&forms);
}

void run_open(bench_run *run, bool dry) {
    run->log = (journal){.all = &run->all, .raw = &run->raw};
    /* A closed pipe must be an error to report, not the end of the run. */
    signal(SIGPIPE, SIG_IGN);
    if (run->folder && !*run->folder) {
        die(EXIT_USAGE, "--out needs the name of a folder");
    }
    if (run->folder && !dry) {
        results_prepare(run->folder);
    }
}

void run_describe(bench_run *run, run_facts facts, const bench_setup *setup, plan *cases) {
    static const char *const mode_names[] = {"bench", "quick", "full", "race"};
    results now = {.run = facts};
    now.run.mode = g_strdup(mode_names[setup->mode]);
    now.run.isa = list_isas(&setup->chosen.isas);
    now.run.hyperfine_version = g_strdup(setup->kernels_only ? "" : require_hyperfine());
    now.run.counters = g_strdup(setup->counters ? setup->counters->name : "");
    now.run.placement = g_strdup(setup->placement ? setup->placement : "");
    now.run.missing_shards = g_strdup("");
    now.run.precision = setup->precision;
    now.run.shard = setup->shard;
    now.run.shard_count = setup->shard_count;
    now.run.plan_hash = cases->hash;
    if (setup->mode == MODE_RACE) {
        now.run.default_variant = g_strdup(fb_variant_default()->name);
    } else {
        describe_kernels(&now, setup);
    }
    results_add_sitting(&now, &(sitting){.command = facts.command, .date = facts.date});
    run->resumed = run->all.sitting_count > 0;
    if (run->resumed) {
        run_continue(run, &now, setup, cases);
        results_free(&now);
    } else {
        run->all = now;
    }
}

void run_start(bench_run *run, const bench_setup *setup) {
    catch_interrupts();
    struct sigaction stop; /* a scheduler's warning that time is up */
    sigaction(SIGTERM, NULL, &stop);
    sigaction(SIGUSR1, &stop, NULL);
    if (setup->mode != MODE_RACE) {
        journal_open(&run->log, run->folder, run->resumed);
    }
    run->started = read_load();
}

void end_round(bench_run *run) {
    if (!interrupted()) {
        journal_end_round(&run->log, ceil((seconds_now() - run->started.wall) * 10) / 10,
                          other_load_since(run->started));
    }
}

/* Roughly how long a case takes, for the time left: each sample costs a start and some cells. */
static double weight_of(bench_run *run, const bench_setup *setup, const plan *cases, size_t index) {
    g_autoptr(GArray) samplers = missing_samples(run, setup, cases, index);
    double samples = 0;
    for (size_t i = 0; i < samplers->len; i++) {
        samples += g_array_index(samplers, sampler, i).rounds;
    }
    return samples * (1e6 + (double)fb_shape_cells(cases->cases[index].facts.shape));
}

static bool has_timed_a_contender(const results *all) {
    for (size_t i = 0; i < all->measurement_count; i++) {
        if (all->measurements[i].status != RESULT_UNSUPPORTED &&
            all->contenders[all->measurements[i].contender_index].role != ROLE_FLOOR) {
            return true;
        }
    }
    return false;
}

void run_measure(bench_run *run, const bench_setup *setup, const plan *cases) {
    for (size_t i = 0; i < cases->inputs.count; i++) {
        const user_input *file = &cases->inputs.items[i];
        if (file->fault) {
            g_autofree char *name = g_build_filename(file->data_set, file->name, NULL);
            results_add_skipped(&run->all, name, file->fault);
        }
    }
    double total = 1, done = 0;
    g_autofree double *weights = g_new(double, cases->count);
    for (size_t i = 0; i < cases->count; i++) {
        total += weights[i] = weight_of(run, setup, cases, i);
    }
    progress bar = progress_start();
    for (size_t i = 0; i < cases->count && !interrupted(); i++) {
        g_autofree char *title = case_title(&cases->cases[i].facts);
        progress_update(&bar, done / total, title);
        measure_case(run, setup, cases, i);
        done += weights[i];
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_autofree
    progress_clear(&bar);
    end_round(run);
    journal_take_pending(&run->log);
    run->all.run.interrupted = interrupted();
    if (!interrupted() && cases->hash == run->all.run.plan_hash) {
        *run->all.run.missing_shards = '\0';
    }
    if (run->imprecise_cases > 0 && !interrupted()) {
        warning("%zu of %zu cases did not reach a precision of %g%% within --budget %g",
                run->imprecise_cases, cases->count, setup->precision, setup->budget);
    }
    /* A shard may be dealt no case. */
    if (!has_timed_a_contender(&run->all) && !setup->shard_count && run->exit_status == EXIT_FINE &&
        !interrupted()) {
        warning("nothing was timed: no chosen contender takes any of the chosen cases");
        run->exit_status = EXIT_USAGE;
    }
}

void run_show(const bench_run *run, void (*print)(const results *all, bool verbose), bool verbose) {
    results pooled = results_copy_cases(&run->all);
    results_pool_seeds(&pooled);
    print(&pooled, verbose);
    results_free_cases(&pooled);
}

void run_free(bench_run *run) {
    results_free(&run->all);
    raw_records_free(&run->raw);
}

int run_finish(bench_run *run) {
    fflush(stdout);
    const char *fault = run->all.run.interrupted          ? "interrupted"
                        : run->exit_status > EXIT_FINDING ? "incomplete"
                                                          : NULL;
    const bool has_any = run->all.measurement_count > 0;
    if (run->folder && (has_any || (run->all.run.shard_count && !fault))) {
        results_deliver(run->folder, &run->all, &run->raw, fault);
    }
    if (fault && has_any && run->log.stream) {
        warning("the same command with --resume takes what is missing");
    }
    journal_close(&run->log, !fault || !has_any);
    run_free(run);
    exit_if_interrupted();
    return run->exit_status;
}
