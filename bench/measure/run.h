/* Measuring a plan: a run of bench or race, or a comparison of two builds. Each fills a model for
 * the command to show. Only progress and warnings are written here, on standard error. */
#ifndef FLOODBENCH_MEASURE_RUN_H
#define FLOODBENCH_MEASURE_RUN_H

#include "bench/measure/sample.h"
#include "bench/results/changes.h"
#include "bench/results/folder.h"

typedef struct bench_run {
    results all;
    raw_records raw;
    const char *folder; /* NULL: save nothing */
    int exit_status;
    unsigned failures_told;
} bench_run;

/* The machine, the build and the command. `argv` starts at the command's name, and no parser has
 * reordered it. */
run_facts describe_run(int argc, char *const *argv);
/* Locks the folder, and dies now if it can't take the results. From here on, a signal only stops
 * the measuring. */
bench_run run_start(run_facts facts, const bench_setup *setup, const char *folder);
void run_measure(bench_run *run, const bench_setup *setup, const plan *cases);
/* Saves and frees everything. Returns the exit status, or ends by the signal that stopped it. */
int run_finish(bench_run *run);

/* Runs both executables on the setup's cases. Dies with EXIT_USAGE if one is no floodbench, or
 * lacks what was asked for. May raise `exit_status`. */
change_list compare_builds(const char *before, const char *after, bench_setup *setup, gate rule,
                           int *exit_status);
/* The version, commit, compiler and flags. Free it. */
char *describe_build(void);

/* ---- The parts of those ---- */

/* Takes all the rounds of one case, and records them. */
void measure_case(bench_run *run, const bench_setup *setup, const plan *cases, size_t index);

typedef struct load_reading {
    double wall, idle, own; /* seconds; the last two are summed over the CPUs */
} load_reading;

load_reading read_load(void);
/* The cores that were, on average, neither idle nor ours since `start`. */
double other_load_since(load_reading start);

enum { BEFORE, AFTER, SIDES };

/* One contender on one case in two builds. The samples are of the metric that is compared. */
typedef struct duel {
    size_t case_index;
    sampler sides[SIDES];
    bool settled;
} duel;

/* The first look, of that many pairs. It settles the duel unless a suspicion remains. */
void screen_duel(duel *pair, prepared_case *current, gate rule, size_t pairs, change *entry);
/* Samples a suspect afresh, as one of that many. */
void confirm_duel(duel *pair, prepared_case *current, gate rule, size_t suspects, change *entry);
/* The machine could not take a sample, so neither build is at fault. */
bool machine_failed(const duel *pair);

#endif
