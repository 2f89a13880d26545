/* Reducing a failing case as a problem: it stays valid, and keeps failing. */
#ifndef FLOODBENCH_JUDGE_SHRINK_H
#define FLOODBENCH_JUDGE_SHRINK_H

#include "generators/cases/cases.h"

typedef enum shrink_reply { SHRINK_FAILS, SHRINK_PASSES, SHRINK_STOP } shrink_reply;

typedef struct shrink_request {
    shrink_reply (*try_case)(void *user, const fb_case *candidate);
    /* Asked after every edit, since many edits in a row may give nothing new to try. */
    bool (*must_stop)(void *user);
    void *user;
    /* If not NULL, and the result has more than TINY_CELLS cells, tiny cases of this plan are tried
     * too: a case that can lose nothing need not be the smallest. */
    const case_plan *fresh_cases;
} shrink_request;

/* The plan for volumes if the case is one, and otherwise for flat grids. */
case_plan plan_like(const case_plan *plan, const fb_case *instance);
/* Replaces `instance` by ever simpler cases that fail. True if it ended because no row, column,
 * step or cell could go, and false if it was stopped. */
bool shrink_case(const shrink_request *request, fb_case *instance);

#endif
