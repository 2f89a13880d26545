/* Measuring one case. Every round takes a sample of each contender, and one that fails takes no
 * further part. All rounds run together, so a slow spell of the machine hits them alike. */
#include "bench/measure/run.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/results/names.h"

#include <math.h>

enum { MOST_FAILURES_TOLD = 20, MOST_PHASED_PER_ROUND = 4 };
static const double phases_tolerance = 0.05;

typedef struct case_run {
    bench_run *run;
    const bench_setup *setup;
    prepared_case current;
    sampler *samplers;
    size_t count;
    GArray **phased; /* for each sampler, its samples with phases */
} case_run;

/* The record is renamed after its measurement, since the tools' own names hold scratch paths. */
static void keep_record(case_run *rounds, const contender *who, json_t *record) {
    const result_case *facts = &rounds->current.facts;
    g_autoptr(GString) name = g_string_new(problem_name(&rounds->run->all, facts->problem));
    g_string_append_printf(name, "%s/%s%s%s/%s/%s/%u", facts->connectivity == 8 ? "8" : "",
                           facts->data_set, *facts->data_set ? "/" : "", facts->input,
                           fb_size_text(facts->shape).text, who->name, who->threads);
    if (facts->sweep == SWEEP_PARAMETER) {
        g_string_append_printf(name, "/%s=%g", facts->parameter, facts->position);
    } else if (facts->sweep) {
        g_string_append_printf(name, "/%s", sweep_names[facts->sweep]);
    }
    g_autofree char *clean = copy_as_utf8(name->str);
    json_object_set_new(record, who->kind == TIMING_KERNEL ? "name" : "command",
                        json_string(clean));
    raw_records_add(&rounds->run->raw, who->kind, record);
}

static void warn_of(const case_run *rounds, const contender *who, const char *upshot,
                    const sample *taken) {
    g_autofree char *label = contender_label(who), *title = case_title(&rounds->current.facts);
    g_autofree char *line = g_strconcat(label, " on ", title, ": ", upshot, ": ", taken->detail,
                                        *taken->message ? ": " : "", taken->message, NULL);
    g_autofree char *printable = copy_printable(line);
    warning("%s", printable);
}

/* A built-in variant or a program in a race may just be slow; a plug-in's author wants to know. */
static void note_failure(case_run *rounds, sampler *runner, const sample *taken) {
    bench_run *run = rounds->run;
    if (interrupted()) {
        return;
    }
    runner->measured.status = taken->status;
    runner->measured.detail = (char *)g_intern_string(taken->detail);
    runner->measured.limit_ns = runner->limit_seconds * 1e9;
    if (taken->status == RESULT_UNSUPPORTED ||
        (taken->status == RESULT_TIMEOUT && runner->who.role != ROLE_PLUGIN)) {
        return;
    }
    run->exit_status =
        MAX(run->exit_status, taken->status == RESULT_OUT_OF_MEMORY ? EXIT_MACHINE : EXIT_FINDING);
    if (run->failures_told++ == MOST_FAILURES_TOLD) {
        warning("further failures are only counted in the table");
    }
    if (run->failures_told <= MOST_FAILURES_TOLD) {
        warn_of(rounds, &runner->who, status_names[taken->status], taken);
    }
}

/* Takes a sample with counters, or else with phases, apart from the ranked ones. Marks cost time,
 * and a simulator also stops at instructions that it does not know: either leaves only this sample
 * out. */
static bool take_extra_sample(case_run *rounds, size_t index, const counter_source *counters) {
    sampler *runner = &rounds->samplers[index], variation = *runner;
    if (runner->who.kind != TIMING_KERNEL || runner->who.role == ROLE_PROJECTION ||
        runner->measured.status != RESULT_OK || interrupted()) {
        return false;
    }
    variation.counters = counters;
    variation.phases = !counters;
    sample taken = take_sample(&variation, &rounds->current, NULL);
    if (taken.status == RESULT_OK && counters) {
        fold_figures(runner->measured.figures, taken.figures);
    } else if (taken.status == RESULT_OK) {
        g_array_append_val(rounds->phased[index], taken);
    } else if (counters ? taken.status == RESULT_WRONG : taken.status != RESULT_TIMEOUT) {
        note_failure(rounds, runner, &taken);
    } else if (!interrupted()) {
        warn_of(rounds, &runner->who, counters ? "no counters" : "no phases", &taken);
    }
    return taken.status == RESULT_OK;
}

/* How far a call is from the ranked time, as a share of it. */
static double distance_from_ranked(const measurement *measured, const sample *phased) {
    double ranked = median_of(measured->samples, measured->sample_count);
    return fabs(phased->figures[METRIC_TIME] / ranked - 1);
}

/* Single calls scatter more than their median does. The phases that are kept are those of one call
 * that took place, and of the one that is most like the ranked time. NULL if there is none. */
static sample *typical_phased_sample(const case_run *rounds, size_t index) {
    const measurement *measured = &rounds->samplers[index].measured;
    sample *nearest = NULL;
    for (size_t i = 0; i < rounds->phased[index]->len; i++) {
        sample *next = &g_array_index(rounds->phased[index], sample, i);
        if (!nearest ||
            distance_from_ranked(measured, next) < distance_from_ranked(measured, nearest)) {
            nearest = next;
        }
    }
    return nearest;
}

static void seek_typical_phases(case_run *rounds, size_t index) {
    const measurement *measured = &rounds->samplers[index].measured;
    bool trying = rounds->phased[index]->len > 0;
    while (trying && rounds->phased[index]->len < MOST_PHASED_PER_ROUND * measured->sample_count &&
           distance_from_ranked(measured, typical_phased_sample(rounds, index)) >
               phases_tolerance) {
        trying = take_extra_sample(rounds, index, NULL);
    }
}

static void take_turn(case_run *rounds, size_t index) {
    sampler *runner = &rounds->samplers[index];
    json_auto_t *record = json_object();
    sample taken = take_sample(runner, &rounds->current, record);
    if (taken.status != RESULT_OK) {
        note_failure(rounds, runner, &taken);
        return;
    }
    add_sample(&runner->measured, taken.figures[METRIC_TIME]);
    fold_figures(runner->measured.figures, taken.figures);
    runner->measured.strips = taken.strips;
    if (json_object_size(record) > 0) {
        keep_record(rounds, &runner->who, record);
    }
    if (rounds->setup->phases && runner->who.role != ROLE_FLOOR) {
        take_extra_sample(rounds, index, NULL);
    }
}

/* A variant whose kernel has failed is not run as a process too. */
static const measurement *failed_kernel(const case_run *rounds, size_t index) {
    const contender *who = &rounds->samplers[index].who;
    for (size_t i = 0; i < index && who->kind == TIMING_PROCESS; i++) {
        const sampler *other = &rounds->samplers[i];
        if (other->measured.status != RESULT_OK && other->who.threads == who->threads &&
            strcmp(other->who.name, who->name) == 0) {
            return &other->measured;
        }
    }
    return NULL;
}

/* Each round starts one place later and turns around, so no contender always follows another. */
static void run_rounds(case_run *rounds, unsigned round_count) {
    size_t count = rounds->count;
    for (unsigned round = 0; round < round_count; round++) {
        for (size_t turn = 0; turn < count && !interrupted(); turn++) {
            size_t index = (round / 2 + (round % 2 ? count - 1 - turn : turn)) % count;
            const sampler *runner = &rounds->samplers[index];
            if (runner->measured.status == RESULT_OK && round < runner->rounds &&
                !failed_kernel(rounds, index)) {
                take_turn(rounds, index);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        seek_typical_phases(rounds, i);
        if (rounds->setup->counters) {
            take_extra_sample(rounds, i, rounds->setup->counters);
        }
    }
}

/* The case enters the results with its first measurement. */
static void record_measurement(case_run *rounds, size_t index, size_t *case_index) {
    results *all = &rounds->run->all;
    measurement measured = rounds->samplers[index].measured;
    const measurement *kernel = failed_kernel(rounds, index);
    g_autofree char *inherited = NULL;
    if (kernel && measured.status == RESULT_OK) {
        measured = *kernel;
        inherited = g_strconcat("its kernel: ", kernel->detail, NULL);
        measured.detail = inherited;
    }
    if (measured.status == RESULT_OK && measured.sample_count == 0) {
        return;
    }
    phase_time phases[MOST_SAMPLE_PHASES];
    sample *phased = typical_phased_sample(rounds, index);
    for (size_t i = 0; phased && i < phased->phase_count; i++) {
        phases[i] = (phase_time){phased->phases[i].name, phased->phases[i].nanoseconds};
    }
    measured.phases = phases;
    measured.phase_count = phased ? phased->phase_count : 0;
    if (*case_index == NO_INDEX) {
        *case_index = results_add_case(all, &rounds->current.facts);
    }
    /* A projection goes by the strips that it had. Two may have had as many. */
    contender who = rounds->samplers[index].who;
    who.threads = measured.strips ? measured.strips : who.threads;
    measured.case_index = *case_index;
    measured.contender_index = results_add_contender(all, &who);
    if (!find_measurement(all, *case_index, measured.contender_index)) {
        results_add_measurement(all, &measured);
    }
}

void measure_case(bench_run *run, const bench_setup *setup, const plan *cases, size_t index) {
    g_autoptr(GArray) samplers = samplers_for(setup, cases, index, &run->all);
    g_autofree GArray **phased = g_new(GArray *, samplers->len);
    case_run rounds = {run, setup, .samplers = (void *)samplers->data, samplers->len, phased};
    unsigned round_count = 0;
    bool judges_reference = false;
    for (size_t i = 0; i < rounds.count; i++) {
        phased[i] = g_array_new(false, false, sizeof(sample));
        round_count = MAX(round_count, rounds.samplers[i].rounds);
        judges_reference |= strcmp(rounds.samplers[i].who.name, REFERENCE_VARIANT) == 0;
    }
    if (rounds.count > 0 && prepare_case(cases, index, judges_reference, &rounds.current, &run->all,
                                         &run->exit_status)) {
        run_rounds(&rounds, round_count);
        for (size_t i = 0, case_index = NO_INDEX; i < rounds.count; i++) {
            record_measurement(&rounds, i, &case_index);
        }
        prepared_case_free(&rounds.current);
    }
    for (size_t i = 0; i < rounds.count; i++) {
        g_free(rounds.samplers[i].measured.samples);
        g_array_unref(phased[i]);
    }
}
