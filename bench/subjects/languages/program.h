/* A user's program, made ready to run: a source that has been built, an executable or a command.
 * Nothing is written beside a source. */
#ifndef FLOODBENCH_LANGUAGES_PROGRAM_H
#define FLOODBENCH_LANGUAGES_PROGRAM_H

#include "bench/base/memory.h"
#include "bench/subjects/languages/run_limits.h"

typedef struct program {
    char *name;               /* the file as it was given, or the command's first word */
    const language *language; /* NULL: it has no allowances */
    run_limits limits;        /* in force; a copy of the struct may be run under others */
    /* It can be run only if both are NULL. */
    char *compile_error; /* the compiler's words */
    char *machine_error; /* the file is unreadable, or a tool is missing or broken */

    text_list command;                       /* unless it is a source */
    char *folder, *source, *runtime, *entry; /* if it is: what the language's words stand for */
    const char *dialect;
} program;

/* The language of a source: the one chosen, unless the extension names one with other sources. NULL
 * for an executable. Dies with EXIT_USAGE if the file is neither. */
const language *source_language(const char *path, const language *chosen);
/* Dies with EXIT_USAGE unless this is a regular file that we may read. */
void require_readable(const char *path);

/* Builds a source, or takes an executable as it is. */
program program_try_prepare(const char *path, const program_rules *rules);
/* The same, but dies unless the file is readable, and with EXIT_MACHINE on a machine error. */
program program_prepare(const char *path, const program_rules *rules);
program program_from_command(char *const *words, const program_rules *rules);
void program_free(program *prepared);

/* Time spent queuing for a CPU does not count. A full heap is CHILD_MEMORY_LIMIT, and standard
 * error names the user's file, not its copy. Dies if the program can't be started. */
child_result program_run(const program *prepared, const char *input, size_t input_size,
                         size_t output_limit);
/* The same run as a line for sh. Free it. */
char *program_script(const program *prepared);

#endif
