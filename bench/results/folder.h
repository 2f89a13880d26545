/* Which files of a results folder are floodbench's. The folder lists them in files.txt; new data
 * displaces exactly those, and nothing else there is touched. Failures die. */
#ifndef FLOODBENCH_RESULTS_FOLDER_H
#define FLOODBENCH_RESULTS_FOLDER_H

#include "bench/base/memory.h"

#include <stdbool.h>
#include <stdio.h>

/* Makes the folder, and keeps it to this process until that ends. Dies with EXIT_USAGE if another
 * has it. */
void folder_lock(const char *folder);

/* Locks the folder. Call this before writing files derived from the data. It lists `names`, which
 * are relative to the folder ("README.md", "charts/size.svg"), as floodbench's. Dies with
 * EXIT_USAGE, having changed nothing, if one of them is there already and is someone else's. */
void folder_claim(const char *folder, const text_list *names);

bool folder_has_results(const char *folder);
/* Makes the folder, and dies now if files with these names could not be put there later. */
void folder_prepare(const char *folder, const char *const *names, size_t count);

/* Gets a stream for each name. */
typedef void (*folder_writer)(FILE *const *streams, const void *context);

/* Replaces floodbench's files by these, and keeps the old ones in the subfolder .previous. Nothing
 * moves until all are on disk. The last one, run.json, leaves first and arrives last, so a folder
 * that has it holds one whole run. */
void folder_replace(const char *folder, const char *const *names, size_t count,
                    folder_writer write_files, const void *context);

#endif
