/* What a shape draws on. A shape knows no problem: it makes cells solid or open (or gives them one
 * of up to 26 values, where 0 is solid) and may name the two ends of what it drew. */
#ifndef FLOODBENCH_GENERATORS_CANVAS_H
#define FLOODBENCH_GENERATORS_CANVAS_H

#include "generators/random.h"
#include "generators/settings.h"

#include <floodbench.h>

enum { SOLID = 0, OPEN = 1, MOST_VALUES = 26 };

typedef struct canvas {
    uint8_t *cells; /* layer after layer with no padding, all solid at first */
    uint32_t rows, cols;
    uint32_t layers; /* 0 or 1, but for the shapes of volumes */
    fb_cell ends[2]; /* opposite corners at first */
    fb_cell waist;   /* a corridor's midpoint, if the shape knows one; ends[0] otherwise */
    random_stream random;
    const pattern_settings *settings;
} canvas;

static inline uint32_t canvas_layers(const canvas *art) {
    return art->layers + !art->layers;
}

/* In a volume, rows count on from one layer to the next. */
static inline uint8_t *canvas_row(const canvas *art, uint32_t row) {
    return art->cells + (size_t)row * art->cols;
}

static inline uint8_t *canvas_at(const canvas *art, fb_cell cell) {
    return canvas_row(art, cell.row) + cell.col;
}

static inline size_t canvas_area(const canvas *art) {
    return (size_t)canvas_layers(art) * art->rows * art->cols;
}

static inline canvas canvas_layer(const canvas *art, uint32_t layer) {
    canvas flat = *art;
    flat.cells = canvas_row(art, layer * art->rows);
    flat.layers = 1;
    return flat;
}

static inline uint32_t smaller(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

static inline uint32_t larger(uint32_t first, uint32_t second) {
    return first > second ? first : second;
}

static inline uint32_t difference(uint32_t first, uint32_t second) {
    return first > second ? first - second : second - first;
}

static inline uint32_t divide_up(uint32_t dividend, uint32_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

/* The last even position among `count`. */
static inline uint32_t last_even(uint32_t count) {
    return (count - 1) & ~1u;
}

static inline bool same_cell(fb_cell first, fb_cell second) {
    return first.row == second.row && first.col == second.col;
}

typedef struct heading {
    int32_t down, right;
} heading;

/* Clockwise from rightwards, so that directions two apart are opposite. */
static inline heading heading_of(uint32_t direction) {
    static const heading headings[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    return headings[direction % 4];
}

/* Past the top or the left the position wraps round, so canvas_holds rejects it too. */
static inline fb_cell cell_towards(fb_cell from, heading way, uint32_t distance) {
    return (fb_cell){from.row + (uint32_t)way.down * distance,
                     from.col + (uint32_t)way.right * distance};
}

static inline bool canvas_holds(const canvas *art, fb_cell cell) {
    return cell.row < art->rows && cell.col < art->cols;
}

static inline void put_ends_in_corners(canvas *art) {
    art->ends[0] = (fb_cell){0, 0};
    art->ends[1] = (fb_cell){art->rows - 1, art->cols - 1};
}

/* Sets the `count` cells that follow `from`, and returns the last of them. */
fb_cell canvas_line(canvas *art, fb_cell from, heading way, uint32_t count, uint8_t value);
/* Turns each cell into a square or cube of `grain` cells a side, in place, cropped to `size`. */
void canvas_magnify(canvas *art, uint32_t grain, fb_shape size);

#endif
