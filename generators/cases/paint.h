/* Random places in a grid, and textures to fill it with. */
#ifndef FLOODBENCH_GENERATORS_CASES_PAINT_H
#define FLOODBENCH_GENERATORS_CASES_PAINT_H

#include "generators/staging.h"

typedef struct case_area {
    uint32_t top, left, rows, cols;
} case_area;

/* From 1 to `most`, each order of magnitude about as likely as the next. */
uint32_t random_scale(random_stream *random, uint32_t most);
fb_cell random_cell(random_stream *random, const fb_grid *grid);
case_area random_area(random_stream *random, const fb_grid *grid);
/* Where a cast puts its two leading cells. For CAST_TOGETHER, and by chance, both are the same. */
void choose_anchors(const fb_grid *grid, case_cast cast, random_stream *random, fb_cell anchors[2]);

/* Both may paint over the cast. `values` says how many of the problem's values to use. */
void paint_solid(const fb_grid *grid, case_area area, uint32_t value);
void paint_random(fb_case *instance, case_area area, uint32_t values, random_stream *random);

/* Moves by U, D, L or R, and stays for any other step; false, with no move, at the border. */
bool take_step(const fb_grid *grid, char step, fb_cell *walker);

#endif
