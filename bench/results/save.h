/* Writing a run as a results folder. */
#ifndef FLOODBENCH_RESULTS_SAVE_H
#define FLOODBENCH_RESULTS_SAVE_H

#include "bench/results/results.h"
#include <stdio.h>

/* What the timing tools reported: a JSON object for each sample. They wait in the scratch folder,
 * so that memory does not grow with their number. Start from zeros. */
typedef struct raw_records {
    FILE *spools[TIMING_KIND_COUNT];
} raw_records;

void raw_records_add(raw_records *raw, timing_kind kind, const char *json);
void raw_records_free(raw_records *raw);

/* Locks the folder. Dies, before any time is spent, if results could not be saved there. */
void results_prepare(const char *folder);
/* Dies on a failure, which leaves earlier results whole. */
void results_save(const char *folder, const results *all, const raw_records *raw);

/* The contents of run.json and samples.json. */
void write_run_json(FILE *stream, const results *all);
void write_samples_json(FILE *stream, const results *all);

typedef enum csv_table { CSV_SUMMARY, CSV_PROCESSES, CSV_SWEEPS } csv_table;

void write_csv_table(FILE *stream, const results *all, csv_table table);

#endif
