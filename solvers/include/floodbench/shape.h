/* Shapes, so that code passes a grid's size whole and never spells out its sides. Everywhere, 0
 * layers or 0 bytes a cell mean 1. For the library, the generators and the harness; not installed.
 */
#ifndef FLOODBENCH_SHAPE_H
#define FLOODBENCH_SHAPE_H

#include <floodbench.h>

static inline fb_shape fb_flat_shape(uint32_t rows, uint32_t cols) {
    return (fb_shape){.layers = 1, .rows = rows, .cols = cols, .cell_bytes = 1};
}

/* The same shape with 1 in place of each default. */
static inline fb_shape fb_shape_filled(fb_shape shape) {
    shape.layers += !shape.layers;
    shape.cell_bytes += !shape.cell_bytes;
    return shape;
}

static inline fb_shape fb_grid_shape(const fb_grid *grid) {
    return fb_shape_filled((fb_shape){grid->layers, grid->rows, grid->cols, grid->cell_bytes});
}

/* The rows of all layers together. */
static inline size_t fb_shape_rows(fb_shape shape) {
    return (size_t)fb_shape_filled(shape).layers * shape.rows;
}

static inline size_t fb_shape_cells(fb_shape shape) {
    return fb_shape_rows(shape) * shape.cols;
}

static inline size_t fb_shape_row_bytes(fb_shape shape) {
    return (size_t)shape.cols * fb_shape_filled(shape).cell_bytes;
}

static inline size_t fb_shape_bytes(fb_shape shape) {
    return fb_shape_rows(shape) * fb_shape_row_bytes(shape);
}

/* Whether the sides are equal, whatever the cells' widths. */
static inline bool fb_same_size(fb_shape first, fb_shape second) {
    return first.rows == second.rows && first.cols == second.cols &&
           fb_shape_filled(first).layers == fb_shape_filled(second).layers;
}

static inline bool fb_same_shape(fb_shape first, fb_shape second) {
    return fb_same_size(first, second) &&
           fb_shape_filled(first).cell_bytes == fb_shape_filled(second).cell_bytes;
}

/* A grid without gaps over these cells. */
static inline fb_grid fb_grid_over(const void *cells, fb_shape shape) {
    shape = fb_shape_filled(shape);
    return (fb_grid){.cells = (const uint8_t *)cells,
                     .rows = shape.rows,
                     .cols = shape.cols,
                     .stride = fb_shape_row_bytes(shape),
                     .cell_bytes = shape.cell_bytes,
                     .layers = shape.layers};
}

/* One layer, as a flat grid. */
static inline fb_grid fb_grid_layer(const fb_grid *grid, size_t layer) {
    fb_grid flat = *grid;
    flat.cells += layer * (grid->layer_stride ? grid->layer_stride : grid->rows * grid->stride);
    flat.layers = 1;
    return flat;
}

/* The elements of an answer before this row of this layer, where a layer has `rows` rows. */
static inline size_t fb_answer_offset(const fb_answer *answer, uint32_t rows, size_t layer,
                                      size_t row) {
    size_t layer_stride = answer->layer_stride ? answer->layer_stride : rows * answer->stride;
    return layer * layer_stride + row * answer->stride;
}

/* The next two reach the first layer, and the others too if `layer_stride` is the default. */
static inline const uint8_t *fb_grid_row(const fb_grid *grid, uint32_t row) {
    return grid->cells + row * grid->stride;
}

/* The cell's value, whatever its width. */
static inline uint64_t fb_grid_value(const fb_grid *grid, size_t row, size_t col) {
    const void *cells = grid->cells + row * grid->stride;
    return grid->cell_bytes <= 1   ? ((const uint8_t *)cells)[col]
           : grid->cell_bytes == 2 ? ((const uint16_t *)cells)[col]
           : grid->cell_bytes == 4 ? ((const uint32_t *)cells)[col]
                                   : ((const uint64_t *)cells)[col];
}

/* "1000x1000", or "20x1000x1000" for a volume. Use it as fb_size_text(shape).text, within one
 * expression. */
typedef struct fb_size_name {
    char text[sizeof "4294967295x4294967295x4294967295"];
} fb_size_name;
fb_size_name fb_size_text(fb_shape shape);

/* FB_ERROR_INPUT for an empty grid; FB_ERROR_LIMIT, naming the limit, for too large a one. */
fb_status fb_check_shape(fb_shape shape, fb_error *error);

/* The grid's shape, also where only the problem's constant gives the width of its cells. */
fb_shape fb_input_shape(const fb_input *input);
/* fb_check_shape, and that the input's problem takes cells of that width. */
fb_status fb_check_input_shape(const fb_input *input, fb_error *error);
/* The constant that names this width of cell, if the problem has such; otherwise `problem`. */
fb_problem fb_problem_for_width(fb_problem problem, uint32_t cell_bytes);
/* Sets the input's grid, and makes its problem that constant. */
void fb_set_grid(fb_input *input, fb_grid grid);

#endif
