/* Counting what one call does, over all the threads of the process. */
#ifndef FLOODBENCH_COUNTERS_COUNTERS_H
#define FLOODBENCH_COUNTERS_COUNTERS_H

#include <floodbench.h>

typedef enum counter {
    COUNTER_INSTRUCTIONS,
    COUNTER_BRANCH_MISSES,
    COUNTER_CACHE_MISSES,
    COUNTER_COUNT
} counter;

typedef struct event_counts {
    uint64_t events[COUNTER_COUNT]; /* in user space; the kernel's work is left out */
} event_counts;

typedef struct counter_source {
    const char *name;        /* "hardware" or "simulation", in results folders and to the worker */
    double slowdown;         /* a safe factor for time limits */
    const char *unknown_isa; /* the name of an instruction set that it can't run, or NULL */
    const char *tool;        /* that it needs on PATH, or NULL */
    char *(*obstacle)(void);
    void (*open)(char **argv, const char *folder);
    void (*start)(void);
    event_counts (*stop)(void);
} counter_source;

extern const counter_source hardware_counters, simulated_counters;

/* NULL for any other name. */
const counter_source *find_counter_source(const char *name);
/* Why this machine or build can't count so, to be freed; NULL if it can. */
char *counting_obstacle(const counter_source *source);
/* The hardware if the kernel allows it, or else the simulation. Dies with EXIT_MACHINE, giving both
 * reasons, if neither works. */
const counter_source *choose_counter_source(void);
/* Keeps a run to the instruction sets that the source can run, so that its counts and its times are
 * of the same code. An empty list stands for the best set, and gets the next best, with a warning,
 * if need be. Dies with EXIT_USAGE on a listed set that can't run. */
void keep_to_countable_isas(const counter_source *source, uint32_t *isas, size_t *count);

/* For the process that is counted. Open first, before any thread starts: the program starts again
 * with `argv`, so that idle threads sleep, and for the simulation under callgrind, which leaves
 * files in `folder`. All three die with EXIT_MACHINE if they can't count. */
void counters_open(const counter_source *source, char **argv, const char *folder);
void counters_start(void);
event_counts counters_stop(void);

/* Linux's performance events, for this thread and every thread that starts after them. The kernel
 * puts a group on the CPU's counters all together or not at all. */
typedef struct perf_group {
    int files[COUNTER_COUNT];
} perf_group;

/* `type` and `events` are perf_event_open's type and config. False, with errno set, on failure. */
bool perf_group_open(perf_group *group, uint32_t type, const uint64_t events[COUNTER_COUNT]);
void perf_group_close(const perf_group *group);
/* Once for a group. */
void perf_group_start(const perf_group *group);
/* False unless it counted all the time: the kernel rotates groups when counters are short. */
bool perf_group_stop(const perf_group *group, event_counts *counted);

#endif
