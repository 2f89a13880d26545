/* Linux's performance events, for this thread and every thread that starts after them. */
#ifndef FLOODBENCH_COUNTERS_PERF_GROUP_H
#define FLOODBENCH_COUNTERS_PERF_GROUP_H

#include "bench/measure/counters/counters.h"

#include <stdbool.h>

/* The kernel puts a group on the CPU's counters all together or not at all. */
typedef struct perf_group {
    int files[COUNTER_COUNT];
} perf_group;

/* `type` and `events` are perf_event_open's type and config. False, with errno set, on failure. */
bool perf_group_open(perf_group *group, uint32_t type, const uint64_t events[COUNTER_COUNT]);
void perf_group_close(const perf_group *group);
/* Once for a group. */
void perf_group_start(const perf_group *group);
/* False unless it counted all the time: the kernel rotates groups when counters are short. */
bool perf_group_stop(const perf_group *group, counts *counted);

#endif
