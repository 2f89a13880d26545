/* Transposing bytes. Packed solvers pay for each row, and for a whole vector however few cells the
 * row has, so a tall narrow grid is better solved on its side. */
#ifndef FLOODBENCH_ENGINES_TRANSPOSE_H
#define FLOODBENCH_ENGINES_TRANSPOSE_H

#include "engines/estimate_constants.h"
#include "simd/sets.h"

static inline bool fb_is_tall_and_narrow(const fb_grid *grid) {
    return grid->cols <= FB_WIDEST_TO_TRANSPOSE && grid->rows >= 4 * grid->cols;
}

/* Column c of `from` becomes row c of `to`. */
void fb_transpose(const fb_grid *from, uint8_t *to, size_t to_stride, fb_context *context)
    FB_PER_SET(fb_transpose);

/* A transposed copy in scratch memory; its cells are NULL if that ran out. */
fb_grid fb_transposed(const fb_grid *grid, fb_context *context) FB_PER_SET(fb_transposed);

#endif
