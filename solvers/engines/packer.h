/* Packs a plane's rows from the top down. While all nonzero cells so far have one value, membership
 * alone decides what joins, which spares comparing each cell with its neighbours. */
#ifndef FLOODBENCH_ENGINES_PACKER_H
#define FLOODBENCH_ENGINES_PACKER_H

#include "engines/plane.h"

typedef struct fb_packer {
    bool by_value;  /* the rows so far need their values compared */
    uint64_t value; /* 0 until a member is seen; 1 if the rule ignores values */
} fb_packer;

static inline fb_packer fb_packer_for(const fb_plane *plane) {
    return (fb_packer){.by_value = plane->rule.by_value && !plane->rule.selects,
                       .value = !plane->rule.by_value};
}

/* Nonzero in each cell that is neither 0 nor the cell that `values` repeats. */
FB_ALWAYS_INLINE fb_bytes fb_strays(fb_bytes cells, fb_bytes values, size_t cell_bytes) {
    return cell_bytes == 1   ? fb_min_bytes(cells, cells ^ values)
           : cell_bytes == 2 ? (cells ^ values) & (fb_bytes)((fb_shorts)cells != 0)
           : cell_bytes == 4 ? (cells ^ values) & (fb_bytes)((fb_ints)cells != 0)
                             : (cells ^ values) & (fb_bytes)((fb_longs)cells != 0);
}

FB_ALWAYS_INLINE uint64_t fb_pack_nonzero(const uint8_t *block, fb_bytes values, size_t cell_bytes,
                                          fb_bytes *strays) {
#pragma GCC unroll 8
    for (size_t at = 0; at < 64 * cell_bytes; at += FB_VECTOR_BYTES) {
        *strays |= fb_strays(fb_load(block + at), values, cell_bytes);
    }
    return fb_nonzero_block(block, cell_bytes);
}

/* Packs the nonzero cells, and tells whether they all equal `value`. */
FB_ALWAYS_INLINE bool fb_pack_two_values(const uint8_t *cells, uint32_t cols, size_t room,
                                         uint64_t value, uint64_t *bits, size_t cell_bytes) {
    uint64_t in_each_cell = FB_ALL_BITS / (FB_ALL_BITS >> (64 - 8 * cell_bytes));
    fb_bytes values = (fb_bytes)((fb_longs){0} + value * in_each_cell), strays = {0};
    size_t whole = cols / 64;
    for (size_t word = 0; word < whole; word++) {
        bits[word] = fb_pack_nonzero(cells + 64 * word * cell_bytes, values, cell_bytes, &strays);
    }
    if (cols % 64) {
        fb_spare_block spare;
        fb_tail tail = fb_tail_of(cells, cell_bytes, cols, room, &spare);
        bits[whole] = fb_pack_nonzero(tail.block, values, cell_bytes, &strays) >> tail.shift &
                      fb_last_word_mask(cols);
    }
    return !fb_any(strays);
}

FB_ALWAYS_INLINE void fb_pack_next_row(fb_packer *packer, const fb_plane *plane, uint32_t row) {
    const uint8_t *cells = fb_grid_row(&plane->grid, row);
    uint64_t *members = fb_members_row(plane, row);
    uint32_t cols = plane->grid.cols;
    size_t room = fb_plane_room(plane, row);
    if (!plane->rule.selects) {
        return;
    }
    if (!plane->rule.by_value) {
        fb_pack_row(cells, cols, room, plane->rule.selection, members);
        return;
    }
    while (!FB_FOR_WIDTH(plane, fb_pack_two_values, cells, cols, room, packer->value, members)) {
        if (packer->value) {
            packer->by_value = true;
            return;
        }
        /* A short row's block runs on into the next rows, so the value may lie there. */
        for (size_t col = 0; !packer->value; col++) {
            packer->value = fb_grid_value(&plane->grid, row, col);
        }
    }
}

#endif
