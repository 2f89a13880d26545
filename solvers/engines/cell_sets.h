/* Disjoint sets of cells, with path halving, and two-pass labelling over them.
 *
 * A set's root is its least index, so a parent never follows its child in raster order and one
 * forward pass flattens the forest. Indices are those of a padded grid (see padded.h). Index 0 is
 * no cell: it is the parent of all that is closed. */
#ifndef FLOODBENCH_ENGINES_CELL_SETS_H
#define FLOODBENCH_ENGINES_CELL_SETS_H

#include "engines/padded.h"
#include "simd/bits.h"

typedef struct fb_cell_sets {
    uint32_t *parents;
    fb_padded layout;
} fb_cell_sets;

static inline bool fb_cell_sets_create(fb_cell_sets *sets, const fb_grid *grid,
                                       fb_context *context) {
    sets->layout = fb_pad(grid);
    sets->parents = FB_SCRATCH(context, uint32_t, sets->layout.size);
    if (sets->parents) {
        fb_paint_border(sets->parents, sizeof *sets->parents, sets->layout, 0);
    }
    return sets->parents;
}

static inline uint32_t fb_find(uint32_t *parents, uint32_t cell) {
    while (parents[cell] != cell) {
        parents[cell] = parents[parents[cell]];
        cell = parents[cell];
    }
    return cell;
}

static inline uint32_t fb_union(uint32_t *parents, uint32_t first, uint32_t second) {
    first = fb_find(parents, first);
    second = fb_find(parents, second);
    return parents[fb_max(first, second)] = fb_min(first, second);
}

/* What makes cells one region: they are equal under `mask`, and not `closed`. */
typedef struct fb_likeness {
    uint8_t mask;
    int closed; /* -1: no value is */
    bool diagonal;
} fb_likeness;

/* The first pass: joins each cell of a row to its equal neighbours to the left and above. */
static inline void fb_unite_row(const fb_cell_sets *sets, const fb_grid *grid, uint32_t row,
                                fb_likeness same) {
    const uint8_t *here = fb_grid_row(grid, row), *above = row ? here - grid->stride : NULL;
    uint32_t *parents = sets->parents, width = sets->layout.width, cols = grid->cols;
    uint32_t cell = fb_padded_index(sets->layout, row, 0), parent = 0;
    int left = -1, above_left = -1;
    for (uint32_t col = 0; col < cols; col++, cell++) {
        int value = here[col] & same.mask, up = above ? above[col] & same.mask : -1;
        if (value == same.closed) {
            parent = 0;
        } else if (value == up) {
            bool separate = value == left && value != above_left && !same.diagonal;
            parent = separate ? fb_union(parents, parent, cell - width) : parents[cell - width];
        } else {
            if (value != left) {
                parent = same.diagonal && value == above_left ? parents[cell - width - 1] : cell;
            }
            if (same.diagonal && above && col + 1 < cols && above[col + 1] == value) {
                uint32_t corner = parents[cell - width + 1];
                parent = parent == cell ? corner : fb_union(parents, parent, corner);
            }
        }
        parents[cell] = parent;
        left = value;
        above_left = up;
    }
}

/* The second pass: overwrites each parent with the region's number, and returns how many. */
static inline uint32_t fb_number_sets(const fb_cell_sets *sets) {
    uint32_t *parents = sets->parents, count = 0;
    for (uint32_t cell = sets->layout.width, end = sets->layout.size - sets->layout.width;
         cell < end; cell++) {
        parents[cell] = parents[cell] == cell ? ++count : parents[parents[cell]];
    }
    return count;
}

static inline uint32_t fb_label_cells(const fb_cell_sets *sets, const fb_grid *grid,
                                      fb_likeness same, const fb_context *context) {
    fb_enter_phase(context, "unite");
    for (uint32_t row = 0; row < grid->rows; row++) {
        fb_unite_row(sets, grid, row, same);
    }
    fb_enter_phase(context, "number");
    return fb_number_sets(sets);
}

#endif
