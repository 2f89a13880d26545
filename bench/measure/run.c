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

bench_run run_start(run_facts facts, const bench_setup *setup, const char *folder) {
    static const char *const mode_names[] = {"bench", "quick", "full", "race"};
    bench_run run = {.all.run = facts, .folder = folder};
    run.all.run.mode = g_strdup(mode_names[setup->mode]);
    run.all.run.isa = list_isas(&setup->chosen.isas);
    run.all.run.hyperfine_version = g_strdup(setup->kernels_only ? "" : require_hyperfine());
    run.all.run.counters = g_strdup(setup->counters ? setup->counters->name : "");
    if (setup->mode == MODE_RACE) {
        run.all.run.default_variant = g_strdup(fb_variant_default()->name);
    } else {
        describe_kernels(&run.all, setup);
    }
    /* A closed pipe must be an error to report, not the end of the run. */
    signal(SIGPIPE, SIG_IGN);
    if (folder && !*folder) {
        die(EXIT_USAGE, "--out needs the name of a folder");
    }
    if (folder) {
        results_prepare(folder);
    }
    catch_interrupts();
    return run;
}

/* Roughly how long a case takes, for the time left: each sample costs a start and some cells. */
static double weight_of(const bench_setup *setup, const plan *cases, size_t index) {
    g_autoptr(GArray) samplers = samplers_for(setup, cases, index, &(results){0});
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
    for (size_t i = 0; i < cases->count; i++) {
        total += weight_of(setup, cases, i);
    }
    const load_reading started = read_load();
    progress bar = progress_start();
    for (size_t i = 0; i < cases->count && !interrupted(); i++) {
        g_autofree char *title = case_title(&cases->cases[i].facts);
        progress_update(&bar, done / total, title);
        measure_case(run, setup, cases, i);
        done += weight_of(setup, cases, i);
    }
    progress_clear(&bar);
    run->all.run.seconds = ceil((seconds_now() - started.wall) * 10) / 10;
    run->all.run.other_load = other_load_since(started);
    run->all.run.interrupted = interrupted();
    if (!has_timed_a_contender(&run->all) && run->exit_status == EXIT_FINE && !interrupted()) {
        warning("nothing was timed: no chosen contender takes any of the chosen cases");
        run->exit_status = EXIT_USAGE;
    }
}

/* A run that was stopped, or that could not measure all that it was asked to, displaces nothing. */
static void save(const bench_run *run) {
    const char *fault = run->all.run.interrupted          ? "interrupted"
                        : run->exit_status > EXIT_FINDING ? "incomplete"
                                                          : NULL;
    g_autofree char *folder =
        g_build_filename(run->folder, folder_has_results(run->folder) ? fault : NULL, NULL);
    results_save(folder, &run->all, &run->raw);
    if (fault) {
        warning("%s; what was measured is in %s", fault, folder);
    } else {
        warning("results are in %s", folder);
    }
}

int run_finish(bench_run *run) {
    fflush(stdout);
    if (run->folder && run->all.measurement_count > 0) {
        save(run);
    }
    results_free(&run->all);
    raw_records_free(&run->raw);
    exit_if_interrupted();
    return run->exit_status;
}
