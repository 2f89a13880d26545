/* A case while it is being measured, for rounds.c and extra_samples.c. An index is a sampler's. */
#ifndef FLOODBENCH_MEASURE_ROUNDS_H
#define FLOODBENCH_MEASURE_ROUNDS_H

#include "bench/measure/run.h"

typedef struct turn {
    bool due;       /* in this round */
    double time;    /* in this round; 0 if it has none */
    size_t anchor;  /* the one that is timed again beside it, or NO_INDEX */
    GArray *phased; /* its samples with phases, or NULL */
} turn;

typedef struct case_run {
    bench_run *run;
    const bench_setup *setup;
    prepared_case current;
    sampler *samplers;
    turn *turns; /* one for each */
    size_t count;
    double seconds_before, started;
} case_run;

/* Adds to its measurement when the round ends. `record` may be NULL. */
void keep_part(case_run *rounds, size_t index, measurement part, json_t *record);
void note_failure(case_run *rounds, size_t index, const sample *taken);
void warn_of(const case_run *rounds, size_t index, const char *upshot, const sample *taken);

/* Phases and counters, if they are asked for and it has none yet. The first follows each ranked
 * sample, and the second the last round. */
void sample_phases(case_run *rounds, size_t index);
void take_extra_samples(case_run *rounds, size_t index);
bool lacks_extra_samples(const case_run *rounds, size_t index);

#endif
