/* Running solvers in a forked child, where one may crash or hang without taking us along.
 *
 * libgomp hangs in the child of a process that has run a parallel region, so the harness itself
 * must never call a threaded variant. */
#ifndef FLOODBENCH_STRESS_ISOLATION_H
#define FLOODBENCH_STRESS_ISOLATION_H

#include "bench/stress/judge.h"

#include <stdatomic.h>

/* Shared with the child, so what it wrote outlives a crash. */
typedef struct trial {
    judgement result;
    atomic_uint solves; /* counts each start and each end of a solve; limits apply while it's odd */
    atomic_bool finished;
} trial;

typedef void trial_work(const subject *judged, const fb_case *instance, trial *shared);

judgement run_isolated(trial_work *work, const subject *judged, const fb_case *instance);

#endif
