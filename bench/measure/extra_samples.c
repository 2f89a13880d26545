/* Samples with phases or counters. Marks cost time, and a simulator stops at instructions that it
 * does not know. So these are taken apart from the ranked samples, and a miss loses only them. */
#include "bench/measure/rounds.h"

#include <math.h>

enum { MOST_PHASED_PER_ROUND = 4 };
static const double phases_tolerance = 0.05;

static bool is_sound_kernel(const sampler *runner) {
    return runner->who.kind == TIMING_KERNEL && runner->measured.status == RESULT_OK &&
           runner->measured.sample_count > 0 && !interrupted();
}

static bool lacks_phases(const case_run *rounds, const sampler *runner) {
    return rounds->setup->phases && is_sound_kernel(runner) && runner->who.role != ROLE_FLOOR &&
           runner->measured.phase_count == 0;
}

static bool lacks_counters(const case_run *rounds, const sampler *runner) {
    return rounds->setup->counters && is_sound_kernel(runner) &&
           !has_counters(runner->measured.figures);
}

bool lacks_extra_samples(const case_run *rounds, size_t index) {
    return lacks_phases(rounds, &rounds->samplers[index]) ||
           lacks_counters(rounds, &rounds->samplers[index]);
}

/* With counters, or else with phases. */
static bool take_extra_sample(case_run *rounds, size_t index, const counter_source *counters) {
    sampler variation = rounds->samplers[index];
    GArray **phased = &rounds->turns[index].phased;
    variation.counters = counters;
    variation.phases = !counters;
    sample taken = take_sample(&variation, &rounds->current, NULL);
    if (taken.status == RESULT_OK && counters) {
        measurement part = {0};
        fold_figures(part.figures, taken.figures);
        keep_part(rounds, index, part, NULL);
    } else if (taken.status == RESULT_OK) {
        *phased = *phased ? *phased : g_array_new(false, false, sizeof taken);
        g_array_append_val(*phased, taken);
    } else if (counters ? taken.status == RESULT_WRONG : taken.status != RESULT_TIMEOUT) {
        note_failure(rounds, index, &taken);
    } else if (!interrupted()) {
        warn_of(rounds, index, counters ? "no counters" : "no phases", &taken);
    }
    return taken.status == RESULT_OK;
}

void sample_phases(case_run *rounds, size_t index) {
    if (lacks_phases(rounds, &rounds->samplers[index])) {
        take_extra_sample(rounds, index, NULL);
    }
}

/* How far a call is from the ranked time, as a share of it. */
static double distance_from_ranked(const measurement *measured, const sample *phased) {
    double ranked = median_of(measured->samples, measured->sample_count);
    return fabs(phased->figures[METRIC_TIME] / ranked - 1);
}

/* Single calls scatter more than their median does. The phases that are kept are those of one call
 * that took place, and of the one that is most like the ranked time. */
static sample *typical_phased_sample(const measurement *measured, const GArray *phased) {
    sample *nearest = &g_array_index(phased, sample, 0);
    for (size_t i = 1; i < phased->len; i++) {
        sample *next = &g_array_index(phased, sample, i);
        if (distance_from_ranked(measured, next) < distance_from_ranked(measured, nearest)) {
            nearest = next;
        }
    }
    return nearest;
}

static void keep_typical_phases(case_run *rounds, size_t index) {
    const measurement *measured = &rounds->samplers[index].measured;
    if (!rounds->turns[index].phased && !take_extra_sample(rounds, index, NULL)) {
        return;
    }
    const GArray *phased = rounds->turns[index].phased;
    for (bool trying = true;
         trying && phased->len < MOST_PHASED_PER_ROUND * measured->sample_count &&
         distance_from_ranked(measured, typical_phased_sample(measured, phased)) >
             phases_tolerance;) {
        trying = take_extra_sample(rounds, index, NULL);
    }
    sample *typical = typical_phased_sample(measured, phased);
    phase_time phases[MOST_NAMED_FIGURES];
    for (size_t i = 0; i < typical->phase_count; i++) {
        phases[i] = (phase_time){typical->phases[i].name, typical->phases[i].value};
    }
    keep_part(rounds, index, (measurement){.phases = phases, .phase_count = typical->phase_count},
              NULL);
}

void take_extra_samples(case_run *rounds, size_t index) {
    if (lacks_phases(rounds, &rounds->samplers[index])) {
        keep_typical_phases(rounds, index);
    }
    if (lacks_counters(rounds, &rounds->samplers[index])) {
        take_extra_sample(rounds, index, rounds->setup->counters);
    }
}
