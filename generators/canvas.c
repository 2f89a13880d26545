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

static void magnify_layer(canvas *art, uint32_t grain, uint32_t rows, uint32_t cols) {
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

/* From the back, since a layer covers drawn ones that come after it. */
void canvas_magnify(canvas *art, uint32_t grain, fb_shape size) {
    if (grain == 1) {
        return;
    }
    const canvas small = *art;
    const size_t area = (size_t)size.rows * size.cols;
    size = fb_shape_filled(size);
    for (uint32_t block = canvas_layers(&small); block-- > 0;) {
        const uint32_t front = block * grain;
        *art = canvas_layer(&small, block);
        art->cells = memmove(small.cells + front * area, art->cells, canvas_area(art));
        magnify_layer(art, grain, size.rows, size.cols);
        for (uint32_t layer = front + 1; layer < smaller(front + grain, size.layers); layer++) {
            memcpy(small.cells + layer * area, art->cells, area);
        }
    }
    art->layers = size.layers;
}
