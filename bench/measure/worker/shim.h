/* Google Benchmark, for C. */
#ifndef FLOODBENCH_TIMING_WORKER_SHIM_H
#define FLOODBENCH_TIMING_WORKER_SHIM_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shim_timing {
    double nanoseconds; /* wall time of one call; negative if the library reported nothing */
    char record[1024];  /* the library's JSON object for that figure */
} shim_timing;

typedef struct shim_step {
    void (*run)(void *user);
    void *user;
} shim_step;

/* Times `repetitions` batches of `iterations` calls on this thread, and gives the median batch. */
shim_timing shim_time_batches(shim_step call, int iterations, int repetitions);
/* Times `repetitions` single calls, each between two untimed steps, and gives the last one. The
 * library's own reading takes in about a microsecond of its bookkeeping, so `brief` calls go by its
 * manual time instead. */
shim_timing shim_time_last(shim_step before, shim_step call, shim_step after, int repetitions,
                           bool brief);

#ifdef __cplusplus
}
#endif

#endif
