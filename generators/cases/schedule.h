/* Which cases are tried, and in what order. A plan and an index give the same case on every
 * platform, whatever was asked for before. */
#ifndef FLOODBENCH_GENERATORS_CASES_SCHEDULE_H
#define FLOODBENCH_GENERATORS_CASES_SCHEDULE_H

#include "generators/cases/cases.h"

typedef struct case_schedule case_schedule;

/* Both take a plan that passes check_plan, and return NULL when memory runs out. */

/* For a search that may stop at any time: three small cases, the hardest patterns, a burst of small
 * cases, then the other patterns and edges with small cases between them. That is the opening. The
 * rest of the small cases follow, among random and mutated ones that have no end. With
 * `with_volumes`, every fifth case comes from such a schedule of volumes. */
case_schedule *schedule_create(const case_plan *plan);
/* For a test set, which is the opening alone: from the smallest cases to the largest. */
case_schedule *schedule_create_suite(const case_plan *plan);
void schedule_free(case_schedule *schedule);

/* Every edge and every pattern has an index below this. */
uint64_t schedule_opening(const case_schedule *schedule);
fb_status schedule_case(case_schedule *schedule, uint64_t index, fb_case *result, case_name *name,
                        fb_error *error);

#endif
