/* Command-line values. Each parser dies with EXIT_USAGE and names the cause; an unknown name lists
 * the known ones. */
#ifndef FLOODBENCH_SUPPORT_ARGUMENTS_H
#define FLOODBENCH_SUPPORT_ARGUMENTS_H

#include "bench/base/memory.h"

#include <floodbench/shape.h>

/* `text` may be NULL, which is the error of a missing problem. */
fb_problem parse_problem(const char *text);
fb_shape parse_size(const char *text);
/* Also dies if this CPU lacks it. */
fb_isa parse_isa(const char *text);
uint64_t parse_whole(const char *option, const char *text, uint64_t least, uint64_t most);
double parse_real(const char *option, const char *text, double least, double most);

/* For messages: adds the prefixed name to an allocated list, "a, b", that starts out NULL. */
void add_to_comma_list(char **list, const char *prefix, const char *name);

/* Adds the comma-separated items. */
void split_commas(const char *text, text_list *list);
/* The same, but KEY=VALUE stays with its pattern: "noise:density=0.4,grain=4,maze" is two. */
void split_patterns(const char *text, text_list *list);

#endif
