/* Turning a source into something that runs. */
#ifndef FLOODBENCH_LANGUAGES_BUILD_H
#define FLOODBENCH_LANGUAGES_BUILD_H

#include "bench/subjects/languages/program.h"

/* Takes a program with a name and a language, and fills in the rest or one of its errors. */
void build_source(program *built);
/* The path in a form that no tool takes for an option, or looks up on PATH. Free it. */
char *explicit_path(const char *path);

#endif
