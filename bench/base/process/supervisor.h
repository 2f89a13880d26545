/* The supervisor: a process that runs one program under limits, and reports how it ended.
 *
 * As a subreaper it inherits every orphan, even one that called setsid, and it outlives a killed
 * harness for long enough to end them all. It writes one report to a socket, once every process is
 * gone. The end of the harness's side, whether shut on purpose or by the harness's death, tells it
 * to stop the program. */
#ifndef FLOODBENCH_PROCESS_SUPERVISOR_H
#define FLOODBENCH_PROCESS_SUPERVISOR_H

#include "bench/base/process/child.h"

/* floodbench-launcher is the supervisor as an executable. It is started as
 * `floodbench-launcher FOLDER [NAME=VALUE]... ARG0 [ARG]...`, and reads its order from this
 * descriptor. */
enum { LAUNCHER_SOCKET = 3 };

typedef struct launch_order {
    double time_limit;
    uint64_t memory_limit, stack_limit, file_limit;
    bool excuse_waiting;
    const atomic_uint *spans; /* as in child_request */
    size_t environment_count; /* for the launcher */
} launch_order;

typedef struct launch_report {
    child_outcome outcome;
    int code;
    double wall_seconds, cpu_seconds;
    uint64_t peak_memory;
} launch_report;

/* Runs in the new process. It calls exec, or closes `starting` and later exits. If it returns,
 * errno says why the program could not be started. */
typedef void launch_start(void *user, int starting);

/* Makes this process the supervisor. Returns the status that it should exit with. */
int supervise(const launch_order *order, int socket, launch_start *start, void *user);

/* ---- The harness's side ---- */

/* Two pipes that don't block, and the supervisor's socket. */
typedef struct child_streams {
    int output, errors, supervisor;
} child_streams;

/* Reads into `result` until the supervisor reports, and then what is left in the pipes. False if
 * the output passed its limit, at which the supervisor is told to stop. */
bool capture_streams(child_streams from, const child_request *request, child_result *result);

/* Names the socket whose end tells the running child's supervisor to stop; -1 for none. */
void shut_on_interrupt(int socket);

#endif
