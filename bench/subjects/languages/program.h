/* A user's program, made ready to run: a source that has been built, an executable or a command.
 * Nothing is written beside a source. */
#ifndef FLOODBENCH_LANGUAGES_PROGRAM_H
#define FLOODBENCH_LANGUAGES_PROGRAM_H

#include "bench/base/memory.h"
#include "bench/base/process/child.h"
#include "bench/subjects/languages/language.h"

#include <floodbench.h>

/* ---- Limits ---- */

#define MEGABYTE 1048576.0
#define MOST_MEGABYTES 1e7 /* that a user may give as a limit */

/* 0 is no limit, and for the stack it keeps ours. */
typedef struct run_limits {
    double seconds, memory_mb, stack_mb;
} run_limits;

/* What a program reads and writes in place of its standard streams. Both are NULL if it doesn't. */
typedef struct named_files {
    const char *input, *output;
    bool optional; /* it may use the streams instead */
} named_files;

/* What the problem grants every program. */
typedef struct problem_terms {
    double seconds, memory_mb; /* before a language's allowances */
    bool no_allowances;
    named_files files;
} problem_terms;

typedef struct program_rules {
    const language *language; /* --language, or NULL */
    problem_terms base;
    run_limits given; /* the user's, which are final; 0 where there is none */
} program_rules;

problem_terms base_limits(const fb_problem_info *problem);
/* The limits in force for a program in this language, which may be NULL. */
run_limits limits_for(const language *lang, const program_rules *rules);
/* Sets the three limits of a request. */
void apply_limits(const run_limits *limits, child_request *request);
/* "5 s, 528 MB", and the stack if that differs from the memory. Free it. */
char *describe_limits(const run_limits *limits);

/* ---- The sources that a command line names ---- */

/* Adds the file, or every file under the folder that has a language's extension, unless the list
 * holds it already. The folder's other files go to `left_out`, but for those that can be nobody's
 * submission. Dies with EXIT_USAGE on a folder with no source, or a file that can't be read. */
void find_sources(text_list *paths, const char *path, text_list *left_out);
/* The same, with a warning for each file that is left out. */
void add_sources(text_list *paths, const char *path);
/* Dies with EXIT_USAGE on a file that is neither source nor executable, and if `chosen`, which may
 * be NULL, is the language of none. */
void check_sources(const text_list *paths, const language *chosen);
/* The shortest end of a path, in whole parts, that no other in the list has: "Main.java", or
 * "01/Main.java" beside "02/Main.java". It points into the path. */
const char *short_name(const text_list *paths, size_t index);
/* The language of a source: the one chosen, unless the extension names one with other sources. NULL
 * for an executable. Dies with EXIT_USAGE if the file is neither. */
const language *source_language(const char *path, const language *chosen);
/* Dies with EXIT_USAGE unless this is a regular file that we may read. */
void require_readable(const char *path);
/* Whether the file starts as machine code or a script does. */
bool looks_like_program(const char *path);

/* ---- Programs ---- */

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
    named_files files;
    char *workplace; /* the folder that holds them */
} program;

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
/* The same, for a request that has its input and its output limit. Its `argv`, which may be NULL,
 * are further arguments. If the program has named files, the output is that of the file. */
child_result program_call(const program *prepared, child_request request);
/* Whether the last run left the named output file. */
bool wrote_output_file(const program *prepared);
/* The same run as a line for sh, which reads and writes the standard streams even if the program
 * has named files. Free it. */
char *program_script(const program *prepared);
/* Likewise for a user's own line. */
char *command_script(const char *line, const program_rules *rules);

#endif
