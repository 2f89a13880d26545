/* The solvers of ward that work on packed bits. */
#ifndef FLOODBENCH_PROBLEMS_WARD_PACKED_H
#define FLOODBENCH_PROBLEMS_WARD_PACKED_H

#include "problems/ward/packed_wards.h"

FB_PER_SET_SOLVERS(ward);

/* rowsweep, from at least one ward that is packed already, and without the last cell. Unless it
 * `splits`, threads share only the writing. */
fb_status fb_reveal_by_runs(const fb_wards *wards, bool splits, fb_context *context)
    FB_PER_SET(fb_reveal_by_runs);

/* What auto falls back on. It has one copy for all sets. */
fb_solver_function fb_ward_bfs;

#endif
