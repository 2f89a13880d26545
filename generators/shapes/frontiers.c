/* The worst cases of the parallel methods: levelbfs, lockfree and hooking. */
#include "generators/shapes/shapes.h"

#include <string.h>

/* The middle column of one of `count` equal parts of a row. */
static uint32_t middle_of(const canvas *art, uint32_t part, uint32_t count) {
    return (uint32_t)((2 * (uint64_t)part + 1) * art->cols / (2 * (uint64_t)count));
}

/* A corridor forks into equal branches until they span the grid, and they open onto a field. A
 * search then crosses the field a whole row at a time. Such a level is wide enough to share, but
 * one thread would be done with it sooner than two can meet, and all their claims fall in the same
 * row. */
void draw_delta(canvas *art) {
    enum { LEAST_SPACING = 4 };
    uint32_t row = 0;
    for (uint32_t stems = 1; row + 2 < art->rows && 2 * stems * LEAST_SPACING <= art->cols;
         stems *= 2) {
        for (uint32_t stem = 0; stem < stems; stem++) {
            const uint32_t left = middle_of(art, 2 * stem, 2 * stems);
            const uint32_t right = middle_of(art, 2 * stem + 1, 2 * stems);
            canvas_row(art, row)[middle_of(art, stem, stems)] = OPEN;
            memset(canvas_row(art, row + 1) + left, OPEN, right - left + 1);
            canvas_row(art, row + 2)[left] = canvas_row(art, row + 2)[right] = OPEN;
        }
        row += 2;
    }
    row += row > 0;
    memset(canvas_row(art, row), OPEN, (size_t)(art->rows - row) * art->cols);
    art->ends[0] = art->waist = (fb_cell){0, middle_of(art, 0, 1)};
}

/* Bands that fall to the left, between thin walls. Each row of a band starts before the one above,
 * so a cell's first edge joins only its own row. Sampling then finds no large tree, and nearly
 * every cell has an edge left to hook. */
void draw_slants(canvas *art) {
    enum { PITCH = 32, WALL = 2 };
    for (uint32_t row = 0; row < art->rows; row++) {
        uint8_t *cells = canvas_row(art, row);
        for (uint32_t col = 0; col < art->cols; col++) {
            cells[col] = (row + col) % PITCH < PITCH - WALL;
        }
    }
}

/* A checkerboard in which half of the solid cells are opened at random. That gives many cells
 * whose left and upper neighbours are not yet seen to be joined, at places that can't be foreseen.
 * Each takes a union, and nearly all the unions lead to one root. */
void draw_mesh(canvas *art) {
    for (uint32_t row = 0; row < art->rows; row++) {
        uint8_t *cells = canvas_row(art, row);
        for (uint32_t col = 0; col < art->cols; col++) {
            cells[col] = (row + col) % 2 == 0 || random_below(&art->random, 2);
        }
    }
}
