/* Google Benchmark, for C. */
#ifndef FLOODBENCH_TIMING_WORKER_SHIM_H
#define FLOODBENCH_TIMING_WORKER_SHIM_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shim_timing {
    double nanoseconds; /* wall time of one call; negative if the library reported nothing */
    char record[1024];  /* the library's JSON object for that figure */
} shim_timing;

/* Times `repetitions` batches of `iterations` calls on this thread, and gives the median batch. */
shim_timing shim_time(void (*call)(void *user), void *user, int iterations, int repetitions);

#ifdef __cplusplus
}
#endif

#endif
