/* What the terminal table and the report say about a run. Arrays and texts are to be freed. */
#ifndef FLOODBENCH_RESULTS_SUMMARY_H
#define FLOODBENCH_RESULTS_SUMMARY_H

#include "bench/results/results.h"

/* One contender over the cases of a group. A timeout enters each mean at its limit, so with any
 * timeouts `time` and `over_floor` are lower bounds and `speedup` is an upper bound. */
typedef struct standing {
    size_t contender_index;
    size_t status_counts[RESULT_STATUS_COUNT];
    bool does_less; /* than the others: the floor, or labels alone */
    bool failed;    /* on some case; then it has no figures, and counts as nobody's rival */
    bool complete;  /* it has a time or a timeout on every case, so that its mean compares */
    /* From 1; tied contenders share a rank. 0 if it does less, and unless every case is ok. */
    size_t rank;
    bool tied;           /* it shares its rank */
    estimate time;       /* geometric mean, in nanoseconds */
    estimate per_cell;   /* the same, for a cell */
    estimate speedup;    /* over the baseline, on the cases that it finished; or zeros */
    estimate over_floor; /* time / the floor's time; or zeros */
    size_t slowest_case; /* its worst pattern; NO_INDEX if it has no time */
    estimate slowest_time;
    size_t wins; /* cases on which it is fastest, or tied with the fastest */
    uint32_t fewest_threads, most_threads; /* that it really used; 0 if unknown */
    double most[METRIC_COUNT];             /* each figure, on the case where it is greatest */
} standing;

/* Cases that are summarised together: one kind of timing, problem, connectivity and size, binary
 * and many-valued apart, each width of cell apart, files apart from patterns. A data set is kept
 * whole, whatever its files hold. Sweeps are in no group. */
typedef struct result_group {
    timing_kind kind;
    const fb_problem_descriptor *problem;
    uint32_t connectivity;
    bool many_valued, from_files, with_stats;
    const char *data_set; /* the results' own text; "" unless it is one data set */
    /* Not 0 if it holds all the data sets of its problem and connectivity. With two or more, each
     * has a group of its own as well. */
    size_t data_set_count;
    fb_shape shape; /* for files, only the width of a cell */
    size_t *cases;  /* indices into results.cases */
    size_t case_count;
    size_t baseline, floor; /* on their fewest threads: indices into contenders, or NO_INDEX */
    standing
        *standings; /* the ranked ones, fastest first; then the rest; last, those that do less */
    size_t standing_count;
} result_group;

typedef struct summary {
    result_group *groups; /* kernels first, in the order of their first cases */
    size_t group_count;
} summary;

/* Fills in the standings, the baseline and the floor of a group that has its cases. */
void rank_group(const results *all, result_group *group);

static inline bool is_of_volumes(const result_group *group) {
    return group->connectivity == 6 || group->connectivity > 8;
}

summary summarise(const results *all);
void summary_free(summary *groups);
/* NULL if the contender is not in the group. */
const standing *find_standing(const result_group *group, size_t contender_index);

/* That of this name on so many threads or, with `threads` 0, on the most. NULL if there is none, or
 * if `group` is NULL. */
const standing *named_standing(const results *all, const result_group *group, const char *name,
                               uint32_t threads);

/* Whom the headline quotes: the subject on one thread and on the most, even where it loses; in a
 * group without it, the default variant likewise, or else the winner. Returns their number. */
size_t featured_standings(const results *all, const result_group *group, const char *subject,
                          const standing *chosen[2]);

/* The group that stands for a problem: patterns at its benchmark size, if the run has those. NULL
 * if the run has no group of that problem. */
const result_group *main_group(const summary *groups, timing_kind kind,
                               const fb_problem_descriptor *problem);
/* Each problem's main group, that of its volumes, and its data sets at each connectivity. They are
 * of kernels if the run has any. Returns their number. */
#define MOST_HEADLINE_GROUPS (7 * (FB_PROBLEM_COUNT + 1))
size_t headline_groups(const summary *groups, const result_group **chosen);
/* The whole processes on the same kind of cases as these kernels; or NULL. */
const result_group *process_group(const summary *groups, const result_group *kernels);
/* Whether `part` is one of several data sets that `whole` holds together. */
bool is_part_of(const result_group *part, const result_group *whole);
/* Whether it is a part of any group. */
bool is_one_of_several_sets(const result_group *group);

/* How many times faster a contender is than its rivals, taking the fastest rival on each case. It
 * covers the cases on which the contender and a rival have a time; zeros if there are none. */
typedef struct advantage {
    estimate mean, least;
    size_t least_case, case_count;
} advantage;

typedef enum rivalry {
    AGAINST_PEER,
    AGAINST_BASELINE,
    AGAINST_BOTH,
    OVER_BASELINE,   /* whatever the threads of either, and the baseline over itself */
    AGAINST_SAME_IO, /* a process that reads and writes as this one does, but solves by bfs */
    AGAINST_LABELS_ALONE,
    AGAINST_DEFAULT,
    AGAINST_ONE_THREAD /* of its own */
} rivalry;

/* One thread meets one thread, and several meet each rival's best count. Zeros if `entry` is NULL
 * or has failed. */
advantage advantage_against(const results *all, const result_group *group, const standing *entry,
                            rivalry kind);
/* In a run with statistics, a time over that of labelling alone on as many threads; or zeros. */
estimate cost_of_statistics(const results *all, const result_group *group, const standing *entry);

/* How many times over a program's worst case fits into the judge's limits; 0 where it is unknown.
 */
typedef struct judge_margins {
    double time, memory;
} judge_margins;

judge_margins margins_of(const results *all, const result_group *group, const standing *entry);

/* These three look at one case of the group, and pass over contenders that have failed or that do
 * less. The fastest measurement, or NULL if none is ok. */
const measurement *fastest_on_case(const results *all, const result_group *group,
                                   size_t case_index);

/* The fastest of those that clearly beat `own`, or NULL. */
const measurement *clear_winner_over(const results *all, const result_group *group,
                                     const measurement *own);
/* Whether it is first or tied for first, by the rule of the ranks. */
bool leads_on_case(const results *all, const result_group *group, const standing *entry,
                   size_t case_index);

size_t count_failures(const results *all);

typedef struct machine_noise {
    double spread; /* the typical distance of a sample from its median, as a share of that */
    bool noisy;    /* by that, or by the load of other programs */
} machine_noise;

machine_noise measure_noise(const results *all);

#endif
