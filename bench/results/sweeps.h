/* The sweeps of a run, as curves. */
#ifndef FLOODBENCH_RESULTS_SWEEPS_H
#define FLOODBENCH_RESULTS_SWEEPS_H

#include "bench/results/results.h"

typedef struct sweep_point {
    double position;             /* the case's; in a sweep of threads, the thread count */
    const measurement *measured; /* of any status */
} sweep_point;

typedef struct sweep_curve {
    size_t contender_index; /* in a sweep of threads, that of the first point */
    sweep_point *points;    /* by rising position */
    size_t point_count;
    power_law growth; /* nanoseconds against position, over the points that are ok */
    estimate rise;    /* the last point's time over the first's; zeros unless both are ok */
} sweep_curve;

/* The cases of one kind of sweep, problem and, unless its parameters are what varies, pattern. */
typedef struct sweep {
    sweep_kind kind;
    fb_problem problem;
    size_t first_case; /* has the pattern and, where that is fixed, the size */
    sweep_curve *curves;
    size_t curve_count;
} sweep;

typedef struct sweep_list {
    sweep *sweeps;
    size_t count;
} sweep_list;

sweep_list collect_sweeps(const results *all);
void sweep_list_free(sweep_list *list);

#endif
