/* The kernel table of the instruction set whose file includes this; see blocks.h. */
#ifndef FLOODBENCH_SIMD_KERNEL_TABLE_H
#define FLOODBENCH_SIMD_KERNEL_TABLE_H

#include "simd/growing_rows.h"
#include "simd/linking_rows.h"
#include "simd/packing_rows.h"
#include "simd/segment_rows.h"

/* The lanes alternate row and column, as the cells do, so that the loop needs no shuffle. */
static bool cells_within(const fb_cell *cells, size_t count, uint32_t rows, uint32_t cols) {
    uint32_t most[32] = {0}, block[32];
    size_t done = 0;
    for (; done + 16 <= count; done += 16) {
        memcpy(block, cells + done, sizeof block);
        for (size_t lane = 0; lane < 32; lane++) {
            most[lane] = fb_max(most[lane], block[lane]);
        }
    }
    bool within = true;
    for (size_t lane = 0; lane < 32; lane += 2) {
        within &= most[lane] < rows && most[lane + 1] < cols;
    }
    for (; done < count; done++) {
        within &= cells[done].row < rows && cells[done].col < cols;
    }
    return within;
}

#define KERNEL_TABLE(instruction_set)                                                              \
    {                                                                                              \
        .isa = (instruction_set), .cells_within = cells_within, .pack_row = pack_row,              \
        .unpack_row = unpack_row, .join_bytes = join_bytes, .join_bits = join_bits,                \
        .link_row = link_row, .plant_nodes = plant_nodes, .find_roots = find_roots,                \
        .weigh_rows = weigh_rows, .spread_words = spread_words, .spread_bytes = spread_bytes,      \
        .sum_distinct = sum_distinct, .dilate_row = dilate_row, .heat_sources = heat_sources,      \
        .heat_from = heat_from, .heat_along = heat_along, .heat_at_least = heat_at_least,          \
        .rows_to_tiles = rows_to_tiles, .tiles_to_rows = tiles_to_rows, .paint_tile = paint_tile,  \
        .add_to_tile = add_to_tile,                                                                \
    }

#endif
