/* Measuring one case. All its rounds run together, so a slow spell of the machine hits its
 * contenders alike. */
#include "bench/measure/session.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/measure/reference.h"
#include "bench/results/summary.h"
#include "bench/subjects/problems/problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FAILURES_TOLD = 20, MOST_PHASED_PER_ROUND = 4 };
static const double phases_tolerance = 0.05;

static void raise_status(int *exit_status, int least) {
    *exit_status = least > *exit_status ? least : *exit_status;
}

bool prepare_or_skip(const planned_case *planned, bool confirm, prepared_case *current,
                     int *exit_status) {
    fb_error error;
    fb_status status = prepare_case(planned, confirm, current, &error);
    if (status != FB_OK && !interrupted()) {
        char *title = case_title(&planned->facts);
        warning("leaving out %s: %s", title, error.message);
        free(title);
        raise_status(exit_status, status == FB_ERROR_UNSUPPORTED ? EXIT_FINE
                                  : status == FB_ERROR_MEMORY    ? EXIT_MACHINE
                                                                 : EXIT_USAGE);
    }
    return status == FB_OK;
}

/* The record is renamed after its measurement, since the tools' own names hold scratch paths. */
static void keep_record(session *run, const prepared_case *current, const contender *who,
                        json_t *record) {
    const result_case *facts = &current->facts;
    char *sweep = facts->sweep == SWEEP_PARAMETER
                      ? format_text("/%s=%g", facts->parameter, facts->position)
                  : facts->sweep ? format_text("/%s", sweep_names[facts->sweep])
                                 : copy_text("");
    char *name = format_text("%s%s/%s%s%s/%ux%u/%s/%u%s", problem_of(facts->problem)->info->name,
                             facts->connectivity == 8 ? "8" : "", facts->data_set,
                             *facts->data_set ? "/" : "", facts->input, facts->rows, facts->cols,
                             who->name, who->threads, sweep);
    free(sweep);
    char *clean = copy_as_utf8(name);
    json_object_set_new(record, who->kind == TIMING_KERNEL ? "name" : "command",
                        json_string(clean));
    char *text = json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(9));
    if (!text) {
        die(EXIT_MACHINE, "out of memory");
    }
    raw_records_add(&run->raw, who->kind, text);
    free(text);
    free(clean);
    free(name);
}

static void warn_of(const prepared_case *current, const contender *who, const char *upshot,
                    const sample *taken) {
    char *label = contender_label(who), *title = case_title(&current->facts);
    char *line = format_text("%s on %s: %s: %s%s%s", label, title, upshot, taken->detail,
                             *taken->message ? ": " : "", taken->message);
    char *printable = copy_printable(line);
    warning("%s", printable);
    free(printable);
    free(line);
    free(title);
    free(label);
}

/* A built-in variant or an entry in a race may just be slow; a plug-in's author wants to know. */
static void tell_failure(session *run, const prepared_case *current, const contender *who,
                         const sample *taken) {
    if (taken->status == RESULT_UNSUPPORTED ||
        (taken->status == RESULT_TIMEOUT && who->role != ROLE_PLUGIN)) {
        return;
    }
    raise_status(&run->exit_status,
                 taken->status == RESULT_OUT_OF_MEMORY ? EXIT_MACHINE : EXIT_FINDING);
    if (run->failures_told++ == MOST_FAILURES_TOLD) {
        warning("further failures are only counted in the table");
    }
    if (run->failures_told <= MOST_FAILURES_TOLD) {
        warn_of(current, who, status_names[taken->status], taken);
    }
}

/* What an entrant has shown on the case so far. */
typedef struct tally {
    measurement measured;
    sample *in_phases; /* room for MOST_PHASED_PER_ROUND in each round */
    size_t phased_count;
} tally;

static void note_failure(session *run, const prepared_case *current, const entrant *runner,
                         const sample *taken, measurement *measured) {
    if (!interrupted()) {
        measured->status = taken->status;
        measured->detail = copy_text(taken->detail);
        measured->limit_ns = runner->limit_seconds * 1e9;
        tell_failure(run, current, &runner->who, taken);
    }
}

/* Takes a sample that adds to the ranked ones. Marks cost time, and a simulator also stops at
 * instructions that it does not know: either leaves only this sample out. */
static bool take_extra_sample(session *run, prepared_case *current, entrant variation,
                              measurement *measured, sample *taken) {
    if (variation.who.kind != TIMING_KERNEL || variation.who.role == ROLE_PROJECTION ||
        measured->status != RESULT_OK || interrupted()) {
        return false;
    }
    *taken = take_sample(&variation, current);
    json_decref(taken->record);
    if (taken->status == RESULT_OK || interrupted()) {
        return taken->status == RESULT_OK;
    }
    if (variation.counters ? taken->status != RESULT_WRONG : taken->status == RESULT_TIMEOUT) {
        warn_of(current, &variation.who, variation.counters ? "no counters" : "no phases", taken);
    } else {
        note_failure(run, current, &variation, taken, measured);
    }
    return false;
}

static bool take_phased_sample(session *run, prepared_case *current, entrant runner, tally *own) {
    runner.phases = true;
    bool taken =
        take_extra_sample(run, current, runner, &own->measured, &own->in_phases[own->phased_count]);
    own->phased_count += taken;
    return taken;
}

/* How far a call is from the ranked time, as a share of it. */
static double distance_from_ranked(const tally *own, const sample *phased) {
    double ranked = median_of(own->measured.samples, own->measured.sample_count);
    return fabs(phased->figures[METRIC_TIME] / ranked - 1);
}

/* Single calls scatter more than their median does. The phases that are kept are those of one call
 * that took place, and of the one that is most like the ranked time. */
static sample *typical_phased_sample(const tally *own) {
    sample *nearest = own->in_phases;
    for (size_t i = 1; i < own->phased_count; i++) {
        if (distance_from_ranked(own, &own->in_phases[i]) < distance_from_ranked(own, nearest)) {
            nearest = &own->in_phases[i];
        }
    }
    return nearest;
}

static void seek_typical_phases(session *run, prepared_case *current, const entrant *runner,
                                tally *own) {
    bool trying = own->phased_count > 0;
    while (trying && own->phased_count < MOST_PHASED_PER_ROUND * own->measured.sample_count &&
           distance_from_ranked(own, typical_phased_sample(own)) > phases_tolerance) {
        trying = take_phased_sample(run, current, *runner, own);
    }
}

static void take_turn(session *run, prepared_case *current, entrant *runner, tally *own) {
    measurement *measured = &own->measured;
    sample taken = take_sample(runner, current);
    if (taken.status != RESULT_OK) {
        note_failure(run, current, runner, &taken, measured);
        return;
    }
    measured->samples[measured->sample_count++] = taken.figures[METRIC_TIME];
    fold_figures(measured->figures, taken.figures);
    measured->strips = taken.strips;
    if (taken.record) {
        keep_record(run, current, &runner->who, taken.record);
        json_decref(taken.record);
    }
    if (run->phases && runner->who.role != ROLE_FLOOR) {
        take_phased_sample(run, current, *runner, own);
    }
}

static void count_events(session *run, prepared_case *current, entrant runner,
                         measurement *measured) {
    sample taken;
    runner.counters = run->counters;
    if (take_extra_sample(run, current, runner, measured, &taken)) {
        fold_figures(measured->figures, taken.figures);
    }
}

/* Kernels come first in a lineup. A variant whose kernel has failed is not run as a process too. */
static const measurement *failed_kernel(const lineup *entrants, const tally *tallies,
                                        size_t index) {
    const contender *who = &entrants->entrants[index].who;
    for (size_t i = 0; i < index && who->kind == TIMING_PROCESS; i++) {
        const contender *other = &entrants->entrants[i].who;
        if (tallies[i].measured.status != RESULT_OK && other->threads == who->threads &&
            strcmp(other->name, who->name) == 0) {
            return &tallies[i].measured;
        }
    }
    return NULL;
}

/* Each round starts one place later and turns around, so no entrant always follows another. */
static void run_rounds(session *run, prepared_case *current, lineup *entrants, tally *tallies,
                       unsigned rounds) {
    size_t count = entrants->count;
    for (unsigned round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count && !interrupted(); turn++) {
            size_t index = (round / 2 + (round % 2 ? count - 1 - turn : turn)) % count;
            entrant *runner = &entrants->entrants[index];
            if (tallies[index].measured.status == RESULT_OK &&
                !failed_kernel(entrants, tallies, index) &&
                (runner->most_rounds == 0 || round < runner->most_rounds)) {
                take_turn(run, current, runner, &tallies[index]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        seek_typical_phases(run, current, &entrants->entrants[i], &tallies[i]);
        if (run->counters) {
            count_events(run, current, entrants->entrants[i], &tallies[i].measured);
        }
    }
}

/* The measurement borrows `phases`, which borrow the sample's names. */
static void keep_phases(measurement *measured, sample *phased, phase_time *phases) {
    for (size_t i = 0; i < phased->phase_count; i++) {
        phases[i] = (phase_time){phased->phases[i].name, phased->phases[i].nanoseconds};
    }
    measured->phases = phases;
    measured->phase_count = phased->phase_count;
}

static void record_tallies(results *all, const prepared_case *current, const lineup *entrants,
                           tally *tallies) {
    size_t case_index = NO_INDEX;
    for (size_t i = 0; i < entrants->count; i++) {
        measurement *measured = &tallies[i].measured;
        const measurement *kernel = failed_kernel(entrants, tallies, i);
        if (kernel && measured->status == RESULT_OK) {
            measured->status = kernel->status;
            measured->limit_ns = kernel->limit_ns;
            measured->detail = format_text("its kernel: %s", kernel->detail);
        }
        phase_time phases[MOST_SAMPLE_PHASES];
        if (tallies[i].phased_count > 0) {
            keep_phases(measured, typical_phased_sample(&tallies[i]), phases);
        }
        if (measured->status != RESULT_OK || measured->sample_count > 0) {
            case_index =
                case_index == NO_INDEX ? results_add_case(all, &current->facts) : case_index;
            measured->case_index = case_index;
            /* A projection goes by the strips that it had. Two may have had as many. */
            contender who = entrants->entrants[i].who;
            who.threads = measured->strips ? measured->strips : who.threads;
            measured->contender_index = results_add_contender(all, &who);
            if (!find_measurement(all, case_index, measured->contender_index)) {
                results_add_measurement(all, measured);
            }
        }
    }
}

static bool has_reference(const lineup *entrants) {
    for (size_t i = 0; i < entrants->count; i++) {
        if (strcmp(entrants->entrants[i].who.name, REFERENCE_VARIANT) == 0) {
            return true;
        }
    }
    return false;
}

void session_measure(session *run, const planned_case *planned, lineup *entrants, unsigned rounds,
                     double done) {
    char *title = case_title(&planned->facts);
    progress_update(&run->bar, done, title);
    free(title);
    prepared_case current;
    if (entrants->count == 0 ||
        !prepare_or_skip(planned, has_reference(entrants), &current, &run->exit_status)) {
        return;
    }
    tally *tallies = allocate_zeroed(entrants->count, sizeof *tallies);
    for (size_t i = 0; i < entrants->count; i++) {
        tallies[i].measured.samples = allocate_zeroed(rounds, sizeof(double));
        tallies[i].in_phases = allocate_zeroed(
            run->phases ? (size_t)MOST_PHASED_PER_ROUND * rounds : 0, sizeof(sample));
    }
    run_rounds(run, &current, entrants, tallies, rounds);
    record_tallies(&run->all, &current, entrants, tallies);
    for (size_t i = 0; i < entrants->count; i++) {
        free(tallies[i].measured.detail);
        free(tallies[i].measured.samples);
        free(tallies[i].in_phases);
    }
    free(tallies);
    prepared_case_free(&current);
}
