/* The case that is being measured: made or read once, solved for reference, and put into scratch
 * files as they are asked for. */
#ifndef FLOODBENCH_TIMING_PREPARED_CASE_H
#define FLOODBENCH_TIMING_PREPARED_CASE_H

#include "bench/measure/plan.h"
#include "bench/measure/worker/protocol.h"

typedef enum scratch_file {
    SCRATCH_IMAGE,       /* the case and its answer, for a worker */
    SCRATCH_LOOK_ALIKES, /* these two: see other_grids.h */
    SCRATCH_SPOT_CHECKS,
    SCRATCH_TEXT, /* the input of a whole program */
    SCRATCH_FILE_COUNT
} scratch_file;

typedef struct prepared_case {
    result_case facts; /* with the hash; the texts are the plan's */
    fb_case instance;
    case_image right; /* unsolved if only programs solve the problem */
    char *paths[SCRATCH_FILE_COUNT];
    char *expected; /* the right output of a whole program, once SCRATCH_TEXT is written */
    size_t expected_size;
} prepared_case;

/* For `confirm`, see solve_for_reference. FB_ERROR_UNSUPPORTED means that a described problem has
 * no such case. After a failure there is nothing to free. */
fb_status prepare_case(const planned_case *planned, bool confirm, prepared_case *current,
                       fb_error *error);
/* Writes the file if it is not there yet. */
char *scratch_path(prepared_case *current, scratch_file file);
void prepared_case_free(prepared_case *current);

#endif
