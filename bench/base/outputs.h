/* The guard on every file that a command writes for the user: no output replaces an input, a file
 * that floodbench did not write, or one that has been changed since.
 *
 * Each output is marked with the checksum of its contents, by which a later run knows it. A file
 * with no mark, as version 1.1 or a checkout leaves it, gives way only to the same contents. An
 * empty file always does. Every refusal dies with EXIT_USAGE. */
#ifndef FLOODBENCH_BASE_OUTPUTS_H
#define FLOODBENCH_BASE_OUTPUTS_H

#include "bench/base/files.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

/* Keeps every output off this file, under any name. NULL or "-" is standard input. It may come
 * before or after the claims. */
void protect_input(const char *path);
/* The same, for a file that has been looked at already. */
void protect_file(const struct stat *facts);

/* Call it once for each output, before any work. Also refuses a file that is claimed twice. */
void claim_output(const char *path);
/* The same for contents that come out alike in every run. A file with no mark that starts with
 * `opening`, which may be "", is left for output_commit to compare. */
void claim_repeatable_output(const char *path, const char *opening);

/* Like atomic_open and atomic_commit, with the guard and the mark. */
atomic_file output_open(const char *path);
void output_commit(atomic_file *file);
/* Refuses now what output_commit would refuse, for files that must all be written or none. */
void output_check(atomic_file *file);

typedef enum file_origin {
    FILE_ABSENT, /* or empty, or a device or a pipe: there is nothing to lose */
    FILE_OURS,
    FILE_EDITED,
    FILE_UNMARKED
} file_origin;

file_origin origin_of_file(const char *path);
/* Removes an earlier output that would be stale, or refuses. */
void remove_output(const char *path);
/* Marks the file as it stands, when another record shows that floodbench wrote it. */
void adopt_output(const char *path);
/* Of the contents, and the same on every machine; 0 if they can't be read. Not cryptographic. */
uint64_t file_checksum(const char *path);

#endif
