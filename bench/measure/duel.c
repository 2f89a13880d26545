/* A few pairs of samples clear most cases. The rest are sampled afresh, and only those samples can
 * convict: testing the ones that raised the suspicion would count the same luck twice. The chance
 * of a false alarm is divided among the suspects and the looks at each. */
#include "bench/measure/run.h"

#include "bench/base/environment.h"

#include <math.h>

enum { FIRST_LOOK = 12, LOOKS = 4, RECOUNTS = 2 };

static bool both_ok(const duel *pair) {
    return pair->sides[BEFORE].measured.status == RESULT_OK &&
           pair->sides[AFTER].measured.status == RESULT_OK;
}

static bool timed_out_alone(const duel *pair) {
    return (pair->sides[BEFORE].measured.status == RESULT_TIMEOUT) !=
           (pair->sides[AFTER].measured.status == RESULT_TIMEOUT);
}

/* A kernel that has passed its trial and then stops under callgrind is beyond the simulation. */
bool machine_failed(const duel *pair) {
    for (size_t side = 0; side < SIDES; side++) {
        result_status status = pair->sides[side].measured.status;
        if (status == RESULT_OUT_OF_MEMORY ||
            (pair->sides[side].counters && pair->sides[side].tried &&
             (status == RESULT_CRASH || status == RESULT_TIMEOUT))) {
            return true;
        }
    }
    return false;
}

static void sample_side(sampler *runner, prepared_case *current, metric_id metric) {
    const sample taken = take_sample(runner, current, NULL);
    g_autofree char *detail =
        g_strconcat(taken.detail, *taken.message ? ": " : "", taken.message, NULL);
    measurement *measured = &runner->measured;
    measured->status = taken.status;
    measured->limit_ns = runner->limit_seconds * 1e9;
    measured->detail = (char *)g_intern_string(detail);
    add_sample(measured, fmax(1, taken.figures[metric]));
    measured->figures[metric] = median_of(measured->samples, measured->sample_count);
    measured->time.value = measured->figures[METRIC_TIME];
}

/* CPUs differ in speed, by design or while the other thread of a core is busy, so a pair of samples
 * on one thread stays on one. The first pair is left free, for the guards to see stray threads. */
static bool shares_a_cpu(const duel *pair, size_t earlier_pairs) {
    const contender *who = &pair->sides[AFTER].who;
    return earlier_pairs > 0 && who->kind == TIMING_KERNEL && who->threads == 1;
}

/* The order alternates, so that neither build gains from going first. If one of them is too slow to
 * be warmed up, the other goes cold too. */
static void sample_pairs(duel *pair, prepared_case *current, metric_id metric, size_t wanted) {
    for (size_t count = pair->sides[BEFORE].measured.sample_count; count < wanted && both_ok(pair);
         count++) {
        if (shares_a_cpu(pair, count)) {
            stay_on_this_cpu();
        }
        for (size_t turn = 0; turn < SIDES; turn++) {
            sample_side(&pair->sides[(count + turn) % SIDES], current, metric);
        }
        restore_affinity();
        bool cold = pair->sides[BEFORE].cold || pair->sides[AFTER].cold;
        pair->sides[BEFORE].cold = pair->sides[AFTER].cold = cold;
    }
}

/* With `tail` 0 nothing can be convicted. */
static void classify_duel(const duel *pair, gate rule, double tail, change *entry) {
    const measurement *before = &pair->sides[BEFORE].measured,
                      *after = &pair->sides[AFTER].measured;
    show_figures(entry, rule.metric, before, after);
    if (!both_ok(pair)) {
        entry->ratio = (estimate){0};
        entry->kind = machine_failed(pair) ? CHANGE_UNMATCHED : classify_statuses(before, after);
        entry->remark = machine_failed(pair) ? "this machine cannot measure it" : NULL;
        return;
    }
    size_t count = before->sample_count;
    double *ratios = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        ratios[i] = after->samples[i] / before->samples[i];
    }
    if (is_counted(rule)) {
        entry->ratio = counted_change(ratios, count);
        entry->kind = classify_count(entry->ratio, rule.tolerance);
    } else {
        entry->ratio = paired_change(ratios, count, 0.025);
        estimate strict =
            tail > 0 ? paired_change(ratios, count, tail) : (estimate){1, 0, INFINITY};
        entry->kind = classify_change(entry->ratio, strict, rule.tolerance);
    }
    g_free(ratios);
}

void screen_duel(duel *pair, prepared_case *current, gate rule, size_t pairs, change *entry) {
    sample_pairs(pair, current, rule.metric, pairs);
    classify_duel(pair, rule, 0, entry);
    /* One stall of the machine can cause a timeout, so that too must happen again. The count of one
     * thread would only come out the same. */
    bool exact = is_counted(rule) && pair->sides[AFTER].who.threads == 1;
    pair->settled = both_ok(pair) ? exact || entry->kind == CHANGE_SAME : !timed_out_alone(pair);
    entry->kind = pair->settled ? entry->kind : CHANGE_INCONCLUSIVE;
}

void confirm_duel(duel *pair, prepared_case *current, gate rule, size_t suspects, change *entry) {
    bool timed_out_before = timed_out_alone(pair);
    for (size_t side = 0; side < SIDES; side++) {
        pair->sides[side].measured.status = RESULT_OK;
        pair->sides[side].measured.sample_count = 0;
    }
    size_t looks = is_counted(rule) ? 1 : LOOKS;
    for (size_t look = 0; look < looks && entry->kind == CHANGE_INCONCLUSIVE; look++) {
        sample_pairs(pair, current, rule.metric,
                     is_counted(rule) ? RECOUNTS : (size_t)FIRST_LOOK << look);
        classify_duel(pair, rule, FALSE_ALARM_CHANCE / (double)(LOOKS * suspects), entry);
        if (timed_out_alone(pair) && !timed_out_before) {
            entry->kind = CHANGE_INCONCLUSIVE;
        }
        /* More samples would not carry so small a change past the tolerance. */
        if (!both_ok(pair) || (look > 0 && fabs(log(entry->ratio.value)) < log1p(rule.tolerance))) {
            break;
        }
    }
    pair->settled = true;
}
