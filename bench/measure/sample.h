/* Taking one sample of one contender on one case. */
#ifndef FLOODBENCH_MEASURE_SAMPLE_H
#define FLOODBENCH_MEASURE_SAMPLE_H

#include "bench/base/process/child.h"
#include "bench/measure/plan.h"
#include "bench/measure/worker/protocol.h"

#include <jansson.h>

/* ---- The case: made or read once, solved for reference, and put into files on demand ---- */

typedef enum scratch_file {
    SCRATCH_IMAGE, /* the case and its answer, for a worker */
    /* To warm up on: unsolved, of the case's size and kind, and never the same cells. */
    SCRATCH_LOOK_ALIKES,
    /* To check many calls at little cost: small binary grids of the same problem, solved. */
    SCRATCH_SPOT_CHECKS,
    SCRATCH_TEXT, /* the input of a whole program */
    SCRATCH_FILE_COUNT
} scratch_file;

typedef struct prepared_case {
    result_case facts; /* with the hash */
    fb_case instance;
    case_image right; /* unsolved if only programs solve the problem */
    char *paths[SCRATCH_FILE_COUNT];
    char *expected; /* the right output of a whole program, once SCRATCH_TEXT is written */
    size_t expected_size;
} prepared_case;

/* For `confirm`, see solve_for_reference. A case that can't be made gives false and a warning, is
 * recorded in `all` unless that is NULL, and raises `exit_status`. */
bool prepare_case(const plan *cases, size_t index, bool confirm, prepared_case *current,
                  results *all, int *exit_status);
/* The hash that a file's case will have; 0 if it can't be read. */
uint64_t hash_of_file(const plan *cases, size_t index);
/* Writes the file if it is not there yet. */
char *scratch_path(prepared_case *current, scratch_file file);
void write_look_alikes(FILE *stream, prepared_case *current);
void write_spot_checks(FILE *stream, prepared_case *current);
void prepared_case_free(prepared_case *current);

/* Gives the image the reference variant's answer. When that variant is itself to be judged, set
 * `confirm`: the answer is then one on which two different algorithms agree. */
fb_status solve_for_reference(case_image *image, bool confirm, fb_error *error);
/* Continues `hash`. Results folders record it, so it never changes. */
uint64_t hash_by_words(uint64_t hash, const void *bytes, size_t size);

/* ---- Samples ---- */

/* A contender on one case: how to run it, and what it has shown so far. */
typedef struct sampler {
    contender who;
    double limit_seconds; /* for one call or one run */
    unsigned rounds;
    const cpu_order *placed; /* it runs on the first of these CPUs; or NULL */

    /* A kernel. The floor has no variant. */
    const char *floodbench; /* another build to take it from, or NULL */
    bool warm, statistics;
    bool phases;                    /* a sample also has these, and is no longer fit to rank */
    const counter_source *counters; /* a sample has counts in place of a time; or NULL */
    bool cold, prefaults;           /* what its samples have shown that it needs */
    size_t heap_growth;
    uint32_t counted_threads; /* in a plug-in's trial */

    unsigned runs;        /* of a process, in a sample */
    bool tried;           /* it has passed the run under checks that comes before its samples */
    uint64_t peak_memory; /* of that run */
    measurement measured; /* the caller's; it owns the samples, and its detail is interned */
} sampler;

enum { MOST_NAMED_FIGURES = 16 };

typedef struct named_figure {
    char name[64];
    double value;
} named_figure;

typedef struct sample {
    result_status status;
    double figures[METRIC_COUNT];                                          /* 0 where it has none */
    named_figure phases[MOST_NAMED_FIGURES], counters[MOST_NAMED_FIGURES]; /* the variant's own */
    size_t phase_count, counter_count;
    uint32_t threads;  /* that the call used; 0 if unknown */
    char detail[256];  /* why it is not ok, fit for a results folder */
    char message[256]; /* the last line of its standard error, which may hold private paths */
} sample;

/* A sample means nothing once interrupted() is true. If it is ok, the timing tool's own record of
 * it goes into the object `record`, which may be NULL. The first chooses between the other two. */
sample take_sample(sampler *runner, prepared_case *current, json_t *record);
sample sample_kernel(sampler *runner, prepared_case *current, json_t *record);
sample sample_process(sampler *runner, prepared_case *current, json_t *record);

void add_sample(measurement *measured, double figure);

/* One sample of a variant, just as `bench --input` takes it. Unless it is `checked`, the trial and
 * the look at its answer are left out. */
sample time_on_case(const contender *who, const fb_input *input, double limit_seconds,
                    bool checked);

/* Dies, naming what to install, unless hyperfine is there and works. "1.15.0". */
const char *require_hyperfine(void);

/* For a child that did not exit with 0. The second is for one under no memory limit of its own: if
 * it runs out, that is the machine's fault and no crash. */
sample failed_sample(const child_result *child, double limit_seconds);
sample failed_own_sample(const child_result *child, double limit_seconds);
sample sample_with_status(result_status status, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
