/* What the harness and the launcher say to each other, over a socket.
 *
 * The launcher is started as `floodbench-launcher PATH [NAME=VALUE]... ARG0 [ARG]...`. It reads one
 * order, and writes one report once every process is gone. The end of the harness's side of the
 * socket, whether shut on purpose or by the harness's death, tells it to stop the program. */
#ifndef FLOODBENCH_PROCESS_LAUNCHER_PROTOCOL_H
#define FLOODBENCH_PROCESS_LAUNCHER_PROTOCOL_H

#include "bench/process/child.h"

#include <sched.h>

enum { LAUNCHER_SOCKET = 3 };

typedef struct launch_order {
    double time_limit;
    uint64_t memory_limit, stack_limit;
    bool excuse_waiting;
    size_t environment_count;
    cpu_set_t processors; /* empty: leave the affinity alone */
} launch_order;

typedef struct launch_report {
    child_outcome outcome;
    int code;
    double wall_seconds, cpu_seconds;
    uint64_t peak_memory;
} launch_report;

#endif
