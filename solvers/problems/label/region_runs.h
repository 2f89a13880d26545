/* Going through a label map, or any grid, a run of equal cells at a time. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_REGION_RUNS_H
#define FLOODBENCH_PROBLEMS_LABEL_REGION_RUNS_H

#include "problems/label/regions.h"
#include "simd/bits.h"
#include "simd/sets.h"

typedef uint32_t fb_run_lister(const uint8_t *cells, uint32_t cell_bytes, uint32_t count,
                               uint32_t *starts);
FB_COPIES(fb_run_lister, fb_list_equal_runs);

/* The columns are inclusive. A long run comes in pieces. */
typedef struct fb_run {
    uint64_t value;
    uint32_t layer, row, first, last;
} fb_run;

/* Returns whether to go on. */
typedef bool fb_run_visitor(void *job, fb_run run);

/* Visits each run that is not of the background, in raster order. False if a visit was. */
FB_ALWAYS_INLINE bool fb_each_run(fb_grid grid, uint64_t background, fb_isa isa,
                                  fb_run_visitor *visit, void *job) {
    fb_run_lister *list_runs = FB_COPY_FOR(isa, fb_list_equal_runs);
    uint32_t starts[FB_MOST_LISTED_LABELS + 16];
    for (uint32_t layer = 0; layer < grid.layers; layer++) {
        const fb_grid flat = fb_grid_layer(&grid, layer);
        for (uint32_t row = 0; row < flat.rows; row++) {
            for (uint32_t col = 0; col < flat.cols; col += FB_MOST_LISTED_LABELS) {
                uint32_t count = list_runs(fb_grid_row(&flat, row) + (size_t)col * flat.cell_bytes,
                                           flat.cell_bytes, flat.cols - col, starts);
                for (uint32_t i = 0; i < count; i++) {
                    fb_run run = {fb_grid_value(&flat, row, col + starts[i]), layer, row,
                                  col + starts[i], col + starts[i + 1] - 1};
                    if (run.value != background && !visit(job, run)) {
                        return false;
                    }
                }
            }
        }
    }
    return true;
}

/* Runs come in raster order. A region whose area is 0 starts anew, with a value of 0. */
static inline void fb_add_run(fb_region_stats *region, fb_run run) {
    if (region->area == 0) {
        *region = (fb_region_stats){.front = run.layer, .top = run.row, .left = run.first};
    }
    uint32_t length = run.last - run.first + 1;
    region->area += length;
    region->row_sum += (uint64_t)length * run.row;
    region->col_sum += (uint64_t)length * (run.first + run.last) / 2;
    region->left = fb_min(region->left, run.first);
    region->right = fb_max(region->right, run.last);
    if (run.layer == 0) {
        region->bottom = run.row;
        return;
    }
    region->layer_sum += (uint64_t)length * run.layer;
    region->back = run.layer;
    region->top = fb_min(region->top, run.row);
    region->bottom = fb_max(region->bottom, run.row);
}

#endif
