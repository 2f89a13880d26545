/* Drawing operations that shapes share. */
#include "generators/canvas.h"

#include <string.h>

fb_cell canvas_line(canvas *art, fb_cell from, heading way, uint32_t count, uint8_t value) {
    for (uint32_t step = 1; step <= count; step++) {
        *canvas_at(art, cell_towards(from, way, step)) = value;
    }
    return cell_towards(from, way, count);
}

/* From the right, because `wide` may overlap `narrow` and never starts before it. */
static void widen_row(uint8_t *wide, const uint8_t *narrow, uint32_t grain, uint32_t cols) {
    for (uint32_t block = divide_up(cols, grain); block-- > 0;) {
        memset(wide + block * grain, narrow[block], smaller(grain, cols - block * grain));
    }
}

void canvas_magnify(canvas *art, uint32_t grain, uint32_t rows, uint32_t cols) {
    if (grain == 1) {
        return;
    }
    const canvas small = *art;
    art->rows = rows;
    art->cols = cols;
    for (uint32_t block = small.rows; block-- > 0;) {
        uint32_t top = block * grain;
        widen_row(canvas_row(art, top), canvas_row(&small, block), grain, cols);
        for (uint32_t row = top + 1; row < smaller(top + grain, rows); row++) {
            memcpy(canvas_row(art, row), canvas_row(art, top), cols);
        }
    }
    art->ends[0] = (fb_cell){small.ends[0].row * grain, small.ends[0].col * grain};
    art->ends[1] = (fb_cell){smaller((small.ends[1].row + 1) * grain, rows) - 1,
                             smaller((small.ends[1].col + 1) * grain, cols) - 1};
}
