/* label by bfs: each unlabelled cell, in raster order, starts a queue fill of its region. */
#include "engines/queue_fill.h"
#include "problems/label/volume.h"

/* Values of up to 16 bits share the padded grid with the labels: negating one sets its FB_UNFILLED
 * bit, unless it is the background. */
static inline void copy_unfilled(fb_grid grid, uint32_t cell_bytes, fb_padded layout,
                                 uint32_t *cells) {
    grid.cell_bytes = cell_bytes; /* now a constant */
    for (uint32_t row = 0; row < grid.rows; row++) {
        uint32_t *to = cells + fb_padded_index(layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = 0u - (uint32_t)fb_grid_value(&grid, row, col);
        }
    }
}

/* Wider values leave no bit free. They get a padded grid of their own, which a fill clears. */
static inline void fill_wide(uint64_t *values, uint32_t *cells, uint32_t *queue, uint32_t width,
                             uint32_t start, uint32_t label, uint32_t connectivity) {
    uint64_t value = values[start];
    uint32_t *tail = queue;
    values[start] = 0;
    *tail++ = start;
    for (const uint32_t *head = queue; head < tail; head++) {
        uint32_t cell = *head, above = cell - width, below = cell + width;
        const uint32_t around[8] = {above,     cell - 1,  cell + 1,  below,
                                    above - 1, above + 1, below - 1, below + 1};
        cells[cell] = label;
#pragma GCC unroll 8
        for (uint32_t way = 0; way < 8; way++) {
            if (way < connectivity && values[around[way]] == value) {
                values[around[way]] = 0;
                *tail++ = around[way];
            }
        }
    }
}

static fb_status label_wide(const fb_input *input, uint32_t *cells, uint32_t *queue,
                            fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    fb_padded layout = fb_pad(&grid);
    uint64_t *values = FB_SCRATCH(context, uint64_t, layout.size);
    if (!values) {
        return FB_ERROR_MEMORY;
    }
    fb_paint_border(values, sizeof *values, layout, 0);
    memset(cells, 0, layout.size * sizeof *cells);
    for (uint32_t row = 0; row < grid.rows; row++) {
        uint64_t *to = values + fb_padded_index(layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = fb_grid_value(&grid, row, col);
        }
    }
    fb_enter_phase(context, "fill");
    uint32_t count = 0;
    for (uint32_t row = 0; row < grid.rows; row++) {
        uint32_t first = fb_padded_index(layout, row, 0);
        for (uint32_t cell = first; cell < first + grid.cols; cell++) {
            if (values[cell]) {
                fill_wide(values, cells, queue, layout.width, cell, ++count,
                          input->connectivity == 8 ? 8 : 4);
            }
        }
        memcpy(answer->labels + row * answer->stride, cells + first, grid.cols * sizeof *cells);
    }
    answer->regions = count;
    return FB_OK;
}

static inline __attribute__((always_inline)) void fill_regions(uint32_t *cells, uint32_t *queue,
                                                               fb_padded layout, uint32_t rows,
                                                               fb_answer *answer,
                                                               int connectivity) {
    uint32_t count = 0, cols = layout.width - 1;
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t first = fb_padded_index(layout, row, 0);
        for (uint32_t cell = first; cell < first + cols; cell++) {
            if (cells[cell] & FB_UNFILLED) {
                fb_queue_fill(cells, queue, layout.width, cell, ++count, connectivity);
            }
        }
        memcpy(answer->labels + row * answer->stride, cells + first, cols * sizeof *cells);
    }
    answer->regions = count;
}

fb_status fb_label_bfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    if (grid.layers > 1) {
        return fb_label_volume_bfs(input, answer, context);
    }
    fb_enter_phase(context, "copy");
    fb_padded layout = fb_pad(&grid);
    uint32_t *cells = FB_SCRATCH(context, uint32_t, layout.size);
    uint32_t *queue = FB_SCRATCH(context, uint32_t, layout.size);
    if (!cells || !queue) {
        return FB_ERROR_MEMORY;
    }
    if (grid.cell_bytes > sizeof(uint16_t)) {
        return label_wide(input, cells, queue, answer, context);
    }
    fb_paint_border(cells, sizeof *cells, layout, 0);
    if (grid.cell_bytes <= 1) {
        copy_unfilled(grid, 1, layout, cells);
    } else {
        copy_unfilled(grid, sizeof(uint16_t), layout, cells);
    }
    fb_enter_phase(context, "fill");
    if (input->connectivity == 8) {
        fill_regions(cells, queue, layout, grid.rows, answer, 8);
    } else {
        fill_regions(cells, queue, layout, grid.rows, answer, 4);
    }
    return FB_OK;
}
