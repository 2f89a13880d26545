/* Writing a results folder. It lists floodbench's files in files.txt; a new run displaces exactly
 * those, unless the user has changed them, and nothing else there is touched. Failures die. */
#ifndef FLOODBENCH_RESULTS_FOLDER_H
#define FLOODBENCH_RESULTS_FOLDER_H

#include "bench/base/memory.h"
#include "bench/results/results.h"

#include <jansson.h>

/* Makes the folder, and keeps it to this process until that ends. Dies with EXIT_USAGE if another
 * has it. */
void folder_lock(const char *folder);
/* Locks the folder, and lists `names` ("README.md", "charts/size.svg") as floodbench's, to be
 * written with output_open. Dies with EXIT_USAGE if one is there already and is someone else's. */
void folder_claim(const char *folder, const text_list *names);
bool folder_has_results(const char *folder);

/* What the timing tools reported: a JSON object for each sample. They wait in the scratch folder,
 * so that memory does not grow with their number. Start from zeros. */
typedef struct raw_records {
    FILE *spools[TIMING_KIND_COUNT];
} raw_records;

void raw_records_add(raw_records *raw, timing_kind kind, const json_t *record);
/* Adds those of a results folder. */
void raw_records_load(raw_records *raw, const char *folder);
/* A new array of them. */
json_t *raw_records_list(const raw_records *raw, timing_kind kind);
void raw_records_free(raw_records *raw);

/* Locks the folder. Dies, before any time is spent, if results could not be saved there. */
void results_prepare(const char *folder);
/* Keeps the run before in the subfolder .previous. Nothing moves until all is on disk, and run.json
 * leaves first and arrives last, so a folder that has it holds one whole run. */
void results_save(const char *folder, const results *all, const raw_records *raw);
/* Saves each machine's run with its entry of `raw`, and says where. A run with a `fault`, such as
 * "interrupted", displaces no other: it then goes to a subfolder of that name. */
void results_deliver(const char *folder, const results *all, const raw_records *raw,
                     const char *fault);

/* The contents of the files. */
typedef enum csv_table { CSV_SUMMARY, CSV_PROCESSES, CSV_SWEEPS } csv_table;
void write_csv_table(FILE *stream, const results *all, csv_table table);
void write_run_json(FILE *stream, const results *all);
void write_samples_json(FILE *stream, const results *all);
void write_raw_json(FILE *stream, const raw_records *raw, timing_kind kind);

#endif
