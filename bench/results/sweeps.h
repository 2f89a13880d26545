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

/* The cases of one kind of sweep, problem, connectivity, parameter and series. Where a second
 * sweep crosses it, each value of that makes a sweep of its own. */
typedef struct sweep {
    sweep_kind kind;
    fb_problem problem;
    const char *series; /* the results' own text: the input, less what varies */
    size_t *cases;      /* in the order of the run */
    size_t case_count;
    sweep_curve *curves;
    size_t curve_count;
    sweep_curve projection; /* apart from what was measured; it may have no points */
} sweep;

typedef struct sweep_list {
    sweep *sweeps;
    size_t count;
} sweep_list;

static inline bool varies_threads(const sweep *swept) {
    return swept->kind == SWEEP_THREADS || swept->kind == SWEEP_WEAK;
}

/* Whether two sweeps are the same but for the value of a crossing one. */
bool same_series(const results *all, const sweep *first, const sweep *second);

sweep_list collect_sweeps(const results *all);
void sweep_list_free(sweep_list *list);

/* A point at the least position above `previous`, on any curve. NULL is before the first and after
 * the last. */
const sweep_point *next_position(const sweep *swept, const sweep_point *previous);
/* NULL if the curve has no point there. */
const measurement *measured_at(const sweep_curve *curve, double position);

/* The curve of this name on the most threads, or NULL. */
const sweep_curve *named_curve(const results *all, const sweep *swept, const char *name);
/* The floor's curve on as many threads as this one, or else on one; or NULL. */
const sweep_curve *floor_curve(const results *all, const sweep *swept, const sweep_curve *beside);

/* The default variant's time on one thread over a projected time; zeros if either is missing. */
estimate projected_gain(const results *all, const sweep *swept, const sweep_point *projected);

/* Where a variant, on its most threads, does worst against the baseline. */
typedef struct weak_spot {
    const sweep_point *point; /* NULL if they have no time at the same position */
    estimate speedup;
} weak_spot;

weak_spot weakest_point(const results *all, const sweep *swept, const char *name);

/* How a variant fares on ten times the cells. Each is NULL if there is none. */
typedef struct scaling {
    const sweep *steepest;         /* among the patterns with a time at both sizes */
    const measurement *unfinished; /* the first that has no time */
} scaling;

scaling worst_scaling(const results *all, const sweep_list *list, fb_problem problem,
                      const char *name);

#endif
