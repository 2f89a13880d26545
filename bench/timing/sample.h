/* Taking one sample of one contender on the staged case. */
#ifndef FLOODBENCH_TIMING_SAMPLE_H
#define FLOODBENCH_TIMING_SAMPLE_H

#include "bench/process/child.h"
#include "bench/timing/stage.h"

#include <jansson.h>

/* A contender, how to run it, and what it has shown on this case so far. Texts are borrowed, but
 * for `command`. */
typedef struct entrant {
    contender who;
    double limit_seconds; /* for one call or one run */
    unsigned most_rounds; /* 0: all */

    const char *module;     /* a kernel: its shared object, or NULL */
    const char *floodbench; /* a kernel: another build to take it from, or NULL */
    fb_isa isa;

    char *command;        /* a process: for sh. Unless it is ROLE_COMMAND, just quoted words */
    unsigned runs;        /* in a sample; 0 until its answer has been checked */
    uint64_t peak_memory; /* of the checked run */
} entrant;

typedef struct sample {
    result_status status;
    double nanoseconds;
    uint64_t peak_memory;
    json_t *record;    /* the tool's own, if ok */
    char detail[256];  /* otherwise why not, fit for a results folder */
    char message[256]; /* the last line of its standard error, which may hold private paths */
} sample;

/* The result means nothing once interrupted() is true. The first chooses between the other two. */
sample take_sample(entrant *runner, stage *current);
sample sample_kernel(const entrant *runner, stage *current);
sample sample_process(entrant *runner, stage *current);

/* Dies, naming what to install, unless hyperfine is there and works. "1.15.0". */
const char *require_hyperfine(void);

/* For a child that did not exit with 0. */
sample failed_sample(const child_result *child, double limit_seconds);
sample sample_with_status(result_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
