/* Checks of a plug-in that one timed call can't make. Each ends the worker with a reply if it finds
 * a fault. */
#ifndef FLOODBENCH_TIMING_WORKER_GUARDS_H
#define FLOODBENCH_TIMING_WORKER_GUARDS_H

#include "bench/measure/worker/kernel.h"

/* Solves the case again, to see how many threads work on it. */
void require_granted_threads(kernel *tested, const case_image *right);
/* Solves the small cases many times over in the same buffers. It may decline them. */
void require_steady_answers(kernel *tested, const image_list *spot_checks);

#endif
