/* The machine's CPUs as Linux describes them under /sys, and the placement of threads on them.
 * `root` is "" but in tests. */
#ifndef FLOODBENCH_MEASURE_TOPOLOGY_H
#define FLOODBENCH_MEASURE_TOPOLOGY_H

#include "bench/results/results.h"

#include <sched.h>

/* Fills in the sockets, the threads of a core, the caches, the governor and the affinity. */
void describe_topology(const char *root, const cpu_set_t *allowed, run_facts *facts);

typedef struct cpu_order {
    int cpus[CPU_SETSIZE];
    size_t count;
} cpu_order;

/* Close fills a core, then a last-level cache, then a socket. Spread takes a CPU of each socket in
 * turn, in a socket one of each cache, and a core's second thread only when no core is free. */
cpu_order order_cpus(const char *root, const cpu_set_t *allowed, bool spread);
/* Keeps this thread, and the programs that it starts, on that many, until restore_affinity. */
void run_on_first(const cpu_order *order, uint32_t count);

#endif
