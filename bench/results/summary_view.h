/* Views of a run, for summaries. A view has arrays of its own and borrows all else from the run. */
#ifndef FLOODBENCH_RESULTS_SUMMARY_VIEW_H
#define FLOODBENCH_RESULTS_SUMMARY_VIEW_H

#include "bench/base/memory.h"
#include "bench/results/results.h"

typedef struct results_view {
    results model;
    text_list texts; /* those that the run does not have */
} results_view;

/* A name also stands for its forms: "auto" for "auto:avx2". */
bool answers_to_name(const contender *who, const char *name);
/* The full name of the contender that is meant, or NULL. Floors are nobody's subject. */
const char *find_subject(const results *all, const char *name);
/* The run's only plug-in, unless that is the baseline; otherwise the default variant. Of
 * several forms of the plug-in, the last. */
const char *usual_subject(const results *all);

/* The contenders with these names, the subject, the baselines and the floors; all, if there are no
 * names. Each time is its comparable_time, so that any two of one case can be divided. */
results_view view_contenders(const results *all, const text_list *names, const char *subject);
/* The sweeps alone. The files of a data set become one case for each value, with the
 * geometric mean of their times; a contender that lacks one of them has no measurement there. */
results_view view_sweep_means(const results *all);
void view_free(results_view *view);

#endif
