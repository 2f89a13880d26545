/* Measuring a plan: a run of bench or race, or a comparison of two builds. Each fills a model for
 * the command to show. Only progress and warnings are written here, on standard error. */
#ifndef FLOODBENCH_MEASURE_RUN_H
#define FLOODBENCH_MEASURE_RUN_H

#include "bench/measure/sample.h"
#include "bench/results/changes.h"
#include "bench/results/journal.h"

typedef struct load_reading {
    double wall, idle, own; /* seconds; the last two are summed over the CPUs */
} load_reading;

/* It points into itself, so it can't be copied. Start from zeros and the folder. */
typedef struct bench_run {
    results all;
    raw_records raw;
    journal log;
    load_reading started;
    size_t imprecise_cases;
    bool resumed;
    const char *folder; /* NULL: save nothing */
    int exit_status;
    unsigned failures_told;
} bench_run;

/* The machine, the build and the command. `argv` starts at the command's name, and no parser has
 * reordered it. */
run_facts describe_run(int argc, char *const *argv);
/* Takes up the run that the folder holds, if there is one, and has its baseline join the setup. */
void run_recall(bench_run *run, bench_setup *setup, bool dry);
/* Locks the folder, and dies now if it can't take the results. A dry run leaves it alone. */
void run_open(bench_run *run, bool dry);
/* Takes over the facts. Dies with EXIT_USAGE unless this sitting can go on with what was recalled.
 */
void run_describe(bench_run *run, run_facts facts, const bench_setup *setup, plan *cases);
/* From here on, a signal only stops the measuring. */
void run_start(bench_run *run, const bench_setup *setup);
void run_measure(bench_run *run, const bench_setup *setup, const plan *cases);
/* Shows the run by calling `print`, with its seeds pooled. */
void run_show(const bench_run *run, void (*print)(const results *all, bool verbose), bool verbose);
void run_free(bench_run *run);
/* Saves and frees everything. Returns the exit status, or ends by the signal that stopped it. */
int run_finish(bench_run *run);

/* What is left to do on a case. */
typedef struct forecast {
    size_t contenders, samples;
    double seconds;
} forecast;

/* A new array with one for each case. It times a small probe of each kernel. */
GArray *forecast_run(bench_run *run, const bench_setup *setup, const plan *cases);

/* Runs both executables on the setup's cases. Dies with EXIT_USAGE if one is no floodbench, or
 * lacks what was asked for. May raise `exit_status`. */
change_list compare_builds(const char *before, const char *after, bench_setup *setup, gate rule,
                           int *exit_status);
/* The same for two texts of --plugin. */
change_list compare_plugins(const char *before, const char *after, bench_setup *setup, gate rule,
                            int *exit_status);
/* The version, commit, compiler and flags. Free it. */
char *describe_build(void);

/* ---- The parts of those ---- */

/* Adds the sitting that `now` describes to the run that was recalled. */
void run_continue(bench_run *run, const results *now, const bench_setup *setup, plan *cases);
/* Takes the rounds that a case lacks, and records them. */
void measure_case(bench_run *run, const bench_setup *setup, const plan *cases, size_t index);
/* A new array of the samplers that lack rounds on a case, each with that many `rounds`. */
GArray *missing_samples(bench_run *run, const bench_setup *setup, const plan *cases, size_t index);
/* What was sampled since the last call now counts, unless a signal has come. */
void end_round(bench_run *run);
int exit_status_for(result_status status, const contender *who);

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
