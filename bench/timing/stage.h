/* The case that is being measured: made once, solved for reference, and put into scratch files. */
#ifndef FLOODBENCH_TIMING_STAGE_H
#define FLOODBENCH_TIMING_STAGE_H

#include "bench/timing/case_file.h"
#include "bench/timing/plan.h"

typedef struct stage {
    result_case facts; /* with the hash; the name is the plan's */
    fb_case instance;  /* borrowed if it is from a file */
    solved_case right;
    char *case_path;            /* these are NULL until they are asked for */
    char *text_path, *expected; /* the input and the right output of a whole program */
    size_t expected_size;
} stage;

/* The reference answer is the baseline's. When the baseline is itself to be judged, set `confirm`:
 * the reference is then an answer on which two different algorithms agree. */
fb_status stage_open(const planned_case *planned, bool confirm, stage *current, fb_error *error);
void stage_for_kernels(stage *current);
void stage_for_programs(stage *current);
void stage_close(stage *current);

uint64_t hash_input(const fb_input *input);

#endif
