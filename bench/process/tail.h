/* Keeping only the end of what a process writes, however much that is. */
#ifndef FLOODBENCH_PROCESS_TAIL_H
#define FLOODBENCH_PROCESS_TAIL_H

#include <sys/types.h>

/* Reads once and appends to the string `tail`, dropping its start to stay within `size` bytes, of
 * which there are at most 4096. A NUL byte becomes '?'. Returns what read returned. */
ssize_t read_tail(int descriptor, char *tail, size_t size);

#endif
