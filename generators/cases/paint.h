/* Filling a case with cells, swans and a trip. Every case here owns its cells, with stride = cols.
 */
#ifndef FLOODBENCH_GENERATORS_CASES_PAINT_H
#define FLOODBENCH_GENERATORS_CASES_PAINT_H

#include "generators/random.h"

#include <floodbench.h>

typedef struct case_area {
    uint32_t top, left, rows, cols;
} case_area;

typedef enum trip_style {
    TRIP_WANDERING, /* a random walk that wards at a random rate */
    TRIP_STANDING,  /* nothing but W */
    TRIP_TOURING    /* back and forth from the top left, warding every cell on the way */
} trip_style;

/* What the walker, or the swans, do. */
typedef enum case_cast {
    APART,    /* the longest wandering trip; swans in the first and the last cell */
    CROSSED,  /* the same trip; swans in the other two corners */
    TOGETHER, /* the longest trip of nothing but W; swans side by side */
    TOURING,  /* the longest touring trip; swans anywhere */
    RESTING   /* no trip, in the last cell; swans anywhere */
} case_cast;

static inline uint32_t lesser(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

/* From 1 to `most`, each order of magnitude about as likely as the next. */
uint32_t random_scale(random_stream *random, uint32_t most);
fb_cell random_cell(random_stream *random, const fb_grid *grid);
case_area random_area(random_stream *random, const fb_grid *grid);

/* A problem's cell values are numbered from 0, the plainest. Swans are not among them. */
uint32_t value_count(fb_problem problem);
uint8_t cell_value(fb_problem problem, uint32_t number);

/* Both may paint over swans. `values` says how many different values to use. */
void paint_solid(fb_case *instance, case_area area, uint8_t value);
void paint_random(fb_case *instance, case_area area, uint32_t values, random_stream *random);

/* Finds the two swans of a valid lake. */
void find_swans(const fb_grid *grid, fb_cell swans[2]);
/* Turns any other swan to water. If both are given one cell, the second takes the next. */
void place_swans(fb_case *instance, const fb_cell swans[2]);

/* Takes one step of a trip; false, with no move, if it would leave the grid. */
bool take_step(const fb_grid *grid, char step, fb_cell *walker);
/* The judge's limit, or less on a grid so small that a longer trip would add nothing. */
uint32_t longest_trip(uint32_t rows, uint32_t cols);
fb_status paint_trip(fb_case *instance, trip_style style, uint32_t length, random_stream *random,
                     fb_error *error);
/* Does nothing to a problem that has neither trip nor swans. */
fb_status paint_cast(fb_case *instance, case_cast cast, random_stream *random, fb_error *error);

#endif
