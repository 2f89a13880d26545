/* Telling what OLD and NEW are. */
#ifndef FLOODBENCH_TIMING_COMPARE_OPERANDS_H
#define FLOODBENCH_TIMING_COMPARE_OPERANDS_H

/* The path of an executable, to be freed, or NULL for a folder. A name without a slash is a file
 * here if there is one, and otherwise a command on PATH. Dies on anything else. */
char *find_build(const char *name);

#endif
