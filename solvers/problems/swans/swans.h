/* Finding the swans, which is the same in every variant. */
#ifndef FLOODBENCH_PROBLEMS_SWANS_SWANS_H
#define FLOODBENCH_PROBLEMS_SWANS_SWANS_H

#include <floodbench/shape.h>

#include <string.h>

typedef struct fb_swan_tally {
    uint32_t count; /* stops at 3 */
    fb_cell swans[2];
} fb_swan_tally;

static inline void fb_tally_swan(fb_swan_tally *tally, fb_cell swan) {
    if (tally->count < 2) {
        tally->swans[tally->count] = swan;
    }
    tally->count += tally->count < 3;
}

static inline void fb_tally_row(fb_swan_tally *tally, const fb_grid *grid, uint32_t row) {
    const uint8_t *cells = fb_grid_row(grid, row), *end = cells + grid->cols;
    for (const uint8_t *at = cells; (at = memchr(at, 'L', (size_t)(end - at))); at++) {
        fb_tally_swan(tally, (fb_cell){row, (uint32_t)(at - cells)});
    }
}

/* False unless there are exactly two. They come in raster order. */
static inline bool fb_find_swans(const fb_grid *grid, fb_cell swans[2]) {
    fb_swan_tally tally = {0};
    for (uint32_t row = 0; row < grid->rows; row++) {
        fb_tally_row(&tally, grid, row);
    }
    memcpy(swans, tally.swans, sizeof tally.swans);
    return tally.count == 2;
}

#endif
