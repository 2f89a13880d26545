/* ward: all wards seed one flood, and what it reaches is what is visible. */
#include "variants/bitset/bitset.h"
#include "variants/bitset/flood.h"

static void seed_wards(fb_flood *flood, const fb_cell *wards, size_t count) {
    for (size_t i = 0; i < count; i = fb_next_other_cell(wards, i, count)) {
        uint32_t tile = fb_tile_of(flood, wards[i]);
        fb_flood_prepare(flood, tile);
        fb_flood_offer(flood, tile, fb_bit_of(wards[i]));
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

fb_status fb_bitset_ward_within(const fb_input *input, fb_answer *answer, fb_context *context,
                                size_t budget) {
    fb_shape shape;
    fb_flood flood;
    if (!fb_shape_create(&shape, input, context) ||
        !fb_flood_create(&flood, &shape, false, context)) {
        return FB_ERROR_MEMORY;
    }
    seed_wards(&flood, input->wards, input->ward_count);
    for (; flood.depth; budget--) {
        if (flood.depth > budget) {
            return FB_ERROR_UNSUPPORTED;
        }
        uint32_t tile = flood.stack[--flood.depth];
        fb_flood_prepare(&flood, tile);
        fb_flood_visit(&flood, tile, false);
    }
    write_visible(&flood, answer);
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}

fb_status fb_bitset_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_bitset_ward_within(input, answer, context, SIZE_MAX);
}
