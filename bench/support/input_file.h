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

/* Linux's default capacity of a pipe, and the most that any user may ask for. */
enum { USUAL_PIPE_SIZE = 64 << 10, WIDE_PIPE_SIZE = 1 << 20 };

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
/* May be called again. */
void input_file_close(input_file *file);

#endif
