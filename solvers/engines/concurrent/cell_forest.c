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

void fb_start_line(const fb_cell_forest *forest, uint32_t line, const uint8_t *contacts,
                   uint32_t wanted) {
    const uint32_t first = fb_padded_index(forest->layout, line, 0), cols = forest->grid.cols;
    uint32_t *parents = forest->parents + first;
    const uint32_t *above = parents - forest->layout.width;
    parents[-1] = 0;
    if (wanted & FB_UP_RIGHT) {
        start_from_above(parents, above, contacts, first, cols, FB_UPWARDS);
    } else if (wanted & FB_UP) {
        start_from_above(parents, above, contacts, first, cols, FB_UP);
    } else {
        start_from_above(parents, above, contacts, first, cols, 0);
    }
    if (wanted & FB_LEFT) {
        uint32_t parent = 0;
#pragma GCC unroll 4
        for (size_t col = 0; col < cols; col++) {
            const uint32_t own = parents[col];
            parents[col] = parent = contacts[col] & FB_LEFT ? parent : own;
        }
    }
}

/* ---- From trees to regions ---- */

typedef struct numbering {
    const fb_cell_forest *forest;
    fb_pieces *pieces;
} numbering;

/* One forward pass. A cell takes its parent's piece, unless it is the top of a new one. Until its
 * region is known, a hanging piece's entry holds the cell that it hangs from. The share's first
 * index is a border cell's, and names no piece. */
static void number_share(void *job, uint32_t part) {
    const numbering *work = job;
    const fb_range lines = fb_lines_of_part(work->forest, part);
    const uint32_t first = fb_padded_index(work->forest->layout, lines.first, 0) - 1;
    const uint32_t end = fb_padded_index(work->forest->layout, lines.end, 0) - 1;
    uint32_t *entries = work->forest->parents, *regions = work->pieces->regions;
    uint32_t rooted = first + 1, hanging = end;
#pragma GCC unroll 2
    for (uint32_t cell = first; cell < end; cell++) {
        const uint32_t parent = entries[cell];
        if (__builtin_expect(parent - 1 < first, 0)) {
            regions[--hanging] = parent;
            entries[cell] = hanging;
        } else {
            const uint32_t is_root = parent == cell;
            entries[cell] = blend(0u - is_root, rooted, entries[parent]);
            rooted += is_root;
        }
    }
    work->pieces->shares[part] = (fb_share_pieces){{first + 1, rooted}, {hanging, end}, 0};
}

static void name_rooted_pieces(void *job, uint32_t part) {
    const fb_pieces *pieces = ((const numbering *)job)->pieces;
    const fb_share_pieces share = pieces->shares[part];
    uint32_t *regions = pieces->regions, region = share.regions_before;
    for (size_t piece = share.rooted.first; piece < share.rooted.end; piece++) {
        regions[piece] = ++region;
    }
}

bool fb_find_pieces(fb_cell_forest *forest, const fb_forest_method *method, fb_pieces *pieces) {
    const fb_team *team = forest->team;
    *pieces = (fb_pieces){.regions = FB_SCRATCH(team->context, uint32_t, forest->layout.size)};
    pieces->shares = FB_SCRATCH(team->context, fb_share_pieces, team->size);
    if (!pieces->regions || !pieces->shares || !method->build(forest)) {
        return false;
    }
    fb_enter_phase(team->context, "number");
    numbering work = {forest, pieces};
    fb_team_step(team, number_share, &work);
    for (fb_share_pieces *share = pieces->shares; share < pieces->shares + team->size; share++) {
        share->regions_before = pieces->region_count;
        pieces->region_count += share->rooted.end - share->rooted.first;
    }
    fb_team_step(team, name_rooted_pieces, &work);
    /* There are few of these, and each hangs from a share that is already done. */
    uint32_t *regions = pieces->regions;
    regions[0] = 0;
    for (uint32_t part = 1; part < team->size; part++) {
        const fb_range hanging = pieces->shares[part].hanging;
        for (uint32_t piece = hanging.first; piece < hanging.end; piece++) {
            regions[piece] = regions[forest->parents[regions[piece]]];
        }
    }
    return true;
}
