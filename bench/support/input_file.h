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

/* The steps of load_case, for a command that wants the bytes or lets the case borrow them. */
typedef struct input_file {
    const char *name; /* for messages */
    const uint8_t *bytes;
    size_t size;
    void *mapping; /* private */
    size_t mapping_size;
} input_file;

input_file input_file_open(const char *path);
fb_case input_file_parse(const input_file *file, fb_problem problem, const input_options *options);
void input_file_close(input_file *file);

#endif
