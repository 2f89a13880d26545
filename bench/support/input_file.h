/* Loading a user's file as a case, with the reading options that commands share. */
#ifndef FLOODBENCH_SUPPORT_INPUT_FILE_H
#define FLOODBENCH_SUPPORT_INPUT_FILE_H

#include <floodbench.h>

#include <getopt.h>

typedef struct input_options {
    fb_read_options read;
    uint32_t connectivity; /* 0 unless given */
} input_options;

enum { OPTION_CONNECTIVITY = 1000, OPTION_BACKGROUND, OPTION_THRESHOLD, OPTION_INVERT };

/* Rows for a getopt_long table. */
// clang-format off
#define INPUT_LONG_OPTIONS                                                                         \
    {"connectivity", required_argument, NULL, OPTION_CONNECTIVITY},                                \
    {"background", required_argument, NULL, OPTION_BACKGROUND},                                    \
    {"threshold", required_argument, NULL, OPTION_THRESHOLD},                                      \
    {"invert", no_argument, NULL, OPTION_INVERT}
// clang-format on

/* False if `option` is none of those. */
bool take_input_option(int option, const char *value, input_options *options);

/* NULL or "-" is standard input. Prints warnings, and dies on bad input. The case owns its memory.
 * `options` may be NULL. */
fb_case load_case(fb_problem problem, const char *path, const input_options *options);

#endif
