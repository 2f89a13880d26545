/* The table of metrics, and the names of the model's choices. The worker links no more of it. */
#include "bench/results/results.h"

const char *const sweep_names[SWEEP_KIND_COUNT] = {"none",      "size",    "density", "grain",
                                                   "threads",   "scaling", "strip",   "aspect",
                                                   "parameter", "weak"};
const char *const timing_kind_names[TIMING_KIND_COUNT] = {"kernel", "process"};
const char *const role_names[ROLE_COUNT] = {"variant", "plugin",  "peer",         "floor",
                                            "contest", "command", "labels-alone", "projection"};
const char *const status_names[RESULT_STATUS_COUNT] = {
    "ok", "timeout", "wrong", "crash", "unsupported", "over-threads", "out-of-memory"};

/* Disturbances only ever add events, so the least count is the truest. */
const metric_info metrics[METRIC_COUNT] = {
    [METRIC_TIME] = {"samples_ns", "time", UNIT_NANOSECONDS, REDUCE_MEDIAN, false},
    [METRIC_PEAK_MEMORY] = {"peak_memory", "peak memory", UNIT_BYTES, REDUCE_MOST, false},
    [METRIC_INSTRUCTIONS] = {"instructions", "instructions", UNIT_NUMBER, REDUCE_LEAST, true},
    [METRIC_BRANCH_MISSES] = {"branch_misses", "branch misses", UNIT_NUMBER, REDUCE_LEAST, true},
    [METRIC_CACHE_MISSES] = {"cache_misses", "cache misses", UNIT_NUMBER, REDUCE_LEAST, true},
};

void fold_figures(double figures[METRIC_COUNT], const double sample[METRIC_COUNT]) {
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        bool replaces =
            metrics[id].reduce == REDUCE_MOST ? sample[id] > figures[id] : sample[id] < figures[id];
        if (metrics[id].reduce != REDUCE_MEDIAN && sample[id] > 0 &&
            (figures[id] == 0 || replaces)) {
            figures[id] = sample[id];
        }
    }
}

bool has_counters(const double figures[METRIC_COUNT]) {
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        if (metrics[id].is_counter && figures[id] > 0) {
            return true;
        }
    }
    return false;
}
