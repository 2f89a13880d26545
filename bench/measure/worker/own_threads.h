/* This process's threads, of whatever library. */
#ifndef FLOODBENCH_TIMING_WORKER_OWN_THREADS_H
#define FLOODBENCH_TIMING_WORKER_OWN_THREADS_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* All but the main thread. Free the list. */
size_t list_other_threads(pid_t **threads);

/* Gives each thread a CPU of its own, as far as they go, and then frees them. */
void pin_threads(void);
void release_threads(void);

/* Repeats the call for a few milliseconds, and returns how many threads worked on it at a time. A
 * caller that only waits for the others is not one of them. In doubt it counts too few. */
uint32_t count_working_threads(void (*call)(void *user), void *user);

#endif
