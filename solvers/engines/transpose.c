#include "engines/transpose.h"

#include "core/scheduler.h"
#include "core/strips.h"
#include "engines/interleave.h"

#include <string.h>

enum { SIDE = FB_LINE };

/* Takes `loaded` lines and gives `stored` ones, from the first on. */
FB_ALWAYS_INLINE void transpose_block(const uint8_t *from, size_t from_stride, size_t loaded,
                                      uint8_t *to, size_t to_stride, size_t stored) {
    fb_line lines[SIDE] = {{0}};
#pragma GCC unroll 16
    for (size_t i = 0; i < SIDE; i++) {
        if (i < loaded) {
            memcpy(&lines[i], from + i * from_stride, SIDE);
        }
    }
    fb_transpose_lines(lines, SIDE, SIDE);
#pragma GCC unroll 16
    for (size_t i = 0; i < SIDE; i++) {
        if (i < stored) {
            memcpy(to + i * to_stride, &lines[i], SIDE);
        }
    }
}

/* From `first` up to `end` along the long side. */
static fb_grid stretch_of(const fb_grid *grid, bool tall, uint32_t first, uint32_t end) {
    fb_grid stretch = *grid;
    stretch.cells += first * (tall ? grid->stride : 1);
    *(tall ? &stretch.rows : &stretch.cols) = end - first;
    return stretch;
}

/* For a grid that is thinner than a block. The inner loop takes the long side, a stretch at a time
 * so that its cache lines serve for the whole of the short one. */
static void transpose_cells(const fb_grid *from, bool tall, uint8_t *restrict to,
                            size_t to_stride) {
    enum { STRETCH = 1024 };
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

/* Two lines at a time, from or to pairs of cells without gaps. Returns how far it came. */
static uint32_t transpose_pairs(const fb_grid *from, bool tall, uint8_t *to, size_t to_stride) {
    uint32_t done = 0;
    for (fb_line lines[2]; done + SIDE <= (tall ? from->rows : from->cols); done += SIDE) {
        if (tall) {
            memcpy(&lines[0], from->cells + 2 * done, SIDE);
            memcpy(&lines[1], from->cells + 2 * done + SIDE, SIDE);
            fb_transpose_lines(lines, 2, SIDE);
            memcpy(to + done, &lines[0], SIDE);
            memcpy(to + to_stride + done, &lines[1], SIDE);
        } else {
            memcpy(&lines[0], from->cells + done, SIDE);
            memcpy(&lines[1], from->cells + from->stride + done, SIDE);
            fb_transpose_lines(lines, 2, 2);
            memcpy(to + 2 * done, &lines[0], SIDE);
            memcpy(to + 2 * done + SIDE, &lines[1], SIDE);
        }
    }
    return done;
}

/* Where short rows have no gaps, the line of one runs on into the next ones, which are stored after
 * it. So blocks will do until near the end. Returns how far it came. */
static uint32_t transpose_thin_blocks(const fb_grid *from, bool tall, uint8_t *to,
                                      size_t to_stride) {
    uint32_t length = tall ? from->rows : from->cols, breadth = tall ? from->cols : from->rows;
    if (breadth == 1 || (tall ? from->stride : to_stride) != breadth) {
        return 0;
    }
    if (breadth == 2) {
        return transpose_pairs(from, tall, to, to_stride);
    }
    uint32_t done = 0;
    for (const uint8_t *cells = from->cells; done + 2 * SIDE <= length; done += SIDE) {
        if (tall) {
            transpose_block(cells + done * breadth, breadth, SIDE, to + done, to_stride, breadth);
        } else {
            transpose_block(cells + done, from->stride, breadth, to + done * breadth, breadth,
                            SIDE);
        }
    }
    return done;
}

/* The last block of a row or column overlaps the one before. Blocks go across the short side first.
 */
static void transpose_stretch(const fb_grid from, bool tall, uint8_t *to, size_t to_stride) {
    uint32_t length = tall ? from.rows : from.cols, breadth = tall ? from.cols : from.rows;
    if (breadth < SIDE || length < SIDE) {
        uint32_t done = breadth < SIDE ? transpose_thin_blocks(&from, tall, to, to_stride) : 0;
        fb_grid rest = stretch_of(&from, tall, done, length);
        transpose_cells(&rest, tall, to + done * (tall ? 1 : to_stride), to_stride);
        return;
    }
    for (uint32_t along = 0; along < length; along += SIDE) {
        for (uint32_t across = 0; across < breadth; across += SIDE) {
            size_t row = fb_min(tall ? along : across, from.rows - SIDE);
            size_t col = fb_min(tall ? across : along, from.cols - SIDE);
            transpose_block(from.cells + row * from.stride + col, from.stride, SIDE,
                            to + col * to_stride + row, to_stride, SIDE);
        }
    }
}

typedef struct transposition {
    const fb_grid *from;
    uint8_t *to;
    size_t to_stride;
} transposition;

/* The range counts 64 cells of the long side as one. */
static void transpose_range(void *job, uint32_t first, uint32_t end) {
    const transposition *work = job;
    bool tall = work->from->rows > work->from->cols;
    uint32_t length = tall ? work->from->rows : work->from->cols;
    transpose_stretch(stretch_of(work->from, tall, 64 * first, fb_min(64 * end, length)), tall,
                      work->to + 64 * first * (tall ? 1 : work->to_stride), work->to_stride);
}

/* The calling thread alone works on the low grid. While that fits in a cache, fetching it from a
 * distant core costs more than a thread saves. */
void fb_transpose(const fb_grid *from, uint8_t *to, size_t to_stride, fb_context *context) {
    enum { MOST_CACHED_CELLS = 1 << 24 };
    const fb_grid upright = {.rows = fb_max(from->rows, from->cols),
                             .cols = fb_min(from->rows, from->cols)};
    fb_strips strips = fb_split_rows(&upright, context);
    strips.rows = fb_words_for(upright.rows);
    if (strips.count > 1 && from->rows * from->cols <= MOST_CACHED_CELLS &&
        !fb_forces_threads(context) && !fb_team_is_close()) {
        strips.count = 1;
    }
    fb_share_rows(strips, fb_steps_to_move(2 * (size_t)from->rows * from->cols), transpose_range,
                  &(transposition){from, to, to_stride});
}

fb_grid fb_transposed(const fb_grid *grid, fb_context *context) {
    uint8_t *cells = FB_SCRATCH(context, uint8_t, (size_t)grid->rows * grid->cols);
    fb_enter_phase(context, "transpose");
    if (cells) {
        fb_transpose(grid, cells, grid->rows, context);
    }
    return fb_grid_over(cells, fb_flat_shape(grid->cols, grid->rows));
}
