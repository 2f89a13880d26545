/* The solvers of swans that work on packed bits. */
#ifndef FLOODBENCH_PROBLEMS_SWANS_PACKED_H
#define FLOODBENCH_PROBLEMS_SWANS_PACKED_H

#include "problems/swans/packed_lake.h"

FB_PER_SET_SOLVERS(swans);

/* What auto falls back on. It has one copy for all sets. */
fb_solver_function fb_swans_bfs;

#endif
