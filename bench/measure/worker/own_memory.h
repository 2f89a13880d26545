/* This process's memory: how much a solver uses, and keeping page faults out of its time. */
#ifndef FLOODBENCH_TIMING_WORKER_OWN_MEMORY_H
#define FLOODBENCH_TIMING_WORKER_OWN_MEMORY_H

#include <stddef.h>
#include <stdint.h>

/* Freed memory then stays mapped, so a solver that calls malloc is as warm as one with a workspace.
 */
void keep_freed_memory(void);

typedef struct memory_use {
    uint64_t resident, peak, mapped_files; /* bytes */
} memory_use;

memory_use read_memory_use(void);
/* The most that was resident beyond `before`. Code that was paged in meanwhile is left out. */
uint64_t memory_added_since(memory_use before);

typedef struct paging {
    long faults; /* of all threads */
    size_t heap_bytes;
} paging;

paging read_paging(void);
/* Grows the heap by `growth`, and pages in all of it, and the code of the program and of `module`,
 * which is a path or NULL. */
void prefault(size_t growth, const char *module);

#endif
