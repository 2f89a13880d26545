/* A run of bench or race: measuring case after case in rounds, and saving what came of it. */
#ifndef FLOODBENCH_TIMING_SESSION_H
#define FLOODBENCH_TIMING_SESSION_H

#include "bench/base/progress.h"
#include "bench/measure/machine.h"
#include "bench/measure/sample.h"
#include "bench/results/folder.h"

typedef struct lineup {
    entrant *entrants;
    size_t count;
} lineup;

/* Takes over the entrant's command. */
void lineup_add(lineup *list, entrant runner);
void lineup_free(lineup *list);

typedef struct session {
    results all;
    raw_records raw;
    const char *folder; /* NULL: save nothing */
    /* Measured for each kernel, in samples apart from its times. */
    bool phases;
    const struct counter_source *counters; /* or NULL */
    progress bar;
    load_reading started;
    int exit_status;
    unsigned failures_told;
} session;

/* Dies now if the folder can't take the results. From here on, a signal only stops the measuring.
 */
session session_start(run_facts facts, const char *folder);
/* Records the files that could not be read. */
void session_note_skipped(session *run, const user_files *inputs);
/* Every round takes a sample of each entrant. One that fails takes no further part. `done` is the
 * share of the run that is over. */
void session_measure(session *run, const planned_case *planned, lineup *entrants, unsigned rounds,
                     double done);
/* Ends the measuring, so that the tables can be printed. */
void session_stop(session *run);
/* Saves and frees everything. Returns the exit status, or ends by the signal that stopped it. */
int session_finish(session *run);

/* Prepares the case, or says why it is left out and raises `exit_status`. */
bool prepare_or_skip(const planned_case *planned, bool confirm, prepared_case *current,
                     int *exit_status);

#endif
