/* The wrong programs that a test set is meant to fail. */
#ifndef FLOODBENCH_SUITE_TARGETS_H
#define FLOODBENCH_SUITE_TARGETS_H

#include "bench/judge/verdict.h"

typedef struct target {
    program prepared;
    char *fate; /* the verdict and the case; NULL while it has passed all */
} target;

typedef struct target_list {
    target *items;
    size_t count, alive;
} target_list;

/* Dies with EXIT_USAGE if one does not compile. */
target_list prepare_targets(fb_problem problem, const text_list *paths);
/* Runs those that are alive. True if one fails on the case, which is known as STEM.in. */
bool try_targets(target_list *targets, const fb_case *instance, const char *stem);
/* A line for each. */
void print_fates(const target_list *targets, uint64_t cases_tried);
void target_list_free(target_list *targets);

#endif
