/* Building and searching the model of a run. */
#include "bench/results/results.h"

#include "bench/base/user_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const sweep_names[SWEEP_KIND_COUNT] = {
    "none", "size", "density", "grain", "threads", "scaling", "strip", "aspect", "parameter"};
const char *const timing_kind_names[TIMING_KIND_COUNT] = {"kernel", "process"};
const char *const role_names[ROLE_COUNT] = {"variant", "plugin",  "peer",         "floor",
                                            "contest", "command", "labels-alone", "projection"};
const char *const status_names[RESULT_STATUS_COUNT] = {
    "ok", "timeout", "wrong", "crash", "unsupported", "over-threads", "out-of-memory"};

const run_text_field run_text_fields[RUN_TEXT_COUNT] = {
    {"mode", offsetof(run_facts, mode), NULL},
    {"command", offsetof(run_facts, command), NULL},
    {"date", offsetof(run_facts, date), NULL},
    {"version", offsetof(run_facts, version), NULL},
    {"commit", offsetof(run_facts, commit), NULL},
    {"compiler", offsetof(run_facts, compiler), NULL},
    {"flags", offsetof(run_facts, flags), NULL},
    {"cpu", offsetof(run_facts, cpu), NULL},
    {"system", offsetof(run_facts, system), NULL},
    {"isa", offsetof(run_facts, isa), NULL},
    {"benchmark_version", offsetof(run_facts, benchmark_version), NULL},
    {"hyperfine_version", offsetof(run_facts, hyperfine_version), NULL},
    {"opencv_version", offsetof(run_facts, opencv_version), ""},
    {"default_variant", offsetof(run_facts, default_variant), NULL},
    {"method", offsetof(run_facts, method), METHOD_WARM},
    {"baseline", offsetof(run_facts, baseline), BASELINE_VARIANT},
    {"counters", offsetof(run_facts, counters), ""},
};

char **run_text(run_facts *run, size_t index) {
    return (char **)((char *)run + run_text_fields[index].offset);
}

static void free_measurement(measurement *measured) {
    for (size_t i = 0; i < measured->phase_count; i++) {
        free(measured->phases[i].name);
    }
    free(measured->phases);
    free(measured->detail);
    free(measured->samples);
}

void results_free(results *all) {
    for (size_t i = 0; i < RUN_TEXT_COUNT; i++) {
        free(*run_text(&all->run, i));
    }
    for (size_t i = 0; i < all->case_count; i++) {
        free(all->cases[i].input);
        free(all->cases[i].data_set);
        free(all->cases[i].reading);
        free(all->cases[i].parameter);
        free(all->cases[i].series);
    }
    for (size_t i = 0; i < all->contender_count; i++) {
        free(all->contenders[i].name);
    }
    for (size_t i = 0; i < all->measurement_count; i++) {
        free_measurement(&all->measurements[i]);
    }
    for (size_t i = 0; i < all->skipped_count; i++) {
        free(all->skipped[i].name);
        free(all->skipped[i].reason);
    }
    for (size_t i = 0; i < all->plugin_count; i++) {
        free(all->plugins[i].name);
        free(all->plugins[i].file);
        free(all->plugins[i].parameters);
        free(all->plugins[i].isa);
    }
    if (all->described) {
        free((char *)all->described->info.name);
    }
    free(all->described);
    free(all->skipped);
    free(all->plugins);
    free(all->cases);
    free(all->contenders);
    free(all->measurements);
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

/* Room for one more. The capacity is always the count rounded up to a power of two. */
static void *with_room(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : reallocate(items, count ? 2 * count : 1, size);
}

static char *own_text(const char *text) {
    return copy_as_utf8(text ? text : "");
}

size_t results_add_case(results *all, const result_case *added) {
    result_case copy = *added;
    copy.input = own_text(added->input);
    copy.data_set = own_text(added->data_set);
    copy.reading = own_text(added->reading);
    copy.parameter = own_text(added->parameter);
    copy.series = own_text(added->series);
    copy.cell_bits = added->cell_bits ? added->cell_bits : 8;
    all->cases = with_room(all->cases, all->case_count, sizeof copy);
    all->cases[all->case_count] = copy;
    return all->case_count++;
}

size_t results_add_contender(results *all, const contender *added) {
    contender copy = *added;
    copy.name = copy_as_utf8(added->name);
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *known = &all->contenders[i];
        if (known->kind == copy.kind && known->role == copy.role &&
            known->threads == copy.threads && strcmp(known->name, copy.name) == 0) {
            free(copy.name);
            return i;
        }
    }
    all->contenders = reallocate(all->contenders, all->contender_count + 1, sizeof copy);
    all->contenders[all->contender_count] = copy;
    return all->contender_count++;
}

/* The folder holds whole numbers, and a run must read the same before and after saving. */
static void copy_figures(measurement *copy, const measurement *added) {
    copy->sample_count = added->sample_count;
    copy->samples = allocate_zeroed(added->sample_count, sizeof *copy->samples);
    for (size_t i = 0; i < added->sample_count; i++) {
        copy->samples[i] = fmax(1, round(added->samples[i]));
    }
    copy->time = estimate_median(copy->samples, copy->sample_count);
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        copy->figures[id] = fmax(0, round(added->figures[id]));
    }
    copy->figures[METRIC_TIME] = round(copy->time.value);
    copy->strips = added->strips;
    copy->phase_count = added->phase_count;
    copy->phases =
        added->phase_count ? allocate_zeroed(added->phase_count, sizeof(phase_time)) : NULL;
    for (size_t i = 0; i < added->phase_count; i++) {
        copy->phases[i] = (phase_time){own_text(added->phases[i].name),
                                       fmax(0, round(added->phases[i].nanoseconds))};
    }
}

void results_add_measurement(results *all, const measurement *added) {
    measurement copy = {.case_index = added->case_index,
                        .contender_index = added->contender_index,
                        .status = added->status,
                        .detail = own_text(added->detail)};
    if (added->status == RESULT_OK) {
        copy_figures(&copy, added);
    } else if (added->status == RESULT_TIMEOUT) {
        copy.limit_ns = fmax(1, round(added->limit_ns));
    }
    all->measurements = with_room(all->measurements, all->measurement_count, sizeof copy);
    size_t place = all->measurement_count++;
    for (; place > 0 && by_case_and_contender(&all->measurements[place - 1], &copy) > 0; place--) {
        all->measurements[place] = all->measurements[place - 1];
    }
    all->measurements[place] = copy;
}

void results_set_described(results *all, const fb_problem_info *info) {
    described_facts *kept = all->described = allocate_zeroed(1, sizeof *kept);
    kept->info = (fb_problem_info){.problem = info->problem,
                                   .name = own_text(info->name),
                                   .judge_side = info->judge_side,
                                   .time_limit_ms = info->time_limit_ms,
                                   .memory_limit_mb = info->memory_limit_mb};
    kept->descriptor = (fb_problem_descriptor){
        .info = &kept->info, .problem = info->problem, .benchmark_side = info->judge_side};
}

void results_add_skipped(results *all, const char *name, const char *reason) {
    all->skipped = with_room(all->skipped, all->skipped_count, sizeof *all->skipped);
    all->skipped[all->skipped_count++] = (skipped_file){own_text(name), own_text(reason)};
}

void results_add_plugin(results *all, const char *name, const char *file, uint64_t hash,
                        const char *parameters, const char *isa) {
    all->plugins = with_room(all->plugins, all->plugin_count, sizeof *all->plugins);
    all->plugins[all->plugin_count++] =
        (plugin_facts){own_text(name), own_text(file), hash, own_text(parameters), own_text(isa)};
}
