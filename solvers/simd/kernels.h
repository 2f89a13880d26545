/* Row and tile kernels, one table per instruction set. They know no problem. Unless it says
 * otherwise, a kernel touches no byte of a grid or an answer past the `cols` that it is given. */
#ifndef FLOODBENCH_SIMD_KERNELS_H
#define FLOODBENCH_SIMD_KERNELS_H

#include "simd/bits.h"

#include <floodbench.h>

/* The cells whose byte under `mask` is `value`; or with `others`, the rest. */
typedef struct fb_selection {
    uint8_t mask, value;
    bool others;
} fb_selection;

/* For each cell of a row, whether it equals that neighbour. A neighbour off the grid is unequal.
 * Past the last column, `members` is 0, `up` is 1 if there is a row above, and the rest is noise.
 */
typedef struct fb_joins {
    const uint64_t *members; /* the cells that belong to regions */
    uint64_t *left, *up;
    uint64_t *up_left, *up_right; /* NULL for 4-connectivity */
} fb_joins;

typedef struct fb_row_counts {
    uint32_t members, links; /* a link joins a member to the left or up */
    uint32_t changed_words,
        changed_runs; /* the words that differ from those above, and their runs */
} fb_row_counts;

/* A row cut into segments. A segment lies within one word, and its members are known to be in one
 * region. It is a node of a forest: a cell's node is its word's base, plus the number of cuts up to
 * and including its bit. Words may share nodes. */
typedef struct fb_segments {
    uint64_t *cuts;
    uint32_t *bases;
} fb_segments;

static inline uint32_t fb_node_at(fb_segments row, uint32_t col) {
    return row.bases[col / 64] + fb_count_bits(row.cuts[col / 64] << (63 - col % 64));
}

/* An array of values per node needs this many readable entries after the last node. */
#define FB_NODE_SLACK 64

#define FB_SEVERAL UINT32_MAX

/* A row of cells, each with a region's id and weight, or zeros. Both have a zero before the first
 * cell, and run on to a zero after the last word. */
typedef struct fb_weighted_row {
    uint32_t *ids;
    uint8_t *weights;
} fb_weighted_row;

typedef struct fb_kernels {
    fb_isa isa;

    /* The least and the greatest row and column of at least one cell. */
    void (*bound_cells)(const fb_cell *cells, size_t count, fb_cell bounds[2]);

    /* -- Bytes to bits and back -- */
    void (*pack_row)(const uint8_t *cells, uint32_t cols, fb_selection chosen, uint64_t *bits);
    /* Packs the nonzero cells, and tells whether they all equal `value`. */
    bool (*pack_nonzero)(const uint8_t *cells, uint32_t cols, uint8_t value, uint64_t *bits);
    void (*unpack_row)(const uint64_t *bits, uint32_t cols, uint8_t clear, uint8_t set,
                       uint8_t *cells);
    /* Both fill in the joins but for `members`. `above` may be NULL. */
    void (*join_bytes)(const uint8_t *cells, const uint8_t *above, uint32_t cols,
                       const fb_joins *joins);
    void (*join_bits)(const uint64_t *above, uint32_t cols, const fb_joins *joins);

    uint32_t (*count_members)(const uint64_t *members, size_t words);
    fb_row_counts (*count_joins)(const fb_joins *joins, uint32_t words);

    /* -- Segments -- */
    /* Cuts a row into segments and unites them with those above. New nodes count from `next` and
     * must already be their own parents; returns the next unused one. A parent is never greater
     * than its child. */
    uint32_t (*link_row)(const fb_joins *joins, uint32_t words, fb_segments above, fb_segments row,
                         uint32_t *parents, uint32_t next);
    /* Sets marks[root] for the root of each of the row's chosen cells. */
    void (*mark_roots)(const uint64_t *chosen, fb_segments row, uint32_t words, uint32_t *parents,
                       uint8_t mark, uint8_t *marks);
    /* Each node from `first` up to `end` becomes its own parent. */
    void (*plant_nodes)(uint32_t *parents, uint32_t first, uint32_t end);
    /* The roots from `first`, a multiple of 64, up to `end`; it may stop once past `enough`. */
    uint32_t (*count_roots)(const uint32_t *parents, uint32_t first, uint32_t end, uint32_t enough);
    /* A bit for each of 64 * `words` nodes from `first` on: is it its own parent? Also stores the
     * number of roots before each word. */
    void (*find_roots)(const uint32_t *parents, uint32_t first, uint32_t words, uint64_t *roots,
                       uint32_t *roots_before);
    /* Gives the roots from `first`, a multiple of 64, up to `end` the numbers after `number`, and
     * every other node its parent's entry; returns the last number. Works in whole blocks of 64. */
    uint32_t (*number_nodes)(uint32_t *entries, uint32_t first, uint32_t end, uint32_t number);
    /* The same range: each node gets its parent's entry, and the last digit of its root's size. */
    void (*name_nodes)(uint32_t *entries, uint32_t first, uint32_t end, const uint32_t *sizes,
                       uint8_t *digits);
    /* The one nonzero value that all members of a row have: 0 if there are no members, and
     * FB_SEVERAL if they differ. For a row of at most 32 segments a word, as for weigh_rows. */
    uint32_t (*sole_value)(const uint64_t *members, fb_segments row, const uint32_t *values,
                           uint32_t words);
    /* Adds each segment's members to sizes[roots[node]], for `rows` rows that follow each other in
     * memory. `repeats` is scratch for one row of words. */
    void (*weigh_rows)(const uint64_t *members, fb_segments first, uint32_t words, uint32_t rows,
                       const uint32_t *roots, uint32_t *sizes, uint32_t *repeats);
    /* Each member gets its node's value, and every other cell 0. Bytes are then XORed with `flip`.
     */
    void (*spread_words)(const uint64_t *members, fb_segments row, const uint32_t *values,
                         uint32_t cols, uint32_t *cells);
    void (*spread_bytes)(const uint64_t *members, fb_segments row, const uint8_t *values,
                         uint8_t flip, uint32_t cols, uint8_t *cells);
    /* For rows[1]: '0' at members, and elsewhere the last digit of 1 plus the weights, each below
     * 10, of the distinct ids on the four sides. */
    void (*sum_distinct)(const uint64_t *members, const fb_weighted_row rows[3], uint32_t cols,
                         uint8_t *digits);
    /* The same where all members nearby have one id, and its cells' neighbours get `digit`. */
    void (*mark_neighbours)(const uint64_t *const members[3], uint32_t cols, uint8_t digit,
                            uint8_t *digits);

    /* -- Growing -- */
    /* A cell is set if it is set in `above`, in `below` or in `bits`, or if `bits` is set `reach`
     * columns to either side; a column off the row stands for the nearest one on it. */
    void (*dilate_row)(const uint64_t *above, const uint64_t *bits, const uint64_t *below,
                       uint32_t cols, uint32_t reach, uint64_t *result);
    /* Heat is 65535 at a source and drops by 1 a step, to 0. Its rows are whole words long. */
    void (*heat_sources)(const uint64_t *sources, uint32_t words, uint16_t *heat);
    void (*heat_from)(const uint16_t *other, uint16_t steps, uint32_t words, uint16_t *heat);
    void (*heat_along)(uint32_t words, uint16_t *heat);
    void (*heat_at_least)(const uint16_t *heat, uint32_t cols, uint16_t least, uint64_t *bits);

    /* -- Tiles: 8x8 cells in a word, a byte per row -- */
    /* Eight rows of `words` words, one after another, to 8 * `words` tiles; and back. */
    void (*rows_to_tiles)(const uint64_t *rows, uint32_t words, uint64_t *tiles);
    void (*tiles_to_rows)(const uint64_t *tiles, uint32_t words, uint64_t *rows);
    /* Both read and write all 64 cells, and change those of `tile`. */
    void (*paint_tile)(uint64_t tile, uint32_t value, uint32_t *cells, size_t stride);
    void (*add_to_tile)(uint64_t tile, uint8_t value, uint8_t *cells);
} fb_kernels;

extern const fb_kernels fb_portable_kernels, fb_avx2_kernels, fb_neon_kernels;

/* NULL if this CPU or build lacks the set. */
const fb_kernels *fb_kernels_for(fb_isa isa);

#endif
