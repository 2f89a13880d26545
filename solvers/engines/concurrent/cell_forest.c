#include "engines/concurrent/cell_forest.h"

bool fb_cell_forest_create(fb_cell_forest *forest, const fb_team *team, const fb_grid *grid,
                           fb_cell_rule rule, uint32_t connectivity) {
    const uint32_t lines = (uint32_t)fb_shape_rows(fb_grid_shape(grid));
    const fb_padded layout = fb_pad(&(fb_grid){.rows = lines, .cols = grid->cols});
    uint32_t *parents = FB_SCRATCH(team->context, uint32_t, layout.size);
    *forest = (fb_cell_forest){team, *grid, rule, connectivity, lines, layout, parents, NULL};
    if (parents) {
        memset(parents, 0, layout.width * sizeof *parents);
        memset(parents + layout.size - layout.width - 1, 0, (layout.width + 1) * sizeof *parents);
    }
    return parents;
}

/* ---- Edges ---- */

static const void *line_cells(const fb_grid *grid, uint32_t line) {
    if (grid->layers <= 1) {
        return fb_grid_row(grid, line);
    }
    const fb_grid layer = fb_grid_layer(grid, line / grid->rows);
    return fb_grid_row(&layer, line % grid->rows);
}

/* The loop over the inner columns has no branch, so the compiler vectorises it. `bits` are those of
 * a cell that count, and a cell is closed if it equals `closed` there and `closing` is all ones. */
#define DEFINE_CONTACTS(name, type)                                                                \
    FB_ALWAYS_INLINE uint8_t name##_at(const type *here, const type *there, size_t left,           \
                                       size_t col, size_t right, type bits, type closed,           \
                                       uint8_t closing) {                                          \
        const type value = here[col] & bits;                                                       \
        const uint8_t contacts =                                                                   \
            (uint8_t)(FB_OPEN | (value == (type)(here[left] & bits) ? FB_LEFT : 0) |               \
                      (value == (type)(there[col] & bits) ? FB_UP : 0) |                           \
                      (value == (type)(there[left] & bits) ? FB_UP_LEFT : 0) |                     \
                      (value == (type)(there[right] & bits) ? FB_UP_RIGHT : 0));                   \
        return contacts & (uint8_t) ~(value == closed ? closing : 0);                              \
    }                                                                                              \
    static void name(const type *here, const type *there, size_t cols, fb_cell_rule rule,          \
                     uint8_t wanted, uint8_t *restrict contacts) {                                 \
        const type closed = rule >= FB_EVEN_CELLS, bits = closed ? 1 : (type)FB_ALL_BITS;          \
        const uint8_t closing = rule == FB_EQUAL_CELLS   ? 0                                       \
                                : rule == FB_EVEN_SO_FAR ? FB_LEFT | FB_UPWARDS                    \
                                                         : UINT8_MAX;                              \
        const size_t last = cols - 1;                                                              \
        for (size_t col = 1; col < last; col++) {                                                  \
            contacts[col] =                                                                        \
                wanted & name##_at(here, there, col - 1, col, col + 1, bits, closed, closing);     \
        }                                                                                          \
        contacts[last] =                                                                           \
            wanted & name##_at(here, there, last - (last > 0), last, last, bits, closed, closing); \
        contacts[0] = wanted & name##_at(here, there, 0, 0, last > 0, bits, closed, closing);      \
        contacts[0] &= (uint8_t) ~(FB_LEFT | FB_UP_LEFT);                                          \
        contacts[last] &= (uint8_t)~FB_UP_RIGHT;                                                   \
    }

DEFINE_CONTACTS(contacts_of_8_bits, uint8_t)
DEFINE_CONTACTS(contacts_of_16_bits, uint16_t)
DEFINE_CONTACTS(contacts_of_32_bits, uint32_t)
DEFINE_CONTACTS(contacts_of_64_bits, uint64_t)

void fb_find_contacts(const fb_cell_forest *forest, uint32_t line, uint32_t back, uint32_t wanted,
                      uint8_t *contacts) {
    const fb_grid *grid = &forest->grid;
    const void *here = line_cells(grid, line);
    const void *there = wanted ? line_cells(grid, line - back) : here;
    const uint8_t kept = (uint8_t)(wanted | FB_OPEN | FB_LEFT);
    if (grid->cell_bytes <= 1) {
        contacts_of_8_bits(here, there, grid->cols, forest->rule, kept, contacts);
    } else if (grid->cell_bytes == 2) {
        contacts_of_16_bits(here, there, grid->cols, forest->rule, kept, contacts);
    } else if (grid->cell_bytes == 4) {
        contacts_of_32_bits(here, there, grid->cols, forest->rule, kept, contacts);
    } else {
        contacts_of_64_bits(here, there, grid->cols, forest->rule, kept, contacts);
    }
}

static inline uint32_t mask_if(uint32_t contact, uint32_t bit) {
    return 0u - (uint32_t)((contact & bit) != 0);
}

static inline uint32_t blend(uint32_t mask, uint32_t chosen, uint32_t other) {
    return (chosen & mask) | (other & ~mask);
}

/* What comes from above is independent from cell to cell, so this loop vectorises too. */
FB_ALWAYS_INLINE void start_from_above(uint32_t *restrict parents, const uint32_t *restrict above,
                                       const uint8_t *restrict contacts, uint32_t cell, size_t cols,
                                       uint32_t wanted) {
    for (size_t col = 0; col < cols; col++, cell++) {
        const uint32_t contact = contacts[col];
        uint32_t parent = cell & mask_if(contact, FB_OPEN);
        if (wanted & FB_UP_RIGHT) {
            parent = blend(mask_if(contact, FB_UP_RIGHT), above[col + 1], parent);
            parent = blend(mask_if(contact, FB_UP_LEFT), (above - 1)[col], parent);
        }
        parents[col] = wanted & FB_UP ? blend(mask_if(contact, FB_UP), above[col], parent) : parent;
    }
}

/* Both passes over the cells go in blocks, and an easy block takes a short cut. A block is long
 * enough that on noise none is easy, so the choice predicts well. */
enum { BLOCK = 64 };

static void fill_block(uint32_t *block, uint32_t value) {
    for (size_t i = 0; i < BLOCK; i++) {
        block[i] = value;
    }
}

FB_ALWAYS_INLINE void start_from_left(uint32_t *restrict parents, const uint8_t *restrict contacts,
                                      size_t count) {
    uint32_t parent = parents[-1];
#pragma GCC unroll 8
    for (size_t col = 0; col < count; col++) {
        const uint32_t own = parents[col];
        parents[col] = parent = contacts[col] & FB_LEFT ? parent : own;
    }
}

FB_ALWAYS_INLINE void start_cells(uint32_t *parents, uint32_t cell, size_t count, uint32_t width,
                                  const uint8_t *contacts, uint32_t upwards, bool leftwards) {
    start_from_above(parents + cell, parents + cell - width, contacts, cell, count, upwards);
    if (leftwards) {
        start_from_left(parents + cell, contacts, count);
    }
}

FB_ALWAYS_INLINE void start_blocks(const fb_cell_forest *forest, uint32_t cell,
                                   const uint8_t *contacts, uint32_t upwards, bool leftwards) {
    const uint64_t lefts = leftwards ? FB_LEFT * (FB_ALL_BITS / UINT8_MAX) : 0;
    const uint32_t width = forest->layout.width, end = cell + forest->grid.cols;
    uint32_t *parents = forest->parents;
    for (; end - cell >= BLOCK; cell += BLOCK, contacts += BLOCK) {
        uint64_t any = 0, all = lefts;
        for (size_t at = 0; at < BLOCK; at += sizeof(uint64_t)) {
            uint64_t word;
            memcpy(&word, contacts + at, sizeof word);
            any |= word;
            all &= word;
        }
        if (!any || (all && all == lefts)) {
            fill_block(parents + cell, any ? parents[cell - 1] : 0);
        } else {
            start_cells(parents, cell, BLOCK, width, contacts, upwards, any & lefts);
        }
    }
    start_cells(parents, cell, end - cell, width, contacts, upwards, leftwards);
}

void fb_start_line(const fb_cell_forest *forest, uint32_t line, const uint8_t *contacts,
                   uint32_t wanted) {
    const uint32_t first = fb_padded_index(forest->layout, line, 0);
    forest->parents[first - 1] = 0;
    if (wanted & FB_UP_RIGHT) {
        start_blocks(forest, first, contacts, FB_UPWARDS, wanted & FB_LEFT);
    } else if (wanted & FB_UP) {
        start_blocks(forest, first, contacts, FB_UP, wanted & FB_LEFT);
    } else {
        start_blocks(forest, first, contacts, 0, wanted & FB_LEFT);
    }
}

/* ---- From trees to regions ---- */

typedef struct numbering {
    const fb_cell_forest *forest;
    fb_pieces *pieces;
} numbering;

/* Until its region is known, a hanging piece's entry holds the cell that it hangs from. `spare` is
 * the share's first index: a border cell's, which names no piece. */
typedef struct piece_count {
    uint32_t *entries, *regions;
    uint32_t spare, rooted, hanging;
} piece_count;

/* A cell takes its parent's piece, unless it is the top of a new one. */
FB_ALWAYS_INLINE void number_cells(piece_count *count, uint32_t first, uint32_t cells,
                                   bool may_hang) {
    uint32_t *entries = count->entries;
#pragma GCC unroll 8
    for (size_t i = 0; i < cells; i++) {
        const size_t cell = first + i, parent = entries[cell];
        if (may_hang && parent - 1 < count->spare) {
            count->regions[--count->hanging] = (uint32_t)parent;
            entries[cell] = count->hanging;
        } else {
            entries[cell] = count->rooted;
            entries[cell] = entries[parent];
            count->rooted += parent == cell;
        }
    }
}

FB_ALWAYS_INLINE void number_block(piece_count *count, uint32_t first) {
    uint32_t *entries = count->entries, *block = entries + first;
    uint32_t roots = 0, hanging = 0, differences = 0;
    for (uint32_t i = 0; i < BLOCK; i++) {
        const uint32_t parent = entries[(size_t)first + i];
        roots |= 0u - (parent == first + i);
        hanging |= 0u - (parent - 1 < count->spare);
        differences |= parent ^ block[0];
    }
    if (hanging) {
        number_cells(count, first, BLOCK, true);
    } else if (roots) {
        number_cells(count, first, BLOCK, false);
    } else if (differences) {
#pragma GCC unroll 8
        for (size_t i = 0; i < BLOCK; i++) {
            block[i] = entries[block[i]];
        }
    } else {
        fill_block(block, entries[block[0]]);
    }
}

/* A parent comes before its child, so one forward pass is enough. */
static void number_share(void *job, uint32_t share) {
    const numbering *work = job;
    const fb_range lines = fb_lines_of_share(work->forest, share);
    const uint32_t first = fb_padded_index(work->forest->layout, lines.first, 0) - 1;
    const uint32_t end = fb_padded_index(work->forest->layout, lines.end, 0) - 1;
    piece_count count = {work->forest->parents, work->pieces->regions, first, first + 1, end};
    uint32_t cell = first;
    for (; end - cell >= BLOCK; cell += BLOCK) {
        number_block(&count, cell);
    }
    number_cells(&count, cell, end - cell, true);
    work->pieces->shares[share] =
        (fb_share_pieces){{first + 1, count.rooted}, {count.hanging, end}, 0};
}

static void name_rooted_pieces(void *job, uint32_t share) {
    const fb_pieces *pieces = ((const numbering *)job)->pieces;
    const fb_share_pieces own = pieces->shares[share];
    uint32_t *regions = pieces->regions, region = own.regions_before;
    for (size_t piece = own.rooted.first; piece < own.rooted.end; piece++) {
        regions[piece] = ++region;
    }
}

bool fb_find_pieces(fb_cell_forest *forest, const fb_forest_method *method, fb_pieces *pieces) {
    const fb_team *team = forest->team;
    *pieces = (fb_pieces){.regions = FB_SCRATCH(team->context, uint32_t, forest->layout.size)};
    pieces->shares = FB_SCRATCH(team->context, fb_share_pieces, team->shares);
    if (!pieces->regions || !pieces->shares || !method->build(forest)) {
        return false;
    }
    fb_enter_phase(team->context, "number");
    numbering work = {forest, pieces};
    fb_team_each_share(team, number_share, &work);
    for (fb_share_pieces *share = pieces->shares; share < pieces->shares + team->shares; share++) {
        share->regions_before = pieces->region_count;
        pieces->region_count += share->rooted.end - share->rooted.first;
    }
    fb_team_each_share(team, name_rooted_pieces, &work);
    /* There are few of these, and each hangs from a share that is already done. */
    uint32_t *regions = pieces->regions;
    regions[0] = 0;
    for (uint32_t share = 1; share < team->shares; share++) {
        const fb_range hanging = pieces->shares[share].hanging;
        for (uint32_t piece = hanging.first; piece < hanging.end; piece++) {
            regions[piece] = regions[forest->parents[regions[piece]]];
        }
    }
    return true;
}
