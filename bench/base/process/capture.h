/* Keeping what a child prints. */
#ifndef FLOODBENCH_PROCESS_CAPTURE_H
#define FLOODBENCH_PROCESS_CAPTURE_H

#include "bench/base/process/child.h"

/* Two pipes that don't block, and the supervisor's socket. */
typedef struct child_streams {
    int output, errors, supervisor;
} child_streams;

/* Reads into `result` until the supervisor reports, and then what is left in the pipes. False if
 * the output passed its limit, at which the supervisor is told to stop. */
bool capture_streams(child_streams from, size_t output_limit, child_result *result);

#endif
