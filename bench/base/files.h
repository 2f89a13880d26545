/* Files and folders. Unless it says otherwise, a failure dies with EXIT_MACHINE and names the path.
 * What a command writes for the user goes through outputs.h. */
#ifndef FLOODBENCH_SUPPORT_FILES_H
#define FLOODBENCH_SUPPORT_FILES_H

#include "bench/base/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Written aside and renamed into place, so no earlier file is harmed before the commit. A device or
 * a pipe is written directly. */
typedef struct atomic_file {
    FILE *stream;
    char *path, *temporary;
} atomic_file;

atomic_file atomic_open(const char *path);
void atomic_flush(atomic_file *file);
void atomic_commit(atomic_file *file);
bool is_written_directly(const char *path);
/* stdout or stderr, if it goes to this file; otherwise NULL. */
FILE *standard_stream_of(const char *path);

bool is_folder(const char *path);
/* The paths of the files in a folder and in those below it, sorted by their bytes. Names that start
 * with a dot are left out. A link to a folder is followed, unless that folder is listed anyway.
 * Dies with EXIT_USAGE if a folder can't be opened. */
text_list list_folder(const char *path);
/* Like mkdir -p. */
void make_folders(const char *path);
/* This process's private folder under TMPDIR, made on first use and removed at exit. */
const char *scratch_folder(void);
/* Removes a file or a folder when this process exits, or a signal from outside ends it. It keeps
 * the pointer. Call it on the template before mkstemp, and at no moment can the file be left
 * behind. */
void remove_at_end(const char *path);
/* Takes the same pointer. */
void forget_leftover(const char *path);
/* The contents with a NUL after them, to be freed; NULL with errno set if it can't be read. */
char *read_whole_file(const char *path, size_t *size);
/* What follows the last slash. */
const char *base_name(const char *path);
/* The folder of `path`, then `name`. Free it. */
char *path_beside(const char *path, const char *name);
/* What a symbolic link leads to, which need not exist; or else the path itself. Free it. */
char *follow_links(const char *path);

#endif
