/* The grids that a worker solves beside the one that it times. Both functions write case images. */
#ifndef FLOODBENCH_TIMING_OTHER_GRIDS_H
#define FLOODBENCH_TIMING_OTHER_GRIDS_H

#include "bench/results/results.h"

/* To warm up on: unsolved, of the same size and kind as `input`, and never the same cells. A
 * pattern is drawn with other seeds. A file, or a pattern that ignores its seed, is turned over. */
void write_look_alikes(FILE *stream, const result_case *facts, const fb_input *input);

/* To check many calls at little cost: small binary grids of the same problem, solved. */
void write_spot_checks(FILE *stream, const result_case *facts);

#endif
