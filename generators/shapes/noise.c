/* Random shapes: they break branch prediction, and any shortcut that needs rows to repeat. */
#include "generators/shapes/shapes.h"

#include <string.h>

void draw_noise(canvas *art) {
    uint32_t density = setting(art->settings, "density", MILLION / 2);
    random_stream random = art->random;
    uint8_t *cells = art->cells;
    for (size_t i = 0, area = canvas_area(art); i < area; i++) {
        cells[i] = random_below(&random, MILLION) < density;
    }
}

/* From -32768 to 32767. */
static int64_t lattice_height(uint64_t key, uint32_t row, uint32_t col) {
    return (int64_t)(random_mix(key + ((uint64_t)row << 32 | col)) >> 48) - 32768;
}

/* The height in `row` on a lattice column, times `scale`. */
static int64_t column_height(uint64_t key, uint32_t row, uint32_t column, uint32_t scale) {
    return lattice_height(key, row / scale, column) * (scale - row % scale) +
           lattice_height(key, row / scale + 1, column) * (row % scale);
}

/* The land above sea level, between random heights `scale` cells apart. Unlike magnified noise, its
 * coasts are curved and line up with no word or tile. */
void draw_blobs(canvas *art) {
    uint32_t scale = setting(art->settings, "scale", 1);
    uint64_t key = random_next(&art->random);
    for (uint32_t row = 0; row < art->rows; row++) {
        uint8_t *cells = canvas_row(art, row);
        int64_t right = column_height(key, row, 0, scale);
        for (uint32_t col = 0; col < art->cols; col += scale) {
            int64_t left = right;
            right = column_height(key, row, col / scale + 1, scale);
            for (uint32_t i = 0, count = smaller(scale, art->cols - col); i < count; i++) {
                cells[col + i] = left * (scale - i) + right * i >= 0;
            }
        }
    }
}

static uint32_t room_side(canvas *art) {
    return 1 + random_below(&art->random, 5);
}

/* Small rooms with a few doors. Neighbours often have equal sizes without being one room, and are
 * often one room on both sides of a wall. */
void draw_rooms(canvas *art) {
    enum { CELLS_PER_DOOR = 24 };
    memset(art->cells, OPEN, art->cols);
    for (uint32_t col = room_side(art); col < art->cols; col += room_side(art) + 1) {
        art->cells[col] = SOLID;
    }
    for (uint32_t row = 1, wall = room_side(art); row < art->rows; row++) {
        if (row == wall) {
            wall += room_side(art) + 1;
        } else {
            memcpy(canvas_row(art, row), art->cells, art->cols);
        }
    }
    for (size_t i = 0, area = canvas_area(art); i + CELLS_PER_DOOR <= area; i += CELLS_PER_DOOR) {
        art->cells[i + random_below(&art->random, CELLS_PER_DOOR)] = OPEN;
    }
}
