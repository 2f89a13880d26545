/* The cases that a campaign runs: the user's files, or else the generated ones. */
#ifndef FLOODBENCH_STRESS_SUPPLY_H
#define FLOODBENCH_STRESS_SUPPLY_H

#include "bench/judge/stress/options.h"
#include "generators/cases/schedule.h"

typedef struct case_supply {
    const stress_options *options;
    case_schedule *schedule;
    text_list paths;
    fb_case *files; /* read once, since one may be a pipe */
} case_supply;

/* Reads every file now, and warns of each answer file that disagrees with our answer. */
case_supply supply_open(const stress_options *options);
void supply_close(case_supply *supply);

typedef struct supplied_case {
    fb_case instance;
    char *origin;   /* words for where it came from */
    bool full_size; /* an edge or a pattern at the plan's whole size */
    bool refused;   /* by the problem's validator; then there is nothing to free */
} supplied_case;

/* The caller frees the instance and the origin. */
supplied_case generate_case(const case_supply *supply, uint64_t index);
supplied_case supply_case(const case_supply *supply, uint64_t index);

#endif
