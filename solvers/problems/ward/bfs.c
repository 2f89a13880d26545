/* ward by bfs: a queue fill from each ward whose cell is not yet visible. A cell is marked when it
 * is queued, so it is queued once. */
#include "engines/padded.h"
#include "problems/ward/ward.h"

enum { VISIBLE = 0x100 }; /* no letter, and not the border's 0xFFFF */

static void reveal_region(uint16_t *letters, uint32_t *queue, uint32_t width, uint32_t start) {
    uint16_t letter = letters[start];
    uint32_t *tail = queue;
    letters[start] = VISIBLE;
    *tail++ = start;
    for (const uint32_t *head = queue; head < tail; head++) {
        const uint32_t around[4] = {*head - width, *head - 1, *head + 1, *head + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            if (letters[around[side]] == letter) {
                letters[around[side]] = VISIBLE;
                *tail++ = around[side];
            }
        }
    }
}

fb_status fb_ward_bfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    fb_padded layout = fb_pad(&grid);
    uint16_t *letters = FB_SCRATCH(context, uint16_t, layout.size);
    uint32_t *queue = FB_SCRATCH(context, uint32_t, layout.size);
    if (!letters || !queue) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "copy");
    fb_paint_border(letters, sizeof *letters, layout, 0xFF);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint16_t *to = letters + fb_padded_index(layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col];
        }
    }
    fb_enter_phase(context, "fill");
    for (size_t i = 0; i < input->ward_count; i++) {
        uint32_t ward = fb_padded_index(layout, input->wards[i].row, input->wards[i].col);
        if (letters[ward] != VISIBLE) {
            reveal_region(letters, queue, layout.width, ward);
        }
    }
    fb_enter_phase(context, "write");
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint16_t *from = letters + fb_padded_index(layout, row, 0);
        uint8_t *to = answer->cells + row * answer->stride;
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == VISIBLE ? '.' : '#';
        }
    }
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}
