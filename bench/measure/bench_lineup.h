/* Who runs on which case in bench. */
#ifndef FLOODBENCH_TIMING_BENCH_LINEUP_H
#define FLOODBENCH_TIMING_BENCH_LINEUP_H

#include "bench/measure/contenders.h"

typedef enum bench_mode { MODE_BENCH, MODE_QUICK, MODE_FULL } bench_mode;

typedef struct bench_setup {
    selection chosen;
    roster variants;
    bench_mode mode;
    text_list sweeps; /* the values of --sweep */
    bool kernels_only, verbose, warm, statistics, phases, counters;
    const char *folder;
    const char *floodbench; /* another build to run, or NULL */
} bench_setup;

/* For the case at `index` of the plan, in the light of the results so far. */
lineup bench_lineup(const bench_setup *setup, const plan *cases, size_t index, const results *all);
unsigned bench_rounds(const bench_setup *setup, const plan *cases, size_t index);

#endif
