/* The solve command, shared by the floodbench command and two of its helpers. */
#ifndef FLOODBENCH_CLI_SOLVE_H
#define FLOODBENCH_CLI_SOLVE_H

#include "bench/subjects/selection.h"

typedef struct solve_request {
    int argc; /* the command line, from the command's name on */
    char **argv;
    selection chosen;
    const char *path;          /* NULL for standard input */
    const fb_variant *variant; /* NULL until it is loaded, if it is not built in */
    const char *labels_path;   /* NULL unless given */
    fb_label_format labels_format;
    const char *stats_path; /* NULL unless given */
    fb_region_filter filter;
} solve_request;

/* argv[0] is the command's name. Dies on bad usage. */
solve_request parse_solve_request(int argc, char **argv);
/* Reads, solves and prints, and frees the request. Returns the exit status, or dies. */
int run_solve(solve_request *request);

input_file open_solve_input(const solve_request *request);
/* For a format that this program lacks. Returns only if it has been handed over already. */
void hand_over_to_decoders(const solve_request *request, const input_file *file);

/* Makes malloc's next blocks, enough to solve such an input, cheap to touch, where it can. */
void put_heap_on_huge_pages(size_t input_size);
/* fb_solve, with scratch memory from what is left of that heap; or with a table, fb_label_regions.
 */
fb_status solve_on_heap(const fb_input *input, fb_answer *answer, const fb_region_filter *filter,
                        fb_region_table *table, const fb_options *options, fb_error *error);
/* Writes to standard output, or dies. Takes over the block from malloc, which is never changed or
 * freed: a pipe may go on showing it to the reader after we exit. Call it once at most. */
void hand_over_output(uint8_t *block, size_t size);

/* Returns whether standard output is a pipe that `size` bytes would overfill, and is now wider. */
bool widen_output_pipe(size_t size);

#endif
