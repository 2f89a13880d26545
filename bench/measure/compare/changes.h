/* The outcome of a comparison: a change for each contender on each case. */
#ifndef FLOODBENCH_TIMING_COMPARE_CHANGES_H
#define FLOODBENCH_TIMING_COMPARE_CHANGES_H

#include "bench/measure/bench_lineup.h"
#include "bench/measure/compare/classify.h"
#include "bench/results/text.h"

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
    change *changes;
    size_t count;
} change_list;

/* Adds one, and returns it for its kind to be set. It stays valid until the next is added. */
change *add_change(change_list *list, const result_case *facts, const contender *who);
void show_figures(change *entry, metric_id metric, const measurement *before,
                  const measurement *after);
/* Keeps the reason for which the new side, or else the old one, is not ok. */
void explain_failure(change *entry, const measurement *before, const measurement *after);
/* Prints and frees the list. True if it holds a regression. */
bool report_changes(change_list *list, gate rule);

/* Both print what differs between the two sides. The second may raise `exit_status`. */
change_list compare_folders(const char *before, const char *after, const bench_setup *setup,
                            gate rule);
change_list compare_builds(const char *before, const char *after, bench_setup *setup, gate rule,
                           int *exit_status);

#endif
