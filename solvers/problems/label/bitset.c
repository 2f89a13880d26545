/* label by bitset: each member not yet reached, in raster order, starts a flood that paints as it
 * goes. */
#include "engines/flood.h"
#include "problems/label/packed.h"

/* Onto labels that are still 0: by vectors if the tile is whole and has more than two cells. */
static inline void paint(const fb_flood *flood, fb_answer *answer, uint32_t tile, uint64_t cells) {
    const fb_grid *grid = &flood->plane->grid;
    uint32_t top = 8 * (tile / flood->pitch - 1), first = 8 * (tile % flood->pitch);
    uint32_t *corner = answer->labels + top * answer->stride + first, label = answer->regions;
    uint64_t past_two = cells & (cells - 1);
    past_two &= past_two - 1;
    if (past_two && top + 8 <= grid->rows && first + 8 <= grid->cols) {
        typedef int32_t tile_row __attribute__((vector_size(32), aligned(4), may_alias));
        const tile_row own_bit = {1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 8
        for (size_t row = 0; row < 8; row++) {
            tile_row masks = -(own_bit & (int32_t)(cells >> 8 * row)) >> 31;
            *(tile_row *)(corner + row * answer->stride) |= masks & (int32_t)label;
        }
        return;
    }
    for (; cells; cells &= cells - 1) {
        corner[fb_lowest_bit(cells) / 8 * answer->stride + fb_lowest_bit(cells) % 8] = label;
    }
}

FB_ALWAYS_INLINE void flood_region(fb_flood *flood, fb_answer *answer, bool diagonal) {
    while (flood->depth) {
        uint32_t tile = flood->stack[--flood->depth];
        paint(flood, answer, tile, fb_flood_visit(flood, tile, diagonal));
    }
}

/* Kept out of line, so that the loop over lone cells has the registers to itself. */
static __attribute__((noinline)) void
flood_from(fb_flood *restrict flood, fb_answer *restrict answer, uint32_t tile, uint64_t seed) {
    fb_flood_offer(flood, tile, seed);
    if (flood->plane->diagonal) {
        flood_region(flood, answer, true);
    } else {
        flood_region(flood, answer, false);
    }
}

/* `lone` has the cells of the row's band that are regions by themselves, and need no flood. */
static __attribute__((noinline)) void label_row(fb_flood *flood, fb_answer *answer, uint32_t row,
                                                const uint64_t *lone) {
    uint32_t first_tile = fb_tile_of(flood, (fb_cell){row, 0});
    uint32_t *labels = answer->labels + row * answer->stride;
    for (uint32_t across = 0, pitch = flood->pitch; across < pitch; across++) {
        uint32_t tile = first_tile + across;
        uint64_t cells = flood->members[tile] & FB_TOP_ROW << row % 8 * 8;
        for (; (cells &= ~flood->reached[tile]); cells &= cells - 1) {
            uint64_t seed = cells & -cells;
            answer->regions++;
            if (seed & lone[across]) {
                labels[8 * across + fb_lowest_bit(seed) % 8] = answer->regions;
            } else {
                flood_from(flood, answer, tile, seed);
            }
        }
    }
}

fb_status fb_label_bitset(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_plane plane;
    fb_flood flood;
    if (!fb_plane_create(&plane, input, FB_LABEL_RULE, context) ||
        !fb_flood_create(&flood, &plane, true, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "pack");
    fb_flood_pack(&flood, 0, flood.bands);
    fb_enter_phase(context, "clear");
    for (uint32_t row = 0; row < plane.grid.rows; row++) {
        memset(answer->labels + row * answer->stride, 0, plane.grid.cols * sizeof *answer->labels);
    }
    fb_enter_phase(context, "flood");
    answer->regions = 0;
    uint64_t *lone = flood.row_scratch;
    for (uint32_t row = 0; row < plane.grid.rows; row++) {
        uint32_t first_tile = fb_tile_of(&flood, (fb_cell){row, 0});
        for (uint32_t across = 0; row % 8 == 0 && across < flood.pitch; across++) {
            lone[across] = fb_lone_cells(&flood, first_tile + across);
        }
        label_row(&flood, answer, row, lone);
    }
    return FB_OK;
}
