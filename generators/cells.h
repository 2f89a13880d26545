/* Reading and writing a case's cells, which have at most 32 bits. */
#ifndef FLOODBENCH_GENERATORS_CELLS_H
#define FLOODBENCH_GENERATORS_CELLS_H

#include <floodbench/shape.h>

#include <string.h>

/* Write through it only to a case that owns its cells. */
static inline void *cell_address(const fb_grid *grid, uint32_t row, uint32_t col) {
    return (uint8_t *)fb_grid_row(grid, row) + (size_t)col * grid->cell_bytes;
}

static inline uint32_t get_cell(const fb_grid *grid, uint32_t row, uint32_t col) {
    return (uint32_t)fb_grid_value(grid, row, col);
}

static inline void set_cell(const fb_grid *grid, uint32_t row, uint32_t col, uint32_t value) {
    void *cell = cell_address(grid, row, col);
    if (grid->cell_bytes == 1) {
        *(uint8_t *)cell = (uint8_t)value;
    } else if (grid->cell_bytes == 2) {
        *(uint16_t *)cell = (uint16_t)value;
    } else {
        *(uint32_t *)cell = value;
    }
}

/* The case's grid, with the width of its cells filled in. A volume's layers, which have no gaps
 * between them, lie one below the other. */
static inline fb_grid cells_of(const fb_case *instance) {
    fb_grid grid = instance->input.grid;
    grid.cell_bytes = fb_input_shape(&instance->input).cell_bytes;
    grid.rows = (uint32_t)fb_shape_rows(fb_grid_shape(&grid));
    grid.layers = 1;
    grid.layer_stride = 0;
    return grid;
}

/* How many cells hold one of the `count` values from `first` on. */
static inline uint32_t count_cells(const fb_grid *grid, uint32_t first, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col++) {
            found += get_cell(grid, row, col) - first < count;
        }
    }
    return found;
}

#endif
