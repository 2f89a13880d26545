/* The cases that a run will measure, in order. */
#ifndef FLOODBENCH_TIMING_PLAN_H
#define FLOODBENCH_TIMING_PLAN_H

#include "bench/measure/user_files.h"
#include "bench/results/results.h"

typedef struct planned_case {
    result_case facts;     /* all but the hash */
    const user_file *file; /* NULL for a pattern, which is generated when its turn comes */
    char *setting;         /* "KEY=VALUE" in a sweep of a plug-in's parameter, or NULL */
} planned_case;

typedef struct plan {
    planned_case *cases;
    size_t count;
    user_files inputs;
} plan;

/* Reads every file and checks every pattern now, so that a mistake costs no measuring. Files go to
 * the chosen problem, or else to label, and replace the patterns unless those are named or
 * `keep_patterns` is set. The selection has at least one size, and must outlive the plan. */
plan plan_cases(const selection *chosen, bool keep_patterns);
void plan_free(plan *cases);

/* The steps of plan_cases. The first gives a plan with its files and no cases. */
plan plan_start(const selection *chosen);
/* For each connectivity: the chosen patterns or all, if `with_patterns`, and then those of the
 * `inputs`, which may be NULL, that go to this problem. */
void plan_add_problem(plan *cases, const selection *chosen, fb_problem problem, bool with_patterns,
                      const user_files *inputs);
/* Copies the texts. */
void plan_add(plan *cases, planned_case added);

/* "walls maze 1000x1000", fit for a terminal. Free it. */
char *case_title(const result_case *facts);

#endif
