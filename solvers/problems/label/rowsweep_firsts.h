/* Finding each region's first cell in column-major order, from the run forest. It is the first cell
 * of a segment, and the cell above it in the plane is not in its region. Few cells are both. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_ROWSWEEP_FIRSTS_H
#define FLOODBENCH_PROBLEMS_LABEL_ROWSWEEP_FIRSTS_H

#include "engines/contacts.h"
#include "engines/forest.h"
#include "problems/label/regions.h"

static inline void lower_firsts(const fb_forest *forest, uint32_t plane_row, uint32_t word,
                                uint64_t cells, uint32_t *firsts) {
    const fb_plane *plane = forest->plane;
    const fb_segments segments = fb_segments_row(forest, plane_row);
    const fb_shape shape = {plane->grid.layers, plane->grid.rows, plane->grid.cols, 0};
    const bool volume = fb_is_volume(plane);
    const uint32_t row = volume ? word / plane->row_words : plane_row;
    const uint32_t first_col = 64 * (volume ? word % plane->row_words : word);
    for (; cells; cells &= cells - 1) {
        uint32_t bit = fb_lowest_bit(cells);
        uint32_t *first = &firsts[forest->parents[fb_node_at(segments, 64 * word + bit)] - 1];
        *first = fb_min(*first,
                        fb_column_major_place(shape, volume ? plane_row : 0, row, first_col + bit));
    }
}

/* The nodes hold the numbers, from 1, of entries in `firsts`. With several values, a cell is known
 * to be in the region of the one above only where the two have the same node. */
static __attribute__((noinline)) void find_strip_firsts(const fb_forest *forest, uint32_t strip,
                                                        uint32_t *firsts) {
    const fb_plane *plane = forest->plane;
    const fb_strip part = fb_strip_of(forest, strip);
    const uint32_t words = plane->words;
    const bool one_value = forest->sole_values[strip];
    for (uint32_t row = part.top; row < part.bottom; row++) {
        const uint32_t above_row = row - (row > part.top);
        const uint64_t *members = fb_members_row(plane, row),
                       *above = fb_members_row(plane, above_row);
        const fb_segments here = fb_segments_row(forest, row),
                          over = fb_segments_row(forest, above_row);
        for (uint32_t word = 0; word < words && !forest->repeats[row]; word += FB_LONG_LANES) {
            fb_longs cuts = (fb_longs)fb_load(here.cuts + word);
            fb_longs known = row > part.top ? (fb_longs)fb_load(above + word) : (fb_longs){0};
            if (!one_value) {
                fb_longs moved = cuts ^ (fb_longs)fb_load(over.cuts + word);
                known &= ~moved & (moved - 1) &
                         (fb_longs)(fb_load_widened(here.bases + word) ==
                                    fb_load_widened(over.bases + word));
            }
            fb_longs cells = fb_firsts((fb_longs)fb_load(members + word), cuts) & ~known;
            uint64_t lanes = fb_top_bits(cells | -cells) &
                             fb_last_word_mask(fb_min(words - word, FB_LONG_LANES));
            for (; lanes; lanes &= lanes - 1) {
                lower_firsts(forest, row, word + fb_lowest_bit(lanes), cells[fb_lowest_bit(lanes)],
                             firsts);
            }
        }
    }
}

#endif
