/* The cases of a stress campaign. A plan and an index give the same case on every platform.
 *
 * A campaign opens with tiny cases, awkward shapes, the edges of every limit and each pattern at
 * full size. Random and mutated cases follow without end. */
#ifndef FLOODBENCH_GENERATORS_CASES_CASES_H
#define FLOODBENCH_GENERATORS_CASES_CASES_H

#include "generators/random.h"

#include <floodbench.h>

enum { TINY_CELLS = 16, TINY_CASE_COUNT = 120, AWKWARD_CASE_COUNT = 24 };

typedef struct case_plan {
    fb_problem problem;
    uint32_t rows, cols; /* the full size; at least two cells for swans */
    uint64_t seed;
    bool binary;     /* label: only 0 and 1 */
    bool past_judge; /* also each pattern at 1000x1000, and strips too long for 16 bits */
} case_plan;

typedef struct case_name {
    char text[96];
} case_name;

uint64_t opening_length(const case_plan *plan);
fb_status campaign_case(const case_plan *plan, uint64_t index, fb_case *result, case_name *name,
                        fb_error *error);

/* The sources that a campaign draws from. Free the result even after an error. */

/* How many different values a random case is to use. */
uint32_t draw_value_count(const case_plan *plan, random_stream *random);
/* Uncleared cells. Here and below, the size is cut to the plan's, and grown to hold two swans. */
fb_status blank_case(const case_plan *plan, uint32_t rows, uint32_t cols, fb_case *result,
                     fb_error *error);
fb_status random_case(const case_plan *plan, uint32_t rows, uint32_t cols, random_stream *random,
                      fb_case *result, fb_error *error);
fb_status tiny_case(const case_plan *plan, uint32_t most_cells, random_stream *random,
                    fb_case *result, fb_error *error);
/* One random change of cells, orientation, swans or trip. The case stays within the plan's size. */
fb_status mutate_case(const case_plan *plan, random_stream *random, fb_case *instance,
                      fb_error *error);

/* The names of the patterns that the plan allows; NULL past the last. */
size_t planned_pattern_count(const case_plan *plan);
const char *planned_pattern(const case_plan *plan, size_t index);

size_t edge_count(const case_plan *plan);
const char *edge_name(const case_plan *plan, size_t index);
fb_status edge_case(const case_plan *plan, size_t index, random_stream *random, fb_case *result,
                    fb_error *error);

#endif
