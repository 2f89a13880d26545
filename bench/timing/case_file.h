/* An input and its right answer as they lie in memory, so that a worker starts without parsing or
 * solving. The file is private to one machine and one run. */
#ifndef FLOODBENCH_TIMING_CASE_FILE_H
#define FLOODBENCH_TIMING_CASE_FILE_H

#include <floodbench.h>

typedef struct solved_case {
    fb_input input;
    fb_answer answer; /* with stride = cols */
} solved_case;

/* The bytes of an answer's buffer with stride = cols, and that buffer; 0 and NULL for swans. */
size_t answer_size(const fb_input *input);
void *answer_buffer(const fb_answer *answer);

/* The caller checks the stream for errors. */
void write_case_file(FILE *stream, const solved_case *solved);
/* Read-only, so that a solver that writes to its input crashes. Dies on a failure. */
solved_case map_case_file(const char *path);

#endif
