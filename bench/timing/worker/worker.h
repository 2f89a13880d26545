/* The parts of the worker program. */
#ifndef FLOODBENCH_TIMING_WORKER_WORKER_H
#define FLOODBENCH_TIMING_WORKER_WORKER_H

#include "bench/timing/case_file.h"

/* Reads the input and fills the answer's buffer, on one thread. It wants strides of `cols`. */
extern const fb_variant copy_floor;

/* NULL if `got` is right; otherwise the first difference in words, to be freed. With `any_order`,
 * labels may be numbered in another order. */
char *find_difference(const solved_case *right, const fb_answer *got, bool any_order);

/* Gives each thread of this process a CPU of its own, as far as they go, and then frees them. */
void pin_threads(void);
void release_threads(void);

typedef struct memory_use {
    uint64_t resident, peak, mapped_files; /* bytes */
} memory_use;

memory_use read_memory_use(void);

#endif
