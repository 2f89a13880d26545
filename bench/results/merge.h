/* Joining results folders. */
#ifndef FLOODBENCH_RESULTS_MERGE_H
#define FLOODBENCH_RESULTS_MERGE_H

#include <stdbool.h>
#include <stddef.h>

/* Saves a run for each machine in `out`. If a part is missing or unfinished, it names that, saves
 * the rest as incomplete and returns false. Dies with EXIT_USAGE on parts that don't go together.
 */
bool merge_folders(char *const *folders, size_t count, const char *out);

#endif
