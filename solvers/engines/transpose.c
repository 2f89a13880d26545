#include "engines/transpose.h"

#include "core/call.h"
#include "engines/interleave.h"

#include <string.h>

enum { SIDE = FB_LINE };

static void transpose_block(const uint8_t *from, size_t from_stride, uint8_t *to,
                            size_t to_stride) {
    fb_line lines[SIDE];
#pragma GCC unroll 16
    for (size_t i = 0; i < SIDE; i++) {
        memcpy(&lines[i], from + i * from_stride, SIDE);
    }
    fb_transpose_lines(lines, SIDE, SIDE);
#pragma GCC unroll 16
    for (size_t i = 0; i < SIDE; i++) {
        memcpy(to + i * to_stride, &lines[i], SIDE);
    }
}

/* For a grid that is thinner than a block. The inner loop takes the long side, a stretch at a time
 * so that its cache lines serve for the whole of the short one. */
static void transpose_cells(const fb_grid *from, uint8_t *restrict to, size_t to_stride) {
    enum { STRETCH = 1024 };
    bool tall = from->rows > from->cols;
    size_t length = tall ? from->rows : from->cols, breadth = tall ? from->cols : from->rows;
    size_t from_along = tall ? from->stride : 1, from_across = tall ? 1 : from->stride;
    size_t to_along = tall ? 1 : to_stride, to_across = tall ? to_stride : 1;
    if (from_along == 1 && to_along == 1 && breadth == 1) {
        memcpy(to, from->cells, length);
        return;
    }
    for (size_t first = 0; first < length; first += STRETCH) {
        size_t end = length - first < STRETCH ? length : first + STRETCH;
        for (size_t across = 0; across < breadth; across++) {
            const uint8_t *source = from->cells + across * from_across;
            uint8_t *target = to + across * to_across;
#pragma GCC unroll 8
            for (size_t along = first; along < end; along++) {
                target[along * to_along] = source[along * from_along];
            }
        }
    }
}

/* The last block of a row or column overlaps the one before. Blocks go across the short side first.
 */
void fb_transpose(const fb_grid *from, uint8_t *to, size_t to_stride) {
    uint32_t length = fb_max(from->rows, from->cols), breadth = fb_min(from->rows, from->cols);
    if (breadth < SIDE) {
        transpose_cells(from, to, to_stride);
        return;
    }
    bool tall = from->rows == length;
    for (uint32_t along = 0; along < length; along += SIDE) {
        for (uint32_t across = 0; across < breadth; across += SIDE) {
            size_t row = fb_min(tall ? along : across, from->rows - SIDE);
            size_t col = fb_min(tall ? across : along, from->cols - SIDE);
            transpose_block(from->cells + row * from->stride + col, from->stride,
                            to + col * to_stride + row, to_stride);
        }
    }
}

fb_grid fb_transposed(const fb_grid *grid, fb_context *context) {
    uint8_t *cells = FB_SCRATCH(context, uint8_t, (size_t)grid->rows * grid->cols);
    fb_enter_phase(context, "transpose");
    if (cells) {
        fb_transpose(grid, cells, grid->rows);
    }
    return fb_grid_over(cells, fb_flat_shape(grid->cols, grid->rows));
}
