/* Building and searching the model of a run. */
#include "bench/results/fields.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void free_records(const record_form *form, void *records, size_t count) {
    for (size_t i = 0; i < count; i++) {
        record_free(form, (char *)records + i * form->size);
    }
    g_free(records);
}

void results_free_cases(results *all) {
    free_records(&case_form, all->cases, all->case_count);
    free_records(&measurement_form, all->measurements, all->measurement_count);
    all->cases = NULL;
    all->measurements = NULL;
    all->case_count = all->measurement_count = 0;
}

results results_copy_cases(const results *all) {
    results copy = *all;
    copy.cases = NULL;
    copy.measurements = NULL;
    copy.case_count = copy.measurement_count = 0;
    for (size_t i = 0; i < all->case_count; i++) {
        results_add_case(&copy, &all->cases[i]);
    }
    for (size_t i = 0; i < all->measurement_count; i++) {
        results_add_measurement(&copy, &all->measurements[i]);
    }
    return copy;
}

void results_free(results *all) { // NOLINT(misc-no-recursion)
    for (size_t i = 0; i < all->other_machine_count; i++) {
        results_free(&all->other_machines[i]);
    }
    g_free(all->other_machines);
    record_free(&run_form, all);
    results_free_cases(all);
    free_records(&contender_form, all->contenders, all->contender_count);
    if (all->described) {
        record_free(&described_form, &all->described->info);
    }
    g_free(all->described);
    *all = (results){0};
}

const fb_problem_descriptor *results_problem(const results *all, fb_problem problem) {
    return all->described && all->described->info.problem == problem ? &all->described->descriptor
                                                                     : fb_descriptor(problem);
}

const char *problem_name(const results *all, fb_problem problem) {
    return results_problem(all, problem)->info->name;
}

static int by_case_and_contender(const void *first, const void *second) {
    const measurement *left = first, *right = second;
    if (left->case_index != right->case_index) {
        return left->case_index < right->case_index ? -1 : 1;
    }
    return (left->contender_index > right->contender_index) -
           (left->contender_index < right->contender_index);
}

const measurement *find_measurement(const results *all, size_t case_index, size_t contender_index) {
    measurement key = {.case_index = case_index, .contender_index = contender_index};
    return all->measurement_count == 0 ? NULL
                                       : bsearch(&key, all->measurements, all->measurement_count,
                                                 sizeof key, by_case_and_contender);
}

size_t find_contender(const results *all, timing_kind kind, const char *name, uint32_t threads) {
    size_t found = NO_INDEX;
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        if (who->kind == kind && strcmp(who->name, name) == 0 &&
            (threads == 0 || who->threads == threads) &&
            (found == NO_INDEX || who->threads > all->contenders[found].threads)) {
            found = i;
        }
    }
    return found;
}

size_t index_of_contender(const results *all, const contender *who) {
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *known = &all->contenders[i];
        if (known->kind == who->kind && known->role == who->role &&
            known->threads == who->threads && strcmp(known->name, who->name) == 0) {
            return i;
        }
    }
    return NO_INDEX;
}

const char *run_baseline(const results *all) {
    return all->run.baseline && *all->run.baseline ? all->run.baseline : BASELINE_VARIANT;
}

size_t find_baseline(const results *all, timing_kind kind) {
    const char *name = kind == TIMING_KERNEL ? run_baseline(all) : CONTEST_NAME;
    size_t found = NO_INDEX;
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        if (who->kind == kind && strcmp(who->name, name) == 0 &&
            (found == NO_INDEX || who->threads < all->contenders[found].threads)) {
            found = i;
        }
    }
    return found;
}

estimate comparable_time(const results *all, const measurement *measured) {
    const measurement *anchor =
        measured->anchor_sample_count > 0
            ? find_measurement(all, measured->case_index, measured->anchor_index)
            : NULL;
    if (!anchor || anchor->status != RESULT_OK) {
        return measured->time;
    }
    estimate beside = estimate_median(measured->anchor_samples, measured->anchor_sample_count);
    estimate share = estimate_ratio(measured->time, beside);
    double unit = anchor->time.value;
    return (estimate){share.value * unit, share.low * unit, share.high * unit};
}

/* Room for one more. The capacity is always the count rounded up to a power of two. */
static void *with_room(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : g_realloc_n(items, count ? 2 * count : 1, size);
}

size_t results_add_case(results *all, const result_case *added) {
    result_case copy = *added;
    record_own(&case_form, &copy);
    copy.shape = fb_shape_filled(copy.shape);
    all->cases = with_room(all->cases, all->case_count, sizeof copy);
    all->cases[all->case_count] = copy;
    return all->case_count++;
}

size_t results_add_contender(results *all, const contender *added) {
    contender copy = {added->kind,
                      added->role,
                      added->name,
                      added->threads,
                      .limit_seconds = added->limit_seconds,
                      .limit_mb = added->limit_mb};
    record_own(&contender_form, &copy);
    size_t known = index_of_contender(all, &copy);
    if (known != NO_INDEX) {
        record_free(&contender_form, &copy);
        return known;
    }
    all->contenders = with_room(all->contenders, all->contender_count, sizeof copy);
    all->contenders[all->contender_count] = copy;
    return all->contender_count++;
}

/* The folder holds whole numbers, and a run must read the same before and after saving. */
void round_measurement(measurement *measured) {
    measured->limit_ns =
        measured->status == RESULT_TIMEOUT ? fmax(1, round(measured->limit_ns)) : 0;
    for (size_t i = 0; i < measured->sample_count; i++) {
        measured->samples[i] = fmax(1, round(measured->samples[i]));
    }
    for (size_t i = 0; i < measured->anchor_sample_count; i++) {
        measured->anchor_samples[i] = fmax(1, round(measured->anchor_samples[i]));
    }
    measured->time = estimate_median(measured->samples, measured->sample_count);
    measured->figures[METRIC_TIME] = measured->time.value;
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        measured->figures[id] = fmax(0, round(measured->figures[id]));
    }
    for (size_t i = 0; i < measured->phase_count; i++) {
        measured->phases[i].nanoseconds = fmax(0, round(measured->phases[i].nanoseconds));
    }
}

void results_add_measurement(results *all, const measurement *added) {
    measurement copy = added->status == RESULT_OK
                           ? *added
                           : (measurement){.case_index = added->case_index,
                                           .contender_index = added->contender_index,
                                           .status = added->status,
                                           .detail = added->detail,
                                           .limit_ns = added->limit_ns,
                                           .sitting = added->sitting};
    record_own(&measurement_form, &copy);
    round_measurement(&copy);
    all->measurements = with_room(all->measurements, all->measurement_count, sizeof copy);
    size_t place = all->measurement_count++;
    for (; place > 0 && by_case_and_contender(&all->measurements[place - 1], &copy) > 0; place--) {
        all->measurements[place] = all->measurements[place - 1];
    }
    all->measurements[place] = copy;
}

void results_set_described(results *all, const fb_problem_info *info) {
    described_facts *kept = all->described = g_new0(described_facts, 1);
    kept->info = (fb_problem_info){.problem = info->problem,
                                   .name = info->name,
                                   .judge_side = info->judge_side,
                                   .time_limit_ms = info->time_limit_ms,
                                   .memory_limit_mb = info->memory_limit_mb};
    record_own(&described_form, &kept->info);
    kept->descriptor = (fb_problem_descriptor){
        .info = &kept->info, .problem = info->problem, .benchmark_side = info->judge_side};
}

void results_add_skipped(results *all, const char *name, const char *reason) {
    all->skipped = g_renew(skipped_file, all->skipped, all->skipped_count + 1);
    all->skipped[all->skipped_count] = (skipped_file){(char *)name, (char *)reason};
    record_own(&skipped_form, &all->skipped[all->skipped_count++]);
}

void results_add_sitting(results *all, const sitting *added) {
    all->sittings = g_renew(sitting, all->sittings, all->sitting_count + 1);
    all->sittings[all->sitting_count] = *added;
    record_own(&sitting_form, &all->sittings[all->sitting_count++]);
}

void results_add_plugin(results *all, const plugin_facts *added) {
    all->plugins = g_renew(plugin_facts, all->plugins, all->plugin_count + 1);
    all->plugins[all->plugin_count] = *added;
    record_own(&plugin_form, &all->plugins[all->plugin_count++]);
}
