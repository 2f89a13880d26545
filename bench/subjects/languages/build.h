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
/* The request's `argv`, if any, follow the words. Standard error comes back with the name of the
 * user's file in place of its copy's. */
child_result run_words(const program *built, const char *words, child_request request);

/* ---- Programs with named files ---- */

/* A new, empty folder. */
char *make_workplace(void);
/* A word of a command, as it must be in another folder: whole, if it is the path of a file here. */
char *word_from_elsewhere(const char *word, bool is_first, const named_files *files);
/* Writes the input file, removes the output file, and fits the request to them. */
void lay_out_files(const program *prepared, child_request *request);
void collect_output_file(const program *prepared, size_t output_limit, child_result *result);
/* The start of a line for sh, after which the files stand for the standard streams. */
char *streams_as_files(const named_files *files);

/* ---- Java ---- */

/* "NAME.java" for the text's public class, as javac demands; NULL if it has none. */
char *java_file_name(const char *text);
/* The full name of a class under `folder` that has a main method; NULL if none has. Of several, it
 * is the one that `file_name` is named for. */
char *java_main_class(const char *folder, const char *file_name);

#endif
