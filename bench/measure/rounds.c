/* Measuring one case. Every round takes a sample of each contender that lacks some, and one that
 * fails takes no further part. All rounds run together, so a slow spell of the machine hits them
 * alike.
 *
 * A contender that joins a case in a later sitting would have nothing to be compared with. So one
 * that was there before, its anchor, is timed again in the same rounds. */
#include "bench/measure/rounds.h"

#include "bench/base/diagnostics.h"
#include "bench/base/progress.h"
#include "bench/base/user_text.h"
#include "bench/results/names.h"

#include <math.h>

enum { MOST_FAILURES_TOLD = 20 };

/* ---- Keeping what is measured ---- */

void keep_part(case_run *rounds, size_t index, measurement part, json_t *record) {
    part.sitting = (uint32_t)rounds->run->all.sitting_count - 1;
    journal_add(&rounds->run->log, &rounds->current.facts, &rounds->samplers[index].who, &part,
                record);
}

/* The record is renamed after its measurement, since the tools' own names hold scratch paths. */
static void name_record(const case_run *rounds, const contender *who, json_t *record) {
    const result_case *facts = &rounds->current.facts;
    g_autoptr(GString) name = g_string_new(problem_name(&rounds->run->all, facts->problem));
    if (facts->connectivity > default_connectivity(facts->shape)) {
        g_string_append_printf(name, "%u", facts->connectivity);
    }
    g_string_append_printf(name, "/%s%s%s/%s/%s/%u", facts->data_set, *facts->data_set ? "/" : "",
                           facts->input, fb_size_text(facts->shape).text, who->name, who->threads);
    g_autofree char *place = place_in_sweep(facts, "/");
    g_string_append(name, place);
    if (rounds->setup->seeds.count > 1 && !facts->from_file) {
        g_string_append_printf(name, "/seed=%" G_GUINT64_FORMAT, facts->seed);
    }
    g_autofree char *clean = copy_as_utf8(name->str);
    json_object_set_new(record, who->kind == TIMING_KERNEL ? "name" : "command",
                        json_string(clean));
}

static void keep_sample(case_run *rounds, size_t index, sample *taken, json_t *record) {
    sampler *runner = &rounds->samplers[index];
    add_sample(&runner->measured, taken->figures[METRIC_TIME]);
    own_counter counters[MOST_NAMED_FIGURES];
    for (size_t i = 0; i < taken->counter_count; i++) {
        named_figure *counted = &taken->counters[i];
        counted->value = fmin(fmax(counted->value, 0), 1e15); /* what a folder holds */
        counters[i] = (own_counter){counted->name, &counted->value, 1};
    }
    measurement part = {.samples = &taken->figures[METRIC_TIME],
                        .sample_count = 1,
                        .fewest_threads = taken->threads,
                        .most_threads = taken->threads,
                        .counters = counters,
                        .counter_count = taken->counter_count};
    memcpy(part.figures, taken->figures, sizeof part.figures);
    name_record(rounds, &runner->who, record);
    if (taken->threads > 0) {
        json_object_set_new(record, "threads_used", json_integer(taken->threads));
    }
    keep_part(rounds, index, part, record);
}

static void keep_status(case_run *rounds, size_t index) {
    const measurement *measured = &rounds->samplers[index].measured;
    keep_part(rounds, index,
              (measurement){.status = measured->status,
                            .detail = measured->detail,
                            .limit_ns = measured->limit_ns},
              NULL);
}

/* ---- Failures ---- */

void warn_of(const case_run *rounds, size_t index, const char *upshot, const sample *taken) {
    g_autofree char *label = contender_label(&rounds->samplers[index].who);
    g_autofree char *title = case_title(&rounds->current.facts);
    g_autofree char *line = g_strconcat(label, " on ", title, ": ", upshot, ": ", taken->detail,
                                        *taken->message ? ": " : "", taken->message, NULL);
    g_autofree char *printable = copy_printable(line);
    warning("%s", printable);
}

/* A built-in variant or a program in a race may just be slow; a plug-in's author wants to know. */
int exit_status_for(result_status status, const contender *who) {
    if (status == RESULT_OUT_OF_MEMORY) {
        return EXIT_MACHINE;
    }
    return is_failure(status) || (status == RESULT_TIMEOUT && who->role == ROLE_PLUGIN)
               ? EXIT_FINDING
               : EXIT_FINE;
}

void note_failure(case_run *rounds, size_t index, const sample *taken) {
    bench_run *run = rounds->run;
    sampler *runner = &rounds->samplers[index];
    if (interrupted()) {
        return;
    }
    runner->measured.status = taken->status;
    runner->measured.detail = (char *)g_intern_string(taken->detail);
    runner->measured.limit_ns = runner->limit_seconds * 1e9;
    keep_status(rounds, index);
    int exit_status = exit_status_for(taken->status, &runner->who);
    if (exit_status == EXIT_FINE) {
        return;
    }
    run->exit_status = MAX(run->exit_status, exit_status);
    if (run->failures_told++ == MOST_FAILURES_TOLD) {
        warning("further failures are only counted in the table");
    }
    if (run->failures_told <= MOST_FAILURES_TOLD) {
        warn_of(rounds, index, status_names[taken->status], taken);
    }
}

/* A variant whose kernel has failed is not run as a process too. */
static void inherit_failure(case_run *rounds, size_t index) {
    sampler *runner = &rounds->samplers[index];
    for (size_t i = 0; i < index && runner->who.kind == TIMING_PROCESS; i++) {
        const sampler *other = &rounds->samplers[i];
        if (runner->measured.status == RESULT_OK && other->measured.status != RESULT_OK &&
            other->who.threads == runner->who.threads &&
            strcmp(other->who.name, runner->who.name) == 0) {
            g_autofree char *detail = g_strconcat("its kernel: ", other->measured.detail, NULL);
            runner->measured.status = other->measured.status;
            runner->measured.limit_ns = other->measured.limit_ns;
            runner->measured.detail = (char *)g_intern_string(detail);
            keep_status(rounds, index);
        }
    }
}

/* ---- What is there already, and what is missing ---- */

/* Running out of memory was the machine's fault, so that is tried again. */
static void recall(case_run *rounds, const result_case *facts) {
    const results *all = &rounds->run->all;
    const size_t case_index = find_case(all, facts);
    rounds->seconds_before = case_index == NO_INDEX ? 0 : all->cases[case_index].seconds;
    for (size_t i = 0; i < rounds->count; i++) {
        sampler *runner = &rounds->samplers[i];
        const measurement *stored =
            find_measurement(all, case_index, index_of_contender(all, &runner->who));
        rounds->turns[i] = (turn){.anchor = NO_INDEX};
        if (stored && stored->status != RESULT_OUT_OF_MEMORY) {
            runner->measured = (measurement){
                .contender_index = stored->contender_index,
                .status = stored->status,
                .detail = (char *)g_intern_string(stored->detail),
                .samples = g_memdup2(stored->samples, stored->sample_count * sizeof(double)),
                .sample_count = stored->sample_count,
                .limit_ns = stored->limit_ns,
                .phase_count = stored->phase_count,
                .anchor_sample_count = stored->anchor_sample_count,
                .anchor_index = stored->anchor_index};
            memcpy(runner->measured.figures, stored->figures, sizeof stored->figures);
        }
    }
}

/* The one that it had, or else the baseline, or else the last of the others: the oracle is first.
 */
static size_t choose_anchor(const case_run *rounds, const sampler *late) {
    const size_t baseline = find_baseline(&rounds->run->all, late->who.kind);
    size_t chosen = NO_INDEX;
    for (size_t i = 0; i < rounds->count; i++) {
        const sampler *other = &rounds->samplers[i];
        const measurement *stored = &other->measured;
        if (late->measured.anchor_sample_count > 0) {
            chosen = stored->sample_count && stored->contender_index == late->measured.anchor_index
                         ? i
                         : chosen;
        } else if (other->who.kind == late->who.kind && stored->anchor_sample_count == 0 &&
                   stored->sample_count > late->measured.sample_count &&
                   (other->who.role != ROLE_FLOOR || chosen == NO_INDEX)) {
            chosen = i;
            if (stored->contender_index == baseline) {
                break;
            }
        }
    }
    return chosen;
}

static bool is_too_wide(const case_run *rounds, const sampler *runner) {
    const measurement *measured = &runner->measured;
    if (measured->status != RESULT_OK || runner->who.role == ROLE_FLOOR) {
        return false;
    }
    estimate time = estimate_median(measured->samples, measured->sample_count);
    return 100 * (time.high - time.low) / 2 > rounds->setup->precision * time.value;
}

static bool lacks_precision(const case_run *rounds) {
    bool lacks = false;
    for (size_t i = 0; i < rounds->count && rounds->setup->precision > 0; i++) {
        lacks |= is_too_wide(rounds, &rounds->samplers[i]);
    }
    return lacks;
}

/* Marks those that are due in the next round. For the precision all go on together. */
static bool plan_round(case_run *rounds) {
    bool refines = rounds->current.facts.seconds < rounds->setup->budget && lacks_precision(rounds);
    bool any = false;
    for (size_t i = 0; i < rounds->count; i++) {
        const sampler *runner = &rounds->samplers[i];
        rounds->turns[i].time = 0;
        rounds->turns[i].due =
            runner->measured.status == RESULT_OK &&
            runner->measured.sample_count < (refines ? MOST_ROUNDS : runner->rounds);
        any |= rounds->turns[i].due;
    }
    return any;
}

/* ---- The rounds ---- */

static bool anchors_another(const case_run *rounds, size_t index) {
    bool anchors = false;
    for (size_t i = 0; i < rounds->count; i++) {
        anchors |= rounds->turns[i].due && rounds->turns[i].anchor == index;
    }
    return anchors;
}

static void take_turn(case_run *rounds, size_t index) {
    json_auto_t *record = json_object();
    sample taken = take_sample(&rounds->samplers[index], &rounds->current, record);
    if (taken.status != RESULT_OK) {
        note_failure(rounds, index, &taken);
        return;
    }
    rounds->turns[index].time = taken.figures[METRIC_TIME];
    if (rounds->turns[index].due) {
        keep_sample(rounds, index, &taken, record);
        sample_phases(rounds, index);
    }
}

/* Samples that it had before it needed an anchor were taken beside the anchor's first ones. */
static void keep_anchor_time(case_run *rounds, size_t index) {
    const turn *own = &rounds->turns[index];
    if (!own->due || own->time == 0 || own->anchor == NO_INDEX ||
        rounds->turns[own->anchor].time == 0) {
        return;
    }
    measurement *late = &rounds->samplers[index].measured;
    const measurement *anchor = &rounds->samplers[own->anchor].measured;
    size_t earlier =
        late->anchor_sample_count ? 0 : MIN(late->sample_count - 1, anchor->sample_count);
    g_autofree double *times = g_new(double, earlier + 1);
    memcpy(times, anchor->samples, earlier * sizeof *times);
    times[earlier] = rounds->turns[own->anchor].time;
    late->anchor_sample_count += earlier + 1;
    keep_part(rounds, index,
              (measurement){.anchor_samples = times,
                            .anchor_sample_count = earlier + 1,
                            .anchor_index = anchor->contender_index},
              NULL);
}

/* Each round starts one place later and turns around, so no contender always follows another. */
static void run_round(case_run *rounds, size_t round) {
    const size_t count = rounds->count;
    for (size_t step = 0; step < count && !interrupted(); step++) {
        size_t index = (round / 2 + (round % 2 ? count - 1 - step : step)) % count;
        inherit_failure(rounds, index);
        if (rounds->samplers[index].measured.status == RESULT_OK &&
            (rounds->turns[index].due || anchors_another(rounds, index))) {
            take_turn(rounds, index);
        }
    }
    if (rounds->setup->precision > 0) {
        rounds->current.facts.seconds = rounds->seconds_before + seconds_now() - rounds->started;
    }
    for (size_t i = 0; i < count; i++) {
        inherit_failure(rounds, i);
        keep_anchor_time(rounds, i);
    }
    if (rounds->setup->precision > 0) {
        keep_part(rounds, 0, (measurement){0}, NULL); /* for the case's seconds */
    }
    end_round(rounds->run);
}

static void run_rounds(case_run *rounds) {
    rounds->started = seconds_now();
    for (size_t i = 0; i < rounds->count; i++) {
        rounds->turns[i].anchor = choose_anchor(rounds, &rounds->samplers[i]);
        if (rounds->setup->mode == MODE_RACE) { /* where a program that was not built has failed */
            keep_status(rounds, i);
        }
    }
    for (size_t round = 0; !interrupted() && plan_round(rounds); round++) {
        run_round(rounds, round);
    }
    for (size_t i = 0; i < rounds->count; i++) {
        take_extra_samples(rounds, i);
    }
    end_round(rounds->run);
}

static case_run start_case(bench_run *run, const bench_setup *setup, const plan *cases,
                           size_t index) {
    GArray *samplers = samplers_for(setup, cases, index, &run->all);
    case_run rounds = {run, setup, .count = samplers->len, .turns = g_new0(turn, samplers->len)};
    rounds.samplers = (void *)g_array_free(samplers, false);
    recall(&rounds, &cases->cases[index].facts);
    rounds.current.facts.seconds = rounds.seconds_before;
    return rounds;
}

static void end_case(case_run *rounds) {
    for (size_t i = 0; i < rounds->count; i++) {
        g_free(rounds->samplers[i].measured.samples);
        g_clear_pointer(&rounds->turns[i].phased, g_array_unref);
    }
    g_free(rounds->samplers);
    g_free(rounds->turns);
}

GArray *missing_samples(bench_run *run, const bench_setup *setup, const plan *cases, size_t index) {
    case_run rounds = start_case(run, setup, cases, index);
    GArray *missing = g_array_new(false, false, sizeof(sampler));
    plan_round(&rounds);
    for (size_t i = 0; i < rounds.count; i++) {
        sampler due = rounds.samplers[i];
        due.rounds -= (unsigned)MIN(due.measured.sample_count, due.rounds - 1);
        due.measured = (measurement){0};
        g_array_append_vals(missing, &due, rounds.turns[i].due);
    }
    end_case(&rounds);
    return missing;
}

void measure_case(bench_run *run, const bench_setup *setup, const plan *cases, size_t index) {
    case_run rounds = start_case(run, setup, cases, index);
    bool has_work = plan_round(&rounds), judges_reference = false;
    for (size_t i = 0; i < rounds.count; i++) {
        const fb_variant *variant = rounds.samplers[i].who.variant;
        has_work |= lacks_extra_samples(&rounds, i);
        judges_reference |= variant && strcmp(variant->name, REFERENCE_VARIANT) == 0;
    }
    if (has_work && prepare_case(cases, index, judges_reference, &rounds.current, &run->all,
                                 &run->exit_status)) {
        rounds.current.facts.seconds = rounds.seconds_before;
        run_rounds(&rounds);
        prepared_case_free(&rounds.current);
    }
    run->imprecise_cases += lacks_precision(&rounds);
    end_case(&rounds);
}
