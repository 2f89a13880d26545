/* ward: all wards seed one flood, and what it reaches is what is visible. */
#include "variants/bitset/bitset.h"
#include "variants/bitset/flood.h"

static void seed_band(fb_flood *flood, const fb_wards *wards, uint32_t top) {
    const fb_shape *shape = flood->shape;
    uint64_t *rows = flood->seed_scratch, *tiles = rows + flood->pitch;
    memset(rows, 0, flood->pitch * sizeof *rows);
    for (uint32_t row = fb_max(top, wards->top); row < fb_min(top + 8, wards->bottom); row++) {
        fb_pack_wards(wards, row, rows + (row - top) * shape->words);
    }
    shape->kernels->rows_to_tiles(rows, shape->words, tiles);
    uint32_t first = fb_tile_of(flood, (fb_cell){top, 0});
    for (uint32_t across = 0; across < flood->pitch; across++) {
        if (tiles[across]) {
            fb_flood_prepare(flood, first);
            fb_flood_offer(flood, first + across, tiles[across]);
        }
    }
}

static void write_visible(const fb_flood *flood, fb_answer *answer) {
    const fb_shape *shape = flood->shape;
    for (uint32_t row = 0; row < shape->grid.rows; row++) {
        uint32_t band = row / 8 + 1;
        uint8_t *cells = answer->cells + row * answer->stride;
        if (band < flood->first_band || band >= flood->end_band) {
            memset(cells, '#', shape->grid.cols);
            continue;
        }
        if (row % 8 == 0) {
            shape->kernels->tiles_to_rows(flood->reached + band * flood->pitch, shape->words,
                                          flood->row_scratch);
        }
        shape->kernels->unpack_row(flood->row_scratch + row % 8 * shape->words, shape->grid.cols,
                                   '#', '.', cells);
    }
}

/* Each tile on the stack is a visit still to come. */
static bool over_budget(const fb_flood *flood, size_t budget) {
    return flood->work + flood->depth > budget;
}

fb_status fb_bitset_reveal(const fb_wards *wards, fb_context *context, size_t budget) {
    fb_flood flood;
    if (!fb_flood_create(&flood, &wards->letters, false, context)) {
        return FB_ERROR_MEMORY;
    }
    for (uint32_t top = wards->top / 8 * 8; top < wards->bottom && !over_budget(&flood, budget);
         top += 8) {
        seed_band(&flood, wards, top);
    }
    for (; flood.depth; flood.work++) {
        if (over_budget(&flood, budget)) {
            return FB_ERROR_UNSUPPORTED;
        }
        uint32_t tile = flood.stack[--flood.depth];
        fb_flood_prepare(&flood, tile);
        fb_flood_visit(&flood, tile, false);
    }
    write_visible(&flood, wards->answer);
    fb_reveal_last_cell(wards->input, wards->answer);
    return FB_OK;
}

fb_status fb_bitset_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_wards wards;
    if (!fb_wards_create(&wards, input, answer, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_stamp_wards(&wards, fb_split_rows(&input->grid, context));
    return fb_bitset_reveal(&wards, context, SIZE_MAX);
}
