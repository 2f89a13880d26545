/* A comparison of two runs or builds: a change for each contender on each case. A change is the
 * ratio new / old, and a tolerance of 0.05 means that up to 5% either way is no finding. */
#ifndef FLOODBENCH_RESULTS_CHANGES_H
#define FLOODBENCH_RESULTS_CHANGES_H

#include "bench/base/memory.h"
#include "bench/results/results.h"
#include "bench/results/text.h"

typedef enum change_kind {
    CHANGE_SAME,
    CHANGE_SLOWER,
    CHANGE_FASTER,
    CHANGE_NOT_SLOWER, /* the same or faster; only final_kind gives it */
    CHANGE_INCONCLUSIVE,
    CHANGE_BROKEN, /* failing now and not before, or declining what it solved */
    CHANGE_FIXED,
    CHANGE_UNMATCHED, /* one side has nothing to compare */
    CHANGE_KIND_COUNT
} change_kind;

/* What is compared, METRIC_TIME or METRIC_INSTRUCTIONS, and how much change is no finding. */
typedef struct gate {
    metric_id metric;
    double tolerance;
} gate;

static inline bool is_counted(gate rule) {
    return metrics[rule.metric].is_counter;
}

typedef struct change {
    char *case_title, *contender_title;
    short_text before, after; /* a figure or a status */
    estimate ratio;           /* new / old, or zeros */
    double drift;             /* folders: the ratio of the case's other contenders, or 0 */
    change_kind kind;
    const char *remark; /* static text, or NULL */
    char *failure;      /* why a side has no figure, or NULL */
} change;

typedef struct change_list {
    gate rule;
    text_list notes; /* lines that name the two sides, and how they differ */
    change *changes;
    size_t count;
} change_list;

/* Adds one, and returns it for its kind to be set. It stays valid until the next is added. */
change *add_change(change_list *list, const result_case *facts, const contender *who);
void add_change_note(change_list *list, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void show_figures(change *entry, metric_id metric, const measurement *before,
                  const measurement *after);
/* Keeps the reason for which the new side, or else the old one, is not ok. */
void explain_failure(change *entry, const measurement *before, const measurement *after);
void change_list_free(change_list *list);

/* ---- Deciding whether a figure has changed ---- */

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
/* Once sampling is over: an inconclusive time whose interval rules out a slowdown is not slower. */
change_kind final_kind(const change *entry, gate rule);

#endif
