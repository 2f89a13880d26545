/* What the terminal table and the report say about a run. Arrays and texts are to be freed. */
#ifndef FLOODBENCH_RESULTS_SUMMARY_H
#define FLOODBENCH_RESULTS_SUMMARY_H

#include "bench/results/results.h"

/* One contender over the cases of a group. A timeout enters each mean at its limit, so with any
 * timeouts `time` and `over_floor` are lower bounds and `speedup` is an upper bound. */
typedef struct standing {
    size_t contender_index;
    size_t status_counts[RESULT_STATUS_COUNT];
    /* From 1; tied contenders share a rank. 0 for the floor, and unless every case is ok. */
    size_t rank;
    bool tied;           /* it shares its rank */
    estimate time;       /* geometric mean, in nanoseconds; zeros after a wrong answer or a crash */
    estimate speedup;    /* over the baseline, on the cases that it finished; or zeros */
    estimate over_floor; /* time / the floor's time; or zeros */
    size_t slowest_case; /* its worst pattern; NO_INDEX if it has no time */
    estimate slowest_time;
    size_t weakest_case; /* where its speed-up is least; or NO_INDEX */
    estimate weakest_speedup;
    size_t wins;          /* cases on which it is fastest, or tied with the fastest */
    uint64_t peak_memory; /* the most over the cases */
} standing;

/* Cases that are summarised together: one kind of timing, problem, connectivity and size, binary
 * and many-valued apart, files apart from patterns. Sweeps are in no group. */
typedef struct result_group {
    timing_kind kind;
    fb_problem problem;
    uint32_t connectivity;
    bool many_valued, from_files;
    uint32_t rows, cols; /* 0 for files */
    size_t *cases;       /* indices into results.cases */
    size_t case_count;
    size_t baseline, floor; /* indices into results.contenders, or NO_INDEX */
    standing *standings;    /* the ranked ones, fastest first; then the rest; the floor last */
    size_t standing_count;
} result_group;

typedef struct summary {
    result_group *groups; /* kernels first, in the order of their first cases */
    size_t group_count;
} summary;

summary summarise(const results *all);
void summary_free(summary *groups);
/* NULL if the contender is not in the group. */
const standing *find_standing(const result_group *group, size_t contender_index);

/* How many times faster a contender is than its rivals, taking the fastest rival on each case. It
 * covers the cases on which the contender and a rival have a time; zeros if there are none. */
typedef struct advantage {
    estimate mean, least;
    size_t least_case, case_count;
} advantage;

advantage advantage_over(const results *all, const result_group *group, size_t contender_index,
                         const size_t *rivals, size_t rival_count);
/* The rivals are all contenders of the group with one of these names, at any thread count. */
advantage advantage_over_names(const results *all, const result_group *group,
                               size_t contender_index, const char *const *names, size_t name_count);
/* The fastest measurement of that kind on a case, the floor aside; NULL if none is ok. */
const measurement *fastest_on_case(const results *all, size_t case_index, timing_kind kind);

/* "label 1000x1000, 8-connected, many-valued", "swans on files, whole process" */
char *group_title(const result_group *group);
/* "rowsweep x2" on several threads, otherwise the name. */
char *contender_label(const contender *who);

typedef struct machine_noise {
    double spread; /* the typical distance of a sample from its median, as a share of that */
    bool noisy;    /* by that, or by the load of other programs */
} machine_noise;

machine_noise measure_noise(const results *all);

#endif
