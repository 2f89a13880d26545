/* The journal of a run that has not finished: every sample is appended as it is taken, so that a
 * killed run can go on. A sample counts once its round has ended. So all contenders on a case have
 * their samples from the same sittings. Failures die. */
#ifndef FLOODBENCH_RESULTS_JOURNAL_H
#define FLOODBENCH_RESULTS_JOURNAL_H

#include "bench/results/folder.h"

#include <glib.h>

/* Start from `all` and `raw`, and zeros. */
typedef struct journal {
    results *all;
    raw_records *raw;
    GArray *pending; /* what the round has given so far */
    FILE *stream;    /* NULL: nothing is written */
    char *path;
} journal;

/* Fills `all` and `raw` from the folder's journal. False if it has none. */
bool journal_read(journal *log, const char *folder);
/* Starts the folder's journal with all that `all` and `raw` hold. Unless that `continues` a journal
 * which is there, the old one is set aside. */
void journal_open(journal *log, const char *folder, bool continues);
/* `part` is for results_extend. `record` is the timing tool's, or NULL. */
void journal_add(journal *log, const result_case *facts, const contender *who,
                 const measurement *part, json_t *record);
/* Moves the round's parts into `all` and `raw`, and notes how long the last sitting has taken. */
void journal_end_round(journal *log, double seconds, double other_load);
/* For a run that was stopped: moves an unended round's parts too. In the file they don't count. */
void journal_take_pending(journal *log);
/* The file stays unless the run is `finished` and saved. */
void journal_close(journal *log, bool finished);

#endif
