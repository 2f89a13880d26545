/* The kernel table of the instruction set whose file includes this; see blocks.h. */
#ifndef FLOODBENCH_SIMD_KERNEL_TABLE_H
#define FLOODBENCH_SIMD_KERNEL_TABLE_H

#include "simd/growing_rows.h"
#include "simd/linking_rows.h"
#include "simd/packing_rows.h"
#include "simd/segment_rows.h"

/* The lanes alternate row and column, as the cells do, so that the loop needs no shuffle. */
static void bound_cells(const fb_cell *cells, size_t count, fb_cell bounds[2]) {
    enum { CELLS = 16, LANES = 2 * CELLS };
    uint32_t least[LANES], most[LANES] = {0};
    memset(least, 0xFF, sizeof least);
    for (size_t done = 0; done < count; done += CELLS) {
        fb_cell padded[CELLS];
        const fb_cell *block = cells + done;
        if (count - done < CELLS) {
            for (size_t i = 0; i < CELLS; i++) {
                padded[i] = cells[done + i < count ? done + i : done];
            }
            block = padded;
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            uint32_t value;
            memcpy(&value, (const char *)block + lane * sizeof value, sizeof value);
            least[lane] = fb_min(least[lane], value);
            most[lane] = fb_max(most[lane], value);
        }
    }
    bounds[0] = bounds[1] = cells[0];
    for (size_t lane = 0; lane < LANES; lane += 2) {
        bounds[0] =
            (fb_cell){fb_min(bounds[0].row, least[lane]), fb_min(bounds[0].col, least[lane + 1])};
        bounds[1] =
            (fb_cell){fb_max(bounds[1].row, most[lane]), fb_max(bounds[1].col, most[lane + 1])};
    }
}

#define KERNEL_TABLE(instruction_set)                                                              \
    {                                                                                              \
        .isa = (instruction_set), .bound_cells = bound_cells, .mark_roots = mark_roots,            \
        .number_nodes = number_nodes, .count_joins = count_joins, .name_nodes = name_nodes,        \
        .sole_value = sole_value, .mark_neighbours = mark_neighbours, .pack_row = pack_row,        \
        .pack_nonzero = pack_nonzero, .unpack_row = unpack_row, .join_bytes = join_bytes,          \
        .join_bits = join_bits, .link_row = link_row, .plant_nodes = plant_nodes,                  \
        .find_roots = find_roots, .weigh_rows = weigh_rows, .spread_words = spread_words,          \
        .spread_bytes = spread_bytes, .sum_distinct = sum_distinct, .dilate_row = dilate_row,      \
        .heat_sources = heat_sources, .heat_from = heat_from, .heat_along = heat_along,            \
        .heat_at_least = heat_at_least, .rows_to_tiles = rows_to_tiles,                            \
        .tiles_to_rows = tiles_to_rows, .paint_tile = paint_tile, .add_to_tile = add_to_tile,      \
        .count_members = count_members, .count_roots = count_roots,                                \
    }

#endif
