/* Loading a user's file as a case. */
#ifndef FLOODBENCH_SUBJECTS_INPUT_FILE_H
#define FLOODBENCH_SUBJECTS_INPUT_FILE_H

#include <floodbench/formats.h>
#include <floodbench/problem.h>

typedef struct input_options {
    fb_read_options read;
    uint32_t connectivity; /* 0 unless given */
} input_options;

static inline uint32_t default_connectivity(fb_shape shape) {
    return fb_connectivities(shape)[0];
}

/* 0, which stands for the default, fits every shape. */
static inline bool connectivity_fits(uint32_t connectivity, fb_shape shape) {
    return connectivity == 0 || (connectivity == 4 || connectivity == 8) == (shape.layers <= 1);
}

/* FB_ERROR_INPUT, naming those that do, unless it fits. */
fb_status check_connectivity(uint32_t connectivity, fb_shape shape, fb_error *error);

/* NULL or "-" is standard input. Prints warnings, and dies on bad input. The case owns its memory.
 * `options` may be NULL. */
fb_case load_case(fb_problem problem, const char *path, const input_options *options);
/* Any grid, as bytes in which 0 is background. Warns if it has none. */
fb_case load_shape(const char *path, const input_options *options);
/* The same, but a file that is read by value keeps its values, at their full width. Characters are
 * read so only with --values. */
fb_case load_shape_or_values(const char *path, const input_options *options);
/* Fails for text of several characters, none of them background: as a shape, it would be one open
 * field. The grid has no gaps between its rows. */
fb_status check_background(const fb_case *mask, const input_options *options, fb_error *error);
/* The path, or "<stdin>". */
const char *input_file_name(const char *path);

/* The `warn` of options that have none, with the file's name as `user`. */
void print_reading_warning(void *name, uint64_t line, const char *message);

/* Linux's default capacity of a pipe, and the most that any user may ask for. */
enum { USUAL_PIPE_SIZE = 64 << 10, WIDE_PIPE_SIZE = 1 << 20 };

/* The steps of load_case, for a command that wants the bytes or lets the case borrow them. */
typedef struct input_file {
    const char *name; /* for messages */
    const uint8_t *bytes;
    size_t size;
    bool reopens;  /* opening its name again gives the same bytes */
    void *mapping; /* private */
    size_t mapping_size;
} input_file;

input_file input_file_open(const char *path);
/* The same for a file that will be parsed so: a stream is refused as soon as it passes a limit. */
input_file input_file_open_as(const char *path, fb_problem problem, const input_options *options);
/* On failure the file has only its name. */
fb_status input_file_try_open_as(const char *path, fb_problem problem, const input_options *options,
                                 input_file *file, fb_error *error);
fb_status input_file_try_parse(const input_file *file, fb_problem problem,
                               const input_options *options, fb_case *result, fb_error *error);
/* May be called again. */
void input_file_close(input_file *file);

#endif
