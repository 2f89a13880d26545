/* Joining the instances that several seeds make of one pattern. Samples of one instance are alike,
 * so an interval over all the samples would be too narrow. It is taken over the instances. */
#include "bench/results/fields.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool same_but_for_seed(const result_case *first, const result_case *second) {
    const char *texts[][2] = {{first->input, second->input},
                              {first->data_set, second->data_set},
                              {first->parameter, second->parameter},
                              {first->series, second->series},
                              {first->word, second->word},
                              {first->cross_parameter, second->cross_parameter},
                              {first->cross_word, second->cross_word}};
    bool same = first->problem == second->problem && first->from_file == second->from_file &&
                fb_same_size(first->shape, second->shape) &&
                first->connectivity == second->connectivity && first->sweep == second->sweep;
    for (size_t i = 0; same && i < COUNT_OF(texts); i++) {
        same = strcmp(texts[i][0], texts[i][1]) == 0;
    }
    /* A word's position is only its place in a list. Files hold ten digits of a number. */
    const double numbers[][2] = {
        {first->position, *first->word ? first->position : second->position},
        {first->cross_position,
         *first->cross_word ? first->cross_position : second->cross_position}};
    for (size_t i = 0; same && i < COUNT_OF(numbers); i++) {
        same = fabs(numbers[i][0] - numbers[i][1]) <= 1e-9 * fabs(numbers[i][0]);
    }
    return same;
}

/* Student's interval over the instances' logarithms, but no narrower than their own noise. */
static estimate mean_of_instances(const estimate *times, size_t count) {
    estimate mean = estimate_geometric_mean(times, count);
    if (count < 2) {
        return mean;
    }
    g_autofree double *logs = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        logs[i] = log(times[i].value);
    }
    double reach = exp(student_quantile(0.025, count - 1) * moments_of(logs, count).standard_error);
    return (estimate){mean.value, fmin(mean.low, mean.value / reach),
                      fmax(mean.high, mean.value * reach)};
}

/* A failure on one instance stands for them all. Samples are scaled to the common mean, so that
 * their scatter still shows the machine's noise. */
static void pool_contender(results *pooled, const results *all, const GArray *cases, size_t who) {
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(estimate));
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    measurement joined = {0};
    for (size_t i = 0; i < cases->len; i++) {
        const measurement *part = find_measurement(all, g_array_index(cases, size_t, i), who);
        if (part && part->status != RESULT_OK && !is_failure(joined.status)) {
            joined = *part;
        } else if (part && joined.status == RESULT_OK) {
            joined = times->len ? joined : *part;
            fold_figures(joined.figures, part->figures);
            joined.fewest_threads = MIN(joined.fewest_threads, part->fewest_threads);
            joined.most_threads = MAX(joined.most_threads, part->most_threads);
            estimate time = comparable_time(all, part);
            g_array_append_val(times, time);
            for (size_t k = 0; k < part->sample_count; k++) {
                double share = part->samples[k] / part->time.value;
                g_array_append_val(samples, share);
            }
        }
    }
    if (joined.status == RESULT_OK && times->len == 0) {
        return;
    }
    joined.case_index = pooled->case_count - 1;
    if (joined.status != RESULT_OK || cases->len == 1) {
        results_add_measurement(pooled, &joined);
        return;
    }
    const estimate mean = mean_of_instances((void *)times->data, times->len);
    joined.samples = (void *)samples->data;
    joined.sample_count = samples->len;
    joined.anchor_sample_count = 0;
    for (size_t k = 0; k < joined.sample_count; k++) {
        joined.samples[k] *= mean.value;
    }
    results_add_measurement(pooled, &joined);
    measurement *added = &pooled->measurements[pooled->measurement_count - 1];
    added->time = mean;
    added->figures[METRIC_TIME] = round(mean.value);
}

static void pool_machine(results *all) {
    bool several = false;
    for (size_t i = 0; i < all->case_count; i++) {
        several |= all->cases[i].seed != all->cases[0].seed;
    }
    if (!several) {
        return;
    }
    results pooled = {0};
    g_autofree bool *taken = g_new0(bool, all->case_count);
    for (size_t i = 0; i < all->case_count; i++) {
        g_autoptr(GArray) cases = g_array_new(false, false, sizeof(size_t));
        for (size_t k = i; k < all->case_count; k++) {
            if (!taken[k] && same_but_for_seed(&all->cases[i], &all->cases[k])) {
                taken[k] = true;
                g_array_append_val(cases, k);
            }
        }
        if (cases->len > 0) {
            result_case joined = all->cases[i];
            joined.instances = cases->len;
            results_add_case(&pooled, &joined);
            for (size_t who = 0; who < all->contender_count; who++) {
                pool_contender(&pooled, all, cases, who);
            }
        }
    }
    results_free_cases(all);
    all->cases = pooled.cases;
    all->case_count = pooled.case_count;
    all->measurements = pooled.measurements;
    all->measurement_count = pooled.measurement_count;
}

void results_pool_seeds(results *all) {
    pool_machine(all);
    for (size_t i = 0; i < all->other_machine_count; i++) {
        pool_machine(&all->other_machines[i]);
    }
}
