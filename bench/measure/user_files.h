/* The files that --input names, loose or in data sets. Each is read once to be checked and again
 * when its turn comes, so that only one is in memory at a time. */
#ifndef FLOODBENCH_TIMING_USER_FILES_H
#define FLOODBENCH_TIMING_USER_FILES_H

#include "bench/measure/selection.h"

typedef struct user_file {
    char *path;
    char *data_set; /* "" for a loose file */
    char *name;     /* the end of its path that tells it from the others, or its path in the set */
    char *fault;    /* why it can't be read, or NULL */

    uint32_t rows, cols, cell_bytes;
    bool many_valued;

    const selection *chosen;
    fb_problem problem;
    input_file stream; /* what a pipe gave, since it can't be read again */
} user_file;

typedef struct user_files {
    user_file *files;
    size_t count;
} user_files;

/* Warns of each file that can't be read. Dies with EXIT_USAGE if a path does not exist, or if
 * hardly any file is left. Borrows `chosen`. */
user_files find_user_files(const selection *chosen, fb_problem problem);
void user_files_free(user_files *found);

/* A map or an image is converted to the file's problem. */
fb_status read_user_file(const user_file *file, fb_case *result, fb_error *error);

#endif
