/* What the swans' answer leaves out: the day on which each cell melts, and a route. */
#ifndef FLOODBENCH_DRAWING_THAW_H
#define FLOODBENCH_DRAWING_THAW_H

#include <floodbench.h>

/* A day per cell in raster order, 0 for water. Free the result. */
uint32_t *melt_days(const fb_grid *lake);

/* Sets `marks` to `mark` along a shortest route between the swans over the water of `day`. */
void mark_route(const fb_grid *lake, const uint32_t *days, uint32_t day, uint8_t *marks,
                uint8_t mark);

#endif
