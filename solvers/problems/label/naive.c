/* label by naive: each cell takes the least index among its equal neighbours, until none changes.
 * It is the oracle of the tests, so it shares nothing with the other variants, and prefers the
 * obvious to the quick. */
#include "core/call.h"

typedef struct relaxation {
    int layers, rows, cols;
    int most_axes; /* along which a neighbour may lie off the cell */
    uint64_t *values;
    uint32_t *least;
} relaxation;

static int before(int place) {
    return place > 0 ? place - 1 : place;
}

static int after(int place, int count) {
    return place + 1 < count ? place + 1 : place;
}

/* Lowers a cell's `least` to that of an equal neighbour; returns whether it changed. */
static bool relax(const relaxation *grid, int cell) {
    int col = cell % grid->cols, row = cell / grid->cols % grid->rows;
    int layer = cell / grid->cols / grid->rows;
    uint32_t old = grid->least[cell];
    for (int z = before(layer); z <= after(layer, grid->layers); z++) {
        for (int y = before(row); y <= after(row, grid->rows); y++) {
            for (int x = before(col); x <= after(col, grid->cols); x++) {
                int other = (z * grid->rows + y) * grid->cols + x;
                if ((z != layer) + (y != row) + (x != col) <= grid->most_axes &&
                    grid->values[other] == grid->values[cell] &&
                    grid->least[other] < grid->least[cell]) {
                    grid->least[cell] = grid->least[other];
                }
            }
        }
    }
    return grid->least[cell] != old;
}

fb_status fb_label_naive(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_shape shape = fb_grid_shape(&input->grid);
    const uint32_t size = (uint32_t)fb_shape_cells(shape), connectivity = input->connectivity;
    fb_enter_phase(context, "copy");
    relaxation grid = {.layers = (int)shape.layers,
                       .rows = (int)shape.rows,
                       .cols = (int)shape.cols,
                       .most_axes = 1 + (connectivity >= 8) + (connectivity == 26)};
    grid.values = FB_SCRATCH(context, uint64_t, size);
    grid.least = FB_SCRATCH(context, uint32_t, size);
    if (!grid.values || !grid.least) {
        return FB_ERROR_MEMORY;
    }
    for (uint32_t cell = 0; cell < size; cell++) {
        fb_grid layer = fb_grid_layer(&input->grid, cell / shape.cols / shape.rows);
        grid.values[cell] =
            fb_grid_value(&layer, cell / shape.cols % shape.rows, cell % shape.cols);
        grid.least[cell] = cell;
    }
    fb_enter_phase(context, "solve");
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t cell = 0; cell < size; cell++) {
            changed |= grid.values[cell] && relax(&grid, (int)cell);
        }
    }
    answer->regions = 0;
    for (uint32_t cell = 0; cell < size; cell++) {
        uint32_t first = grid.least[cell], row = cell / shape.cols;
        /* From here on, `least` holds the cell's label. */
        grid.least[cell] = !grid.values[cell] ? 0
                           : first == cell    ? ++answer->regions
                                              : grid.least[first];
        answer->labels[fb_answer_offset(answer, shape.rows, row / shape.rows, row % shape.rows) +
                       cell % shape.cols] = grid.least[cell];
    }
    return FB_OK;
}
