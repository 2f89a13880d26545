/* Shapes in which a cell follows from its position: the extremes of region size and count. */
#include "generators/shapes/shapes.h"

#include <string.h>

static inline void draw_by_rule(canvas *art, bool (*is_open)(uint32_t row, uint32_t col)) {
    const uint32_t cols = art->cols;
    for (uint32_t row = 0; row < art->rows; row++) {
        uint8_t *cells = canvas_row(art, row);
        for (uint32_t col = 0; col < cols; col++) {
            cells[col] = is_open(row, col);
        }
    }
}

void draw_open(canvas *art) {
    memset(art->cells, OPEN, canvas_area(art));
}

void draw_solid(canvas *art) {
    memset(art->cells, SOLID, canvas_area(art));
}

static bool between_pillars(uint32_t row, uint32_t col) {
    return row % 2 == 0 || col % 2 == 0;
}

/* One room that touches every wall on all four sides: breaks a fill from each wall. */
void draw_pillars(canvas *art) {
    draw_by_rule(art, between_pillars);
}

static bool on_dot(uint32_t row, uint32_t col) {
    return !between_pillars(row + 1, col + 1);
}

/* The most regions that 8-connectivity allows. */
void draw_dots(canvas *art) {
    draw_by_rule(art, on_dot);
}

static bool on_white_square(uint32_t row, uint32_t col) {
    return (row + col) % 2 == 0;
}

/* The most regions and runs that 4-connectivity allows: breaks 16-bit labels. */
void draw_checkerboard(canvas *art) {
    draw_by_rule(art, on_white_square);
}

static bool on_diagonal(uint32_t row, uint32_t col) {
    return (row + col) % 3 == 0;
}

/* Lines that hold together by their corners alone. */
void draw_diagonals(canvas *art) {
    draw_by_rule(art, on_diagonal);
}

/* Nested regions, each with a bounding box nearly as large as the last. */
void draw_rings(canvas *art) {
    const uint32_t cols = art->cols;
    for (uint32_t row = 0; row < art->rows; row++) {
        uint8_t *cells = canvas_row(art, row);
        uint32_t row_depth = smaller(row, art->rows - 1 - row);
        for (uint32_t col = 0; col < cols; col++) {
            cells[col] = smaller(row_depth, smaller(col, cols - 1 - col)) % 2 == 0;
        }
    }
    art->ends[1] = (fb_cell){art->rows / 2, cols / 2};
}
