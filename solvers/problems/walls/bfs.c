/* walls by bfs: a queue fill numbers and counts each room; then each wall sums its neighbours. */
#include "engines/queue_fill.h"
#include "problems/walls/digits.h"

/* Kept out of line, so that the loop has the registers to itself. */
static __attribute__((noinline)) void fill_rooms(uint32_t *rooms, uint32_t *queue, fb_padded layout,
                                                 uint8_t *last_digits) {
    uint32_t count = 0;
    last_digits[0] = 0;
    for (uint32_t cell = layout.width, end = layout.size - layout.width; cell < end; cell++) {
        if (rooms[cell] == FB_UNFILLED) {
            *++last_digits =
                (uint8_t)(fb_queue_fill(rooms, queue, layout.width, cell, ++count, 4) % 10);
        }
    }
}

fb_status fb_walls_bfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    fb_padded layout = fb_pad(&grid);
    uint32_t *rooms = FB_SCRATCH(context, uint32_t, layout.size);
    uint32_t *queue = FB_SCRATCH(context, uint32_t, layout.size);
    uint8_t *last_digits = FB_SCRATCH(context, uint8_t, layout.size / 2 + 1);
    if (!rooms || !queue || !last_digits) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "copy");
    fb_paint_border(rooms, sizeof *rooms, layout, 0);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint32_t *to = rooms + fb_padded_index(layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] & 1 ? 0 : FB_UNFILLED;
        }
    }
    fb_enter_phase(context, "fill");
    fill_rooms(rooms, queue, layout, last_digits);
    fb_enter_phase(context, "write");
    fb_write_wall_digits(&grid, rooms, last_digits, (uint8_t *)queue, answer);
    return FB_OK;
}
