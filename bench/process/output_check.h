/* Comparing a program's output with the right one. Trailing white space and CRLF don't count. */
#ifndef FLOODBENCH_PROCESS_OUTPUT_CHECK_H
#define FLOODBENCH_PROCESS_OUTPUT_CHECK_H

#include <floodbench.h>

/* The output that a right program prints, with a NUL after it. Free it. */
char *expected_output(const fb_input *input, size_t *size);

typedef struct output_difference {
    char text[256]; /* the first differing place, what was expected and what came */
} output_difference;

bool outputs_match(fb_problem problem, const char *expected, size_t expected_size, const char *got,
                   size_t got_size, output_difference *difference);

#endif
