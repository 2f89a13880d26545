/* The sources of test cases. Each gives the same case on every platform, and leaves the result
 * zeroed after an error. */
#ifndef FLOODBENCH_GENERATORS_CASES_CASES_H
#define FLOODBENCH_GENERATORS_CASES_CASES_H

#include "generators/staging.h"

enum { TINY_CELLS = 16 };

typedef struct case_plan {
    fb_problem problem;
    fb_shape size; /* the full size, which must be a legal one */
    uint64_t seed;
    bool binary;       /* label: only 0 and 1 */
    bool past_judge;   /* also each pattern at 1000x1000, and strips too long for 16 bits */
    bool with_volumes; /* for a flat size: a search also tries small volumes */
} case_plan;

/* A plan whose size has layers gives only volumes, of two layers or more. */
bool plans_volumes(const case_plan *plan);
/* The plan itself if it is of volumes, or else that of the volumes which `with_volumes` adds. */
case_plan plan_of_volumes(const case_plan *plan);

/* At the largest size that the judge uses. */
case_plan judge_plan(fb_problem problem, uint64_t seed);
fb_status check_plan(const case_plan *plan, fb_error *error);
/* The nearest size that both the problem and the plan allow. Every size below goes through it. */
fb_shape plan_fit(const case_plan *plan, fb_shape size);

/* As "3x4", "3x4, trip of 7" or "3x4, k=2". */
void print_case_size(FILE *stream, const fb_case *instance);

/* How many different values a random case is to use. */
uint32_t draw_value_count(const case_plan *plan, random_stream *random);
/* Uncleared cells, and no cast. */
fb_status blank_case(const case_plan *plan, fb_shape size, fb_case *result, fb_error *error);
fb_status random_case(const case_plan *plan, fb_shape size, random_stream *random, fb_case *result,
                      fb_error *error);
fb_status tiny_case(const case_plan *plan, uint32_t most_cells, random_stream *random,
                    fb_case *result, fb_error *error);
/* A volume of about as many cells as a flat size has, and one of at most so many. */
fb_shape fold_into_layers(fb_shape size, random_stream *random);
fb_shape tiny_volume_size(uint32_t most_cells, random_stream *random);
/* Perhaps paints over a volume, so that its layers bear on one another. */
void paint_across_layers(fb_case *instance, uint32_t values, random_stream *random);
/* One random change of cells, orientation or cast. The case stays within the plan's size. */
fb_status mutate_case(const case_plan *plan, random_stream *random, fb_case *instance,
                      fb_error *error);

/* The names of the patterns that the plan allows; NULL past the last. */
size_t planned_pattern_count(const case_plan *plan);
const char *planned_pattern(const case_plan *plan, size_t index);

size_t edge_count(const case_plan *plan);
/* NULL past the last. */
const edge *edge_at(const case_plan *plan, size_t index);
fb_status edge_case(const case_plan *plan, const edge *chosen, random_stream *random,
                    fb_case *result, fb_error *error);

typedef struct case_name {
    char text[96];
    bool random;    /* the seed decides the text */
    bool full_size; /* an edge or a pattern at the plan's whole size */
} case_name;

#endif
