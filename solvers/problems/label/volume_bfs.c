/* label by bfs, in a volume: each unlabelled cell, in raster order, starts a queue fill of its
 * region. The copy has an empty column between rows, an empty row between layers and an empty layer
 * at each end, so a neighbour is an offset and needs no bounds check. */
#include "engines/queue_fill.h"
#include "engines/volume.h"
#include "problems/label/volume.h"
#include "simd/bits.h"

/* Values of up to 16 bits share `cells` with the labels, as in bfs.c. Wider ones are in `values`,
 * which a fill clears. */
typedef struct padded_volume {
    uint32_t width, area;
    uint32_t *cells, *queue;
    uint64_t *values;
} padded_volume;

static uint32_t row_start(const padded_volume *volume, uint32_t layer, uint32_t row) {
    return (layer + 1) * volume->area + (row + 1) * volume->width + 1;
}

FB_ALWAYS_INLINE void copy_cells(const fb_grid *grid, uint32_t cell_bytes, padded_volume volume) {
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        fb_grid flat = fb_grid_layer(grid, layer);
        flat.cell_bytes = cell_bytes; /* now a constant */
        for (uint32_t row = 0; row < flat.rows; row++) {
            size_t first = row_start(&volume, layer, row);
            for (size_t col = 0; col < flat.cols; col++) {
                if (cell_bytes > sizeof(uint16_t)) {
                    volume.values[first + col] = fb_grid_value(&flat, row, col);
                } else {
                    volume.cells[first + col] = 0u - (uint32_t)fb_grid_value(&flat, row, col);
                }
            }
        }
    }
}

FB_ALWAYS_INLINE void fill(padded_volume volume, uint32_t start, uint32_t label, int connectivity,
                           bool wide) {
    const uint64_t value = wide ? volume.values[start] : volume.cells[start];
    uint32_t *tail = volume.queue;
    volume.cells[start] = label;
    if (wide) {
        volume.values[start] = 0;
    }
    *tail++ = start;
    for (const uint32_t *head = volume.queue; head < tail; head++) {
        const uint32_t cell = *head;
#pragma GCC unroll 26
        for (int way = 0; way < connectivity; way++) {
            const fb_step step = fb_volume_steps[way];
            uint32_t next = cell + (uint32_t)step.layers * volume.area +
                            (uint32_t)step.rows * volume.width + (uint32_t)step.cols;
            if ((wide ? volume.values[next] : volume.cells[next]) == value) {
                volume.cells[next] = label;
                if (wide) {
                    volume.values[next] = 0;
                }
                *tail++ = next;
            }
        }
    }
}

FB_ALWAYS_INLINE void fill_regions(const fb_grid *grid, padded_volume volume, fb_answer *answer,
                                   int connectivity, bool wide) {
    uint32_t count = 0, cols = grid->cols;
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        for (uint32_t row = 0; row < grid->rows; row++) {
            uint32_t first = row_start(&volume, layer, row);
            for (uint32_t cell = first; cell < first + cols; cell++) {
                if (wide ? volume.values[cell] : volume.cells[cell] & FB_UNFILLED) {
                    fill(volume, cell, ++count, connectivity, wide);
                }
            }
            memcpy(answer->labels + fb_answer_offset(answer, grid->rows, layer, row),
                   volume.cells + first, cols * sizeof *volume.cells);
        }
    }
    answer->regions = count;
}

FB_ALWAYS_INLINE void fill_volume(const fb_input *input, padded_volume volume, fb_answer *answer,
                                  bool wide) {
    if (input->connectivity == 6) {
        fill_regions(&input->grid, volume, answer, 6, wide);
    } else if (input->connectivity == 18) {
        fill_regions(&input->grid, volume, answer, 18, wide);
    } else {
        fill_regions(&input->grid, volume, answer, 26, wide);
    }
}

fb_status fb_label_volume_bfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    const bool wide = grid->cell_bytes > sizeof(uint16_t);
    fb_enter_phase(context, "copy");
    padded_volume volume = {.width = grid->cols + 1, .area = (grid->rows + 1) * (grid->cols + 1)};
    const size_t size = (size_t)(grid->layers + 2) * volume.area + volume.width + 1;
    volume.cells = FB_SCRATCH(context, uint32_t, size);
    volume.queue = FB_SCRATCH(context, uint32_t, fb_shape_cells(fb_grid_shape(grid)));
    volume.values = FB_SCRATCH(context, uint64_t, wide ? size : 0);
    if (!volume.cells || !volume.queue || !volume.values) {
        return FB_ERROR_MEMORY;
    }
    memset(volume.cells, 0, size * sizeof *volume.cells);
    if (wide) {
        memset(volume.values, 0, size * sizeof *volume.values);
    }
    if (grid->cell_bytes == 1) {
        copy_cells(grid, 1, volume);
    } else if (grid->cell_bytes == 2) {
        copy_cells(grid, 2, volume);
    } else if (grid->cell_bytes == 4) {
        copy_cells(grid, 4, volume);
    } else {
        copy_cells(grid, 8, volume);
    }
    fb_enter_phase(context, "fill");
    if (wide) {
        fill_volume(input, volume, answer, true);
    } else {
        fill_volume(input, volume, answer, false);
    }
    return FB_OK;
}
