/* The sources that a command line names. */
#ifndef FLOODBENCH_LANGUAGES_SOURCES_H
#define FLOODBENCH_LANGUAGES_SOURCES_H

#include "bench/base/memory.h"
#include "bench/subjects/languages/language.h"

/* Adds the file, or every file under the folder that has a language's extension, unless the list
 * holds it already. Dies with EXIT_USAGE on a folder that has none, or a file that can't be read.
 */
void add_sources(text_list *paths, const char *path);

/* Dies with EXIT_USAGE on a file that is neither source nor executable, and if `chosen`, which may
 * be NULL, is the language of none. */
void check_sources(const text_list *paths, const language *chosen);

/* The shortest end of a path, in whole parts, that no other in the list has: "Main.java", or
 * "01/Main.java" beside "02/Main.java". It points into the path. */
const char *short_name(const text_list *paths, size_t index);

#endif
