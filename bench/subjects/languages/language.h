/* The languages that a judged source may be in: how each is built and run, and what it is allowed.
 */
#ifndef FLOODBENCH_LANGUAGES_LANGUAGE_H
#define FLOODBENCH_LANGUAGES_LANGUAGE_H

#include <stdbool.h>
#include <stddef.h>

/* A language's limit is the problem's times `factor`, plus `extra`. */
typedef struct allowance {
    double factor, extra;
} allowance;

enum { MOST_DIALECTS = 3 };

/* `build` and `run` are words with a space between them. Those with '=' before the first without
 * are environment variables. In any word, these are replaced:
 *   {source}   the file that is built      {folder}  a private folder, where the program runs
 *   {runtime}  what `build` printed        {class}   what `find_entry` found
 *   {heap}     megabytes for the heap      {stack}   megabytes for the stack
 *   {dialect}  one of `dialects` */
typedef struct language {
    const char *name;
    const char *extensions; /* with spaces between; the first row that has one takes it */
    const char *package;    /* Debian's, for the toolchain */
    allowance seconds, megabytes;
    const char *build, *run;
    /* A source does not say which standard it was written for, so it is built as each in turn until
     * one takes it. The list ends at the first NULL. */
    const char *dialects[MOST_DIALECTS];
    /* The name of a copy that is built in place of the user's file; NULL if any name will do. */
    const char *copy_name;
    /* If not NULL, these give a name that the text demands instead, and the class to run. Each
     * returns NULL if there is none. Free the results. */
    char *(*name_copy)(const char *text);
    char *(*find_entry)(const char *folder, const char *copy_name);
    const char *out_of_memory; /* what the runtime says when its bounded heap is full, or NULL */
} language;

/* NULL past the last. */
const language *language_at(size_t index);
/* Dies with EXIT_USAGE, listing the known names. */
const language *parse_language(const char *name);
/* By the extension; NULL if that is no language's. */
const language *language_of_file(const char *path);
/* Whether the two take the same files, as Python and PyPy do. */
bool same_sources(const language *first, const language *second);

#endif
