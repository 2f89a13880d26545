/* A language's `build` or `run` words, made into a command for one program. */
#ifndef FLOODBENCH_LANGUAGES_INVOCATION_H
#define FLOODBENCH_LANGUAGES_INVOCATION_H

#include "bench/subjects/languages/program.h"

typedef struct invocation {
    text_list environment, argv;
} invocation;

/* Without a program, the words stay as the table has them. */
invocation invoke(const char *words, const program *built);
void invocation_free(invocation *call);

/* Standard error comes back with the name of the user's file in place of its copy's. */
child_result run_words(const program *built, const char *words, child_request request);

#endif
