/* The lists in a described problem's row: values, patterns, edges, casts and tags. */
#ifndef FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_LISTS_H
#define FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_LISTS_H

#include "generators/problems/described.h"

void fill_described_lists(described_staging *described);
uint64_t classify_described(const fb_case *instance);
/* The values of a pattern's `place` parameter. */
enum { AT_ENDS, AT_ENDS_SWAPPED, IN_CORNERS, SIDE_BY_SIDE, WALLED_IN, ANYWHERE };

#endif
