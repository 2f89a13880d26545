/* What a run will measure: its cases in order, and who runs on each. */
#ifndef FLOODBENCH_MEASURE_PLAN_H
#define FLOODBENCH_MEASURE_PLAN_H

#include "bench/measure/counters/counters.h"
#include "bench/measure/topology.h"
#include "bench/results/results.h"
#include "bench/subjects/inputs.h"

#include <glib.h>

#define ORACLE_VARIANT "naive"
#define REFERENCE_VARIANT "bfs"

typedef enum bench_mode { MODE_BENCH, MODE_QUICK, MODE_FULL, MODE_RACE } bench_mode;

enum { MOST_ROUNDS = 1000 };

typedef struct seed_list {
    uint64_t items[MOST_LISTED];
    size_t count;
} seed_list;

/* What bench, race or compare was asked to do. */
typedef struct bench_setup {
    selection chosen;
    bench_mode mode;
    text_list sweeps; /* each WHAT or WHAT=VALUE,.. They replace the main tables. */
    uint32_t rounds;  /* 0: as the mode has it */
    seed_list seeds;  /* the first is the selection's; none if that is all */
    double precision; /* in percent: more rounds follow until intervals are this narrow; or 0 */
    double budget;    /* the seconds that a case may take for that */
    uint32_t shard, shard_count; /* from 1; zeros for the whole run */
    const char *placement;       /* "close", "spread" or NULL */
    const cpu_order *cpus;       /* in its order, or NULL */
    bool kernels_only, warm, statistics;
    /* Measured for each kernel, in samples apart from its times. */
    bool phases;
    const counter_source *counters; /* or NULL */
    const char *floodbench;         /* another build to run, or NULL */
    contender_list contenders;      /* one for each variant, or the programs of a race */
} bench_setup;

/* Fills in the contenders, and the default thread counts and instruction set. */
void choose_variants(bench_setup *setup, usual_variants usual);
void bench_setup_clear(bench_setup *setup);

typedef struct planned_case {
    result_case facts;      /* all but the hash; its texts are interned */
    const user_input *file; /* NULL for a pattern, which is generated when its turn comes */
    const char *setting;    /* "KEY=VALUE,.." in a sweep of variants' parameters, or NULL */
    uint32_t threads;       /* in weak scaling, those of every contender; otherwise 0 */
    bool extra;             /* one of the full run's large grids or volumes */
} planned_case;

typedef struct plan {
    planned_case *cases;
    size_t count;
    input_list inputs;
    uint64_t hash; /* of all the shards' cases */
} plan;

/* Reads every file and checks every pattern now, so that a mistake costs no measuring. Files go to
 * the chosen problem, or else to label, and replace the patterns unless those are named or the run
 * is full. Thread counts in a sweep replace the setup's. The setup must outlive the plan. */
plan make_plan(bench_setup *setup);
void plan_free(plan *cases);
/* "walls maze 1000x1000", fit for a terminal. Free it. */
char *case_title(const result_case *facts);
/* "SEPARATOR KEY=VALUE" for each parameter that is swept, or the sweep's name; or "". Free it. */
char *place_in_sweep(const result_case *facts, const char *separator);
/* Whether two cases differ only in the value of their first sweep, and perhaps in their seeds. */
bool along_one_sweep(const result_case *first, const result_case *second);

/* The chosen problem, or else the one that images are read as. */
fb_problem problem_of_files(const selection *chosen);

/* A new array of the samplers for the case at `index`, in the light of the results so far. Kernels
 * come first. */
GArray *samplers_for(const bench_setup *setup, const plan *cases, size_t index,
                     const results *so_far);

/* ---- The parts of make_plan ---- */

void plan_repeat_for_seeds(plan *cases, const seed_list *seeds);
uint64_t plan_hash(const plan *cases);
void plan_keep_shard(plan *cases, uint32_t shard, uint32_t shard_count);
/* In rising order: these counts, and the powers of two below the largest. */
number_list with_doublings(const number_list *threads);

/* The chosen problem, or all. */
number_list chosen_problems(const selection *chosen);
/* For each connectivity: the chosen patterns or all, if `with_patterns`, and then those of the
 * `inputs` that go to this problem. */
void plan_add_problem(plan *cases, const selection *chosen, fb_problem problem, bool with_patterns,
                      const input_list *inputs);
void plan_add(plan *cases, planned_case added);
/* Those of the setup, or of the full run. Dies with EXIT_USAGE on one that fits nothing. */
void plan_add_sweeps(plan *cases, bench_setup *setup);

#endif
