/* Inside this folder: turning a source into something that runs. Free the texts. */
#ifndef FLOODBENCH_LANGUAGES_BUILD_H
#define FLOODBENCH_LANGUAGES_BUILD_H

#include "bench/subjects/languages/program.h"

/* Takes a program with a name and a language, and fills in the rest or one of its errors. */
void build_source(program *built);
/* The path in a form that no tool takes for an option, or looks up on PATH. */
char *explicit_path(const char *path);

/* A language's `build` or `run` words, filled in for one program; without one, they stay as the
 * table has them. The first `*variables` set the environment. Release them with g_strfreev. */
char **command_words(const char *words, const program *built, size_t *variables);
/* Standard error comes back with the name of the user's file in place of its copy's. */
child_result run_words(const program *built, const char *words, child_request request);

/* "NAME.java" for the text's public class, as javac demands; NULL if it has none. */
char *java_file_name(const char *text);
/* The full name of a class under `folder` that has a main method; NULL if none has. Of several, it
 * is the one that `file_name` is named for. */
char *java_main_class(const char *folder, const char *file_name);

#endif
