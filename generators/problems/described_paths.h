/* A promise that cells are connected, through their sides. Every cell but a solid one, or a border
 * with a text of its own, can be walked on. Both take one grid, in time linear in its cells. */
#ifndef FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_PATHS_H
#define FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_PATHS_H

#include "generators/problems/described.h"

bool is_passable(const grid_rules *rules, uint32_t value);
/* FB_ERROR_INPUT, naming a cell that is cut off, unless the grid keeps the promise. */
fb_status check_connection(const fb_case *instance, fb_error *error);
/* Opens solid cells until it does, as far as the forced cells allow. */
fb_status join_up(fb_case *instance, fb_error *error);

#endif
