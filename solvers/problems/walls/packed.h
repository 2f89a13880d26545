/* The solvers of walls that work on packed bits. */
#ifndef FLOODBENCH_PROBLEMS_WALLS_PACKED_H
#define FLOODBENCH_PROBLEMS_WALLS_PACKED_H

#include "engines/plane.h"

FB_PER_SET_SOLVERS(walls);

#define FB_ROOMS_RULE ((fb_rule){.selects = true, .selection = {1, 0, false}})

#endif
