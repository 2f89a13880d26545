/* What the terminal and the report call the parts of a run. Each `char *` is to be freed, and may
 * hold users' text. */
#ifndef FLOODBENCH_RESULTS_NAMES_H
#define FLOODBENCH_RESULTS_NAMES_H

#include "bench/results/summary.h"
#include "bench/results/sweeps.h"

/* "label 1000x1000, 8-connected, many-valued", "swans on files, whole process" */
char *group_title(const result_group *group);
/* "rowsweep x2" on several threads, otherwise the name. */
char *contender_label(const contender *who);
/* The pattern or the file, after its data set: "scans/page.png". */
char *input_name(const result_case *member);
/* "wrong on 2, not run on 1"; NULL if it is ok on every case. */
char *missing_times(const result_group *group, const standing *entry);
/* The status that best explains why a contender has no time. */
const char *gravest_status(const standing *entry);
/* "opencv", "bfs", "the faster of bfs and opencv" */
char *rivals_label(const results *all, timing_kind timed, rivalry kind);

/* "label 1000x1000, 8-connected, noise:grain=4" */
char *sweep_title(const results *all, const sweep *swept);
/* The same without the value of a sweep that crosses this one, and that value. */
char *series_title(const results *all, const sweep *swept);
char *cross_label(const results *all, const sweep *swept);
/* What varies, such as "density" or a parameter's key. */
const char *sweep_subject(const results *all, const sweep *swept);
/* "0.5", or for sizes and shapes "16x62500" */
char *position_label(const results *all, const sweep *swept, const sweep_point *point);
/* In a sweep of threads, a curve stands for a variant at every count. */
char *curve_label(const results *all, const sweep *swept, const sweep_curve *curve);

#endif
