/* The cases that a run will measure, in order. */
#ifndef FLOODBENCH_TIMING_PLAN_H
#define FLOODBENCH_TIMING_PLAN_H

#include "bench/results/results.h"
#include "bench/timing/selection.h"

typedef struct planned_case {
    result_case facts;   /* all but the hash */
    const fb_case *file; /* NULL for a pattern, which is generated when its turn comes */
} planned_case;

typedef struct plan {
    planned_case *cases;
    size_t count;
    fb_case *files; /* one for each --input */
    size_t file_count;
} plan;

/* Reads every file and checks every pattern now, so that a mistake costs no measuring. Files go to
 * the chosen problem, or else to label, and replace the patterns unless those are named or
 * `keep_patterns` is set. The selection has at least one size. */
plan plan_cases(const selection *chosen, bool keep_patterns);
void plan_add_sweeps(plan *cases, const selection *chosen);
void plan_add_pattern(plan *cases, result_case facts);
void plan_free(plan *cases);

/* "walls maze 1000x1000", fit for a terminal. Free it. */
char *case_title(const result_case *facts);

#endif
