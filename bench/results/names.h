/* What the terminal and the report call the parts of a run. Each `char *` is to be freed, and may
 * hold users' text. */
#ifndef FLOODBENCH_RESULTS_NAMES_H
#define FLOODBENCH_RESULTS_NAMES_H

#include "bench/results/summary.h"
#include "bench/results/sweeps.h"
#include "bench/results/text.h"

/* "label 1000x1000, 8-connected, many-valued", "swans on files, whole process" */
char *group_title(const result_group *group);
/* "22 patterns", "1 file" */
char *input_count(const result_group *group, size_t count);
/* "1000x1000" */
short_text case_size(const result_case *member);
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
/* What varies, such as "density" or a parameter's key. */
const char *sweep_subject(const results *all, const sweep *swept);
/* "0.5", or for sizes and shapes "16x62500" */
char *position_label(const results *all, const sweep *swept, const sweep_point *point);
/* In a sweep of threads, a curve stands for a variant at every count. */
char *curve_label(const results *all, const sweep *swept, const sweep_curve *curve);

/* A sentence on how the kernels were timed; "" if the run does not say. */
const char *method_sentence(const results *all);
/* "first calls" or "warm calls" */
const char *calls_name(const results *all);
/* "3 files could not be read, and were skipped." */
char *skipped_sentence(const results *all);
bool counters_are_simulated(const results *all);
/* "read from the hardware" or "simulated by callgrind" */
const char *counter_origin(const results *all);
char *counters_sentence(const results *all);

#define RIVALS_SENTENCE "One thread is set against one, and more against each rival's best count."
#define LABELS_ALONE_SENTENCE                                                                      \
    "\"Labels alone\" is the default variant without statistics, on as many threads."
#define PHASES_SENTENCE                                                                            \
    "Phases are timed in calls of their own, so their sum is only near 100% of the ranked time. "  \
    "What marks no phases is left out."
#define PROJECTION_SENTENCE                                                                        \
    "A projection is no measurement. The strips of each split ran one by one on one thread, and "  \
    "its time counts the serial steps and the slowest strip of each parallel one. Real cores "     \
    "would also share memory and wait for each other."

#endif
