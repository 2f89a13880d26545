/* Warming up goes the same way for first and for warm calls. One call starts the threads and
 * touches the memory. During a second, the threads are moved to separate CPUs. More follow until
 * the caches have settled: the third call of a kernel that is little above the floor can take twice
 * as long as its tenth, and a baseline's second call is up to 17% slower than its fourth. */
#include "bench/measure/worker/worker.h"

#include "bench/base/progress.h"

#include <math.h>

static const double settling_ns = 1.5e6;
static const double settled_call_ns = 3e7; /* so long that settling is lost in it */
enum { SETTLING_CALLS = 10 };

static shim_timing time_calls(const job *work, int iterations, int batches) {
    set_alarm(work->tested->limit_seconds + (batches > 1 ? 1 : 0));
    shim_timing timing = shim_time_batches(work->call, iterations, batches);
    set_alarm(0);
    return timing;
}

outcome time_cold_call(const job *work) {
    kernel_place(work->tested, work->right, 0x01);
    kernel_protect_input(work->tested, true);
    memory_use before = read_memory_use();
    outcome result = {.timing = time_calls(work, 1, 1)};
    result.peak_memory = memory_added_since(before);
    kernel_protect_input(work->tested, false);
    kernel_require_right(work->tested, work->right, "");
    return result;
}

/* ---- First calls ---- */

static const double page_fault_ns = 1000, most_paging_share = 0.01;
static const double brief_call_ns = 2e5;

/* The calls that lead up to the case, and then the case. */
typedef struct approach {
    const job *work;
    size_t placed, warm_ups;
    paging before, after; /* the last call */
} approach;

/* What a kernel makes of a look-alike is not looked at: it may even decline it. */
static void place_next(void *user) {
    approach *calls = user;
    const job *work = calls->work;
    const case_image *next =
        calls->placed == calls->warm_ups
            ? work->right
            : &work->look_alikes.images[calls->placed % work->look_alikes.count];
    calls->placed++;
    set_alarm(work->tested->limit_seconds);
    calls->before = read_paging();
    kernel_place(work->tested, next, 0xA5);
}

static void note_paging(void *user) {
    ((approach *)user)->after = read_paging();
}

static double warm_up_once(approach *calls) {
    place_next(calls);
    double start = seconds_now();
    kernel_call(calls->work->tested);
    double nanoseconds = (seconds_now() - start) * 1e9;
    set_alarm(0);
    return nanoseconds;
}

outcome time_first_call(const job *work) {
    approach calls = {.work = work, .warm_ups = SIZE_MAX};
    double call_ns = warm_up_once(&calls);
    if (work->prefaults) {
        prefault(work->heap_growth, work->module);
    }
    int settling_calls = 0;
    if (call_ns < settled_call_ns || work->tested->options.threads > 1) {
        pin_threads();
        call_ns = warm_up_once(&calls);
        release_threads();
        settling_calls =
            call_ns < settled_call_ns ? (int)fmin(ceil(settling_ns / call_ns), SETTLING_CALLS) : 0;
    }
    /* These go through the timer as the case does, which warms the timer's own code. */
    calls.warm_ups = calls.placed + (size_t)settling_calls;
    outcome result = {.timing = shim_time_last((shim_step){place_next, &calls}, work->call,
                                               (shim_step){note_paging, &calls}, settling_calls + 1,
                                               call_ns < brief_call_ns)};
    set_alarm(0);
    kernel_require_right(work->tested, work->right, "");
    double paging_ns = page_fault_ns * (double)(calls.after.faults - calls.before.faults);
    result.spoilt = !work->prefaults && paging_ns > most_paging_share * result.timing.nanoseconds;
    result.heap_growth = calls.after.heap_bytes - calls.before.heap_bytes;
    return result;
}

event_counts count_one_call(const job *work) {
    approach calls = {.work = work, .warm_ups = work->look_alikes.count};
    while (calls.placed < calls.warm_ups) {
        warm_up_once(&calls);
    }
    place_next(&calls);
    counters_start();
    kernel_call(work->tested);
    event_counts counted = counters_stop();
    set_alarm(0);
    kernel_require_right(work->tested, work->right, "");
    return counted;
}

/* ---- Warm calls ---- */

static const double long_call_ns = 2e6;      /* from here up, one warm call is steady enough */
static const double shortest_batch_ns = 1e5; /* dwarfs the reading of the clocks */
enum { FEWEST_BATCHES = 3, MOST_BATCHES = 15 };

static shim_timing time_short_calls(const job *work) {
    kernel_spoil_answer(work->tested, 0xFF);
    double call_ns = 0, spent_ns = 0;
    for (int calls = 0; calls < SETTLING_CALLS && spent_ns < settling_ns; calls++) {
        call_ns = 1 + time_calls(work, 1, 1).nanoseconds;
        spent_ns += call_ns;
    }
    int iterations = 1 + (int)(shortest_batch_ns / call_ns);
    int batches = (int)(settling_ns / (iterations * call_ns)) | 1;
    batches = batches < FEWEST_BATCHES ? FEWEST_BATCHES : batches;
    return time_calls(work, iterations, batches > MOST_BATCHES ? MOST_BATCHES : batches);
}

outcome time_warm_calls(const job *work) {
    outcome result = time_cold_call(work);
    double cold_ns = result.timing.nanoseconds;
    if (cold_ns >= COLD_ENOUGH * work->tested->limit_seconds * 1e9) {
        return result;
    }
    pin_threads();
    kernel_spoil_answer(work->tested, 0xA5);
    result.timing = time_calls(work, 1, 1);
    release_threads();
    kernel_require_right(work->tested, work->right, "");
    if (result.timing.nanoseconds >= long_call_ns && result.timing.nanoseconds < settled_call_ns) {
        time_calls(work, 1, 1);
        result.timing = time_calls(work, 1, 1);
        kernel_require_right(work->tested, work->right, "");
    }
    if (result.timing.nanoseconds < long_call_ns || cold_ns < long_call_ns) {
        result.timing = time_short_calls(work);
        kernel_require_right(work->tested, work->right, "");
    }
    return result;
}
