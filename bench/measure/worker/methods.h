/* The ways to take a sample. Each checks the answers that it times, and returns only if they are
 * right. */
#ifndef FLOODBENCH_TIMING_WORKER_METHODS_H
#define FLOODBENCH_TIMING_WORKER_METHODS_H

#include "bench/measure/counters/counters.h"
#include "bench/measure/worker/kernel.h"
#include "bench/measure/worker/shim.h"

typedef struct job {
    kernel *tested;
    shim_step call; /* kernel_call, or a wrapper that looks into it */
    const case_image *right;

    /* For a first call: */
    image_list look_alikes;
    bool prefaults;
    size_t heap_growth;
    const char *module;
} job;

typedef struct outcome {
    shim_timing timing;
    uint64_t peak_memory; /* 0 unless the process's first call was on the case */
    bool spoilt;          /* by page faults; the heap grew by `heap_growth` meanwhile */
    size_t heap_growth;
} outcome;

/* The process's very first call. */
outcome time_cold_call(const job *work);
/* The first call on the case, after calls on its look-alikes. */
outcome time_first_call(const job *work);
/* Calls that follow others on the same case. */
outcome time_warm_calls(const job *work);
/* After one call on each look-alike, if there are any, so that a simulation repeats exactly. */
counts count_one_call(const job *work);

#endif
