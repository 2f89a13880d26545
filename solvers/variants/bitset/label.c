/* label: each member not yet reached, in raster order, starts a flood that paints as it goes. */
#include "variants/bitset/bitset.h"
#include "variants/bitset/flood.h"

static inline void paint(const fb_flood *flood, fb_answer *answer, uint32_t tile, uint64_t cells) {
    const fb_grid *grid = &flood->shape->grid;
    uint32_t top = 8 * (tile / flood->pitch - 1), first = 8 * (tile % flood->pitch);
    uint32_t *corner = answer->labels + top * answer->stride + first, label = answer->regions;
    uint64_t past_two = cells & (cells - 1);
    past_two &= past_two - 1;
    if (past_two && top + 8 <= grid->rows && first + 8 <= grid->cols) {
        flood->shape->kernels->paint_tile(cells, label, corner, answer->stride);
        return;
    }
    fb_portable_kernels.paint_tile(cells, label, corner, answer->stride);
}

FB_ALWAYS_INLINE void flood_region(fb_flood *flood, fb_answer *answer, bool diagonal) {
    while (flood->depth) {
        uint32_t tile = flood->stack[--flood->depth];
        paint(flood, answer, tile, fb_flood_visit(flood, tile, diagonal));
    }
}

/* `lone` has the cells of the row's band that are regions by themselves, and need no flood. */
static void label_row(fb_flood *flood, fb_answer *answer, uint32_t row, const uint64_t *lone) {
    uint32_t first_tile = fb_tile_of(flood, (fb_cell){row, 0});
    uint32_t *labels = answer->labels + row * answer->stride;
    for (uint32_t across = 0, pitch = flood->pitch; across < pitch; across++) {
        uint32_t tile = first_tile + across;
        uint64_t cells = flood->members[tile] & (uint64_t)0xFF << row % 8 * 8;
        for (; (cells &= ~flood->reached[tile]); cells &= cells - 1) {
            uint64_t seed = cells & -cells;
            answer->regions++;
            if (seed & lone[across]) {
                labels[8 * across + fb_lowest_bit(seed) % 8] = answer->regions;
                continue;
            }
            fb_flood_offer(flood, tile, seed);
            if (flood->shape->diagonal) {
                flood_region(flood, answer, true);
            } else {
                flood_region(flood, answer, false);
            }
        }
    }
}

fb_status fb_bitset_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_shape shape;
    fb_flood flood;
    if (!fb_shape_create(&shape, input, FB_LABEL_RULE, context) ||
        !fb_flood_create(&flood, &shape, true, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_flood_pack(&flood, 0, flood.bands);
    for (uint32_t row = 0; row < shape.grid.rows; row++) {
        memset(answer->labels + row * answer->stride, 0, shape.grid.cols * sizeof *answer->labels);
    }
    uint64_t *lone = flood.row_scratch;
    for (uint32_t row = 0; row < shape.grid.rows; row++) {
        for (uint32_t across = 0; row % 8 == 0 && across < flood.pitch; across++) {
            lone[across] = fb_lone_cells(&flood, fb_tile_of(&flood, (fb_cell){row, 8 * across}));
        }
        label_row(&flood, answer, row, lone);
    }
    return FB_OK;
}
