/* Adding up the time between a solver's phase marks. */
#ifndef FLOODBENCH_TIMING_WORKER_PHASES_H
#define FLOODBENCH_TIMING_WORKER_PHASES_H

#include "bench/measure/worker/kernel.h"

void observe_phases(kernel *tested);
/* kernel_call, after which the phases are that call's. */
void call_in_phases(void *tested);
/* A line of the reply for each phase, in the order of their first marks. */
void reply_with_phases(void);

#endif
