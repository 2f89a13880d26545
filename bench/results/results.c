/* Building and searching the model of a run. */
#include "bench/results/results.h"

#include "bench/results/text.h"
#include "bench/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const sweep_names[SWEEP_KIND_COUNT] = {"none",    "size",    "density", "grain",
                                                   "threads", "scaling", "strip"};
const char *const timing_kind_names[TIMING_KIND_COUNT] = {"kernel", "process"};
const char *const role_names[ROLE_COUNT] = {"variant", "plugin",  "peer",
                                            "floor",   "contest", "command"};
const char *const status_names[RESULT_STATUS_COUNT] = {"ok", "timeout", "wrong", "crash",
                                                       "unsupported"};

static const struct {
    const char *key;
    size_t offset;
} run_texts[RUN_TEXT_COUNT] = {
    {"mode", offsetof(run_facts, mode)},
    {"command", offsetof(run_facts, command)},
    {"date", offsetof(run_facts, date)},
    {"version", offsetof(run_facts, version)},
    {"commit", offsetof(run_facts, commit)},
    {"compiler", offsetof(run_facts, compiler)},
    {"flags", offsetof(run_facts, flags)},
    {"cpu", offsetof(run_facts, cpu)},
    {"system", offsetof(run_facts, system)},
    {"isa", offsetof(run_facts, isa)},
    {"benchmark_version", offsetof(run_facts, benchmark_version)},
    {"hyperfine_version", offsetof(run_facts, hyperfine_version)},
    {"default_variant", offsetof(run_facts, default_variant)},
};

const char *run_text_key(size_t index) {
    return run_texts[index].key;
}

char **run_text(run_facts *run, size_t index) {
    return (char **)((char *)run + run_texts[index].offset);
}

void results_free(results *all) {
    for (size_t i = 0; i < RUN_TEXT_COUNT; i++) {
        free(*run_text(&all->run, i));
    }
    for (size_t i = 0; i < all->case_count; i++) {
        free(all->cases[i].input);
    }
    for (size_t i = 0; i < all->contender_count; i++) {
        free(all->contenders[i].name);
    }
    for (size_t i = 0; i < all->measurement_count; i++) {
        free(all->measurements[i].detail);
        free(all->measurements[i].samples);
    }
    free(all->cases);
    free(all->contenders);
    free(all->measurements);
    *all = (results){0};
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

size_t results_add_case(results *all, const result_case *added) {
    all->cases = reallocate(all->cases, all->case_count + 1, sizeof *all->cases);
    all->cases[all->case_count] = *added;
    all->cases[all->case_count].input = copy_as_utf8(added->input);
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

void results_add_measurement(results *all, const measurement *added) {
    measurement copy = *added;
    copy.detail = copy_as_utf8(added->detail ? added->detail : "");
    copy.sample_count = added->status == RESULT_OK ? added->sample_count : 0;
    copy.peak_memory = added->status == RESULT_OK ? added->peak_memory : 0;
    copy.samples = allocate_zeroed(copy.sample_count, sizeof *copy.samples);
    /* The folder holds whole nanoseconds, and a run must read the same before and after saving. */
    for (size_t i = 0; i < copy.sample_count; i++) {
        copy.samples[i] = fmax(1, round(added->samples[i]));
    }
    copy.limit_ns = added->status == RESULT_TIMEOUT ? fmax(1, round(added->limit_ns)) : 0;
    copy.time = estimate_median(copy.samples, copy.sample_count);

    size_t place = all->measurement_count++;
    all->measurements = reallocate(all->measurements, place + 1, sizeof copy);
    for (; place > 0 && by_case_and_contender(&all->measurements[place - 1], &copy) > 0; place--) {
        all->measurements[place] = all->measurements[place - 1];
    }
    all->measurements[place] = copy;
}
