/* Projecting a call onto more cores than there are. Its strips run one after another, and of each
 * loop over them only the slowest counts. */
#ifndef FLOODBENCH_TIMING_WORKER_CRITICAL_PATH_H
#define FLOODBENCH_TIMING_WORKER_CRITICAL_PATH_H

#include "bench/measure/worker/kernel.h"

/* For the kernel's workspace. */
extern const fb_phase_observer strip_timer;
/* kernel_call, after which the critical path is that call's. */
void call_strip_by_strip(void *tested);
double critical_path_nanoseconds(void);
uint32_t critical_path_strips(void);

#endif
