/* The table of patterns: a shape, and how each problem is staged on it. */
#ifndef FLOODBENCH_GENERATORS_CATALOGUE_H
#define FLOODBENCH_GENERATORS_CATALOGUE_H

#include "generators/shapes/shapes.h"
#include "generators/trips.h"

/* The swans always sit at the shape's two ends. */
typedef enum lake_plan {
    LAKE_AS_DRAWN,
    LAKE_CUT,   /* the waist freezes, so each swan searches half the corridor in vain on day 0 */
    LAKE_SHORES /* the first and last rows thaw, so neither swan is shut in a small pond */
} lake_plan;

typedef struct pattern {
    const char *name;
    unsigned problems; /* bit n is fb_problem n */
    shape_drawer *draw;
    trip_plan trip;
    lake_plan lake;
    const char *worst_for;
    pattern_parameter parameters[MOST_PARAMETERS]; /* the unused ones have no name */
} pattern;

/* The patterns of one problem, in order; NULL past the end. */
const pattern *catalogue_at(fb_problem problem, size_t index);

#endif
