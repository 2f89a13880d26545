/* Random grids and volumes in awkward layouts, and answers with gaps that must stay untouched. */
#ifndef FLOODBENCH_TESTS_VOLUMES_TRIAL_H
#define FLOODBENCH_TESTS_VOLUMES_TRIAL_H

#include "tests/solvers/trial.h"

#include <floodbench/problem.h>

extern const uint32_t volume_thread_counts[];

/* Sides of 1, thin shapes, and columns around the ends of words and vectors. */
fb_shape random_shape(random_stream *random, bool flat);

/* Noise, boxes and copied rows and layers, in one value or several, with a random width of cell,
 * connectivity and layout. The cells lie against one of the trial's guard pages. */
fb_input random_input(const trial *run, fb_shape shape, random_stream *random);

/* Mostly 0; otherwise a cell's value, or one that may be too large for any cell. */
void choose_background(fb_input *input, random_stream *random);

/* The next five count a volume's cells in raster order. */
uint64_t value_at(const fb_grid *grid, size_t cell);
size_t answer_index(const fb_answer *answer, fb_shape shape, size_t cell);
/* The cell's layer, row and column. */
void locate(fb_shape shape, size_t cell, uint32_t place[3]);
bool lies_on(uint32_t sides, fb_shape shape, size_t cell);
/* To a region that starts as zeros, and gets its cells in raster order. */
void add_cell(fb_region_stats *region, fb_shape shape, size_t cell, uint64_t value);

/* A dirty answer in a random layout, whose buffer serves as both `cells` and `labels`. */
fb_answer random_answer(fb_shape shape, size_t cell_bytes, random_stream *random);
/* Checks that the gaps are as they were, and frees the buffer. */
void release_answer(fb_answer *answer, fb_shape shape, size_t cell_bytes);

/* Steps through each instruction set that the variant uses, each with a thread count of the trial.
 * Start from options with only a variant and flags. */
bool next_options(const trial *run, fb_options *options, random_stream *random);

/* The labels by naive. Release them with fb_answer_free. */
fb_answer naive_labels(const fb_input *input);

/* Prints what was being solved, and aborts, unless `right`. */
void ensure_right(bool right, const char *what, const fb_input *input, const fb_options *options);

#endif
