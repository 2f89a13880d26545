/* Deciding whether a time has changed. A change is the ratio new / old, and a tolerance of 0.05
 * means that up to 5% either way is no finding. */
#ifndef FLOODBENCH_TIMING_COMPARE_CLASSIFY_H
#define FLOODBENCH_TIMING_COMPARE_CLASSIFY_H

#include "bench/results/results.h"

typedef enum change_kind {
    CHANGE_SAME,
    CHANGE_SLOWER,
    CHANGE_FASTER,
    CHANGE_INCONCLUSIVE,
    CHANGE_BROKEN, /* failing now and not before, or declining what it solved */
    CHANGE_FIXED,
    CHANGE_UNMATCHED, /* one side has nothing to compare */
    CHANGE_KIND_COUNT
} change_kind;

/* The chance of any false alarm in a whole comparison, which its cases share. */
#define FALSE_ALARM_CHANCE 0.025

/* From at least two ratios of samples taken back to back: their trimmed mean, with an interval that
 * misses the truth on each side with the chance `tail`. */
estimate paired_change(const double *ratios, size_t count, double tail);

/* Slower or faster if `strict`, the interval that allows for the number of cases, is wholly beyond
 * the tolerance. Same if `plain` is within it, and its interval not much wider. */
change_kind classify_change(estimate plain, estimate strict, double tolerance);

/* For counts, which hardly vary: the median of the ratios, from the least to the most of them. */
estimate counted_change(const double *ratios, size_t count);
/* A finding needs all the ratios beyond the tolerance. */
change_kind classify_count(estimate ratio, double tolerance);

/* For a pair of which at least one is not ok. */
change_kind classify_statuses(const measurement *before, const measurement *after);

#endif
