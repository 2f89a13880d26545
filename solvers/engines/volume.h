/* The neighbours of a cell in a volume. With 6-connectivity they share a face with it, with 18 a
 * face or an edge, and with 26 also a corner. */
#ifndef FLOODBENCH_ENGINES_VOLUME_H
#define FLOODBENCH_ENGINES_VOLUME_H

#include <stdint.h>

/* Along how many axes a neighbour may lie off the cell. It serves flat grids too. */
static inline int fb_axes_crossed(uint32_t connectivity) {
    return connectivity <= 6 ? 1 : connectivity <= 18 ? 2 : 3;
}

typedef struct fb_step {
    int layers, rows, cols;
} fb_step;

/* The faces, then the edges, then the corners, so that a connectivity takes the first so many. */
static const fb_step fb_volume_steps[26] = {
    {0, 0, -1},  {0, 0, 1},   {0, -1, 0}, {0, 1, 0},   {-1, 0, 0},   {1, 0, 0},   {0, -1, -1},
    {0, -1, 1},  {0, 1, -1},  {0, 1, 1},  {-1, 0, -1}, {-1, 0, 1},   {1, 0, -1},  {1, 0, 1},
    {-1, -1, 0}, {-1, 1, 0},  {1, -1, 0}, {1, 1, 0},   {-1, -1, -1}, {-1, -1, 1}, {-1, 1, -1},
    {-1, 1, 1},  {1, -1, -1}, {1, -1, 1}, {1, 1, -1},  {1, 1, 1}};

/* The rows before a cell's own, in raster order, that may hold neighbours: the row above, the row
 * in front, and the rows above and below that one. */
enum { FB_EARLIER_ROWS = 4 };
static const fb_step fb_earlier_rows[FB_EARLIER_ROWS] = {
    {0, -1, 0}, {-1, 0, 0}, {-1, -1, 0}, {-1, 1, 0}};

/* How many of those do, and how many of them, from the first, also in the next columns. */
static inline int fb_rows_touched(uint32_t connectivity) {
    return fb_axes_crossed(connectivity) == 1 ? 2 : FB_EARLIER_ROWS;
}

static inline int fb_rows_touched_aslant(uint32_t connectivity) {
    return 2 * (fb_axes_crossed(connectivity) - 1);
}

#endif
