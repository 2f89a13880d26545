/* ward by bitset: all wards seed one flood, and what it reaches is what is visible. */
#include "engines/flood.h"
#include "problems/ward/packed.h"

static void seed_band(fb_flood *flood, const fb_wards *wards, uint32_t top) {
    uint32_t words = wards->letters.words, first = fb_tile_of(flood, (fb_cell){top, 0});
    uint64_t *rows = flood->seed_scratch, *tiles = rows + flood->pitch;
    memset(rows, 0, flood->pitch * sizeof *rows);
    for (uint32_t row = fb_max(top, wards->top); row < fb_min(top + 8, wards->bottom); row++) {
        memcpy(rows + (row - top) * words, fb_wards_row(wards, row), words * sizeof *rows);
    }
    fb_rows_to_tiles(rows, words, tiles);
    for (uint32_t across = 0; across < flood->pitch; across++) {
        if (tiles[across]) {
            fb_flood_prepare(flood, first);
            fb_flood_offer(flood, first + across, tiles[across]);
        }
    }
}

static void drain(fb_flood *flood) {
    while (flood->depth) {
        uint32_t tile = flood->stack[--flood->depth];
        fb_flood_prepare(flood, tile);
        fb_flood_visit(flood, tile, false);
    }
}

static void write_answer(const fb_flood *flood, const fb_wards *wards) {
    const fb_plane *plane = flood->plane;
    const fb_answer *answer = wards->answer;
    uint32_t rows = plane->grid.rows, cols = plane->grid.cols;
    uint32_t first = 8 * (fb_max(flood->first_band, 1) - 1);
    uint32_t end = fb_min(8 * (fb_max(flood->end_band, 1) - 1), rows);
    fb_hide_rows(answer, cols, 0, first);
    for (uint32_t row = first; row < end; row++) {
        if (row % 8 == 0) {
            fb_tiles_to_rows(flood->reached + fb_tile_of(flood, (fb_cell){row, 0}), plane->words,
                             flood->row_scratch);
        }
        fb_unpack_row(flood->row_scratch + row % 8 * plane->words, cols,
                      fb_room(cols, answer->stride, rows - row), '#', '.',
                      answer->cells + row * answer->stride);
    }
    fb_hide_rows(answer, cols, end, rows);
}

fb_status fb_ward_bitset(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_wards wards;
    fb_flood flood;
    if (!fb_wards_create(&wards, input, answer, context) ||
        !fb_flood_create(&flood, &wards.letters, false, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "flood");
    for (uint32_t top = wards.top / 8 * 8; top < wards.bottom; top += 8) {
        seed_band(&flood, &wards, top);
        drain(&flood);
    }
    fb_enter_phase(context, "write");
    write_answer(&flood, &wards);
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}
