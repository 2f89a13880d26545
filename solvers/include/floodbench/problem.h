/* The table of problems. Code outside a problem's own folder asks the descriptor, and never which
 * problem it has. For the library, the generators and the harness; it is not installed. */
#ifndef FLOODBENCH_PROBLEM_H
#define FLOODBENCH_PROBLEM_H

#include <floodbench/shape.h>

typedef enum fb_answer_kind {
    FB_ANSWER_TOKENS,     /* any text, compared token by token: only programs give it */
    FB_ANSWER_NUMBER,     /* fb_answer.day */
    FB_ANSWER_CHARACTERS, /* fb_answer.cells */
    FB_ANSWER_LABELS      /* fb_answer.labels and .regions */
} fb_answer_kind;

/* A problem described at run time fills in `info`, and may leave all that follows `least_cells`
 * zero. */
typedef struct fb_problem_descriptor {
    const fb_problem_info *info;
    fb_problem problem;      /* the same as info's */
    uint32_t benchmark_side; /* of the grids in the headline table */
    uint32_t least_cells;    /* of a legal input */

    bool has_trip;         /* input.wards and .last, and a case's start and trip */
    bool has_connectivity; /* input.connectivity */
    bool has_volumes;      /* a grid may have several layers */
    bool has_values;       /* cells are 0 or any value, as images and arrays hold them */

    fb_answer_kind answer_kind;
    const char *number_name; /* FB_ANSWER_NUMBER: what it counts */

    const struct fb_text_form *text; /* the alphabet and the file's layout */

    /* Checks what the input holds beside its grid, before each solve. May be NULL. */
    fb_status (*check_input)(const fb_input *input, fb_error *error);
    /* Checks the cells, to explain why a solver refused them. May be NULL. */
    fb_status (*check_cells)(const fb_grid *grid, fb_error *error);
    /* At most how often the naive variant passes over the grid. */
    uint64_t (*naive_passes)(const fb_input *input);
} fb_problem_descriptor;

/* NULL for an unknown problem. A problem's wider forms give the same row. */
const fb_problem_descriptor *fb_descriptor(fb_problem problem);
/* 2, 4 or 8 for those three, and 1 for any other. */
uint32_t fb_cell_bytes_named_by(fb_problem problem);
/* The problem that has_values: what an image is read as, also to become another problem's shape. */
const fb_problem_descriptor *fb_image_descriptor(void);

/* The connectivities of a grid of this shape, the default first. The list ends with 0. */
const uint32_t *fb_connectivities(fb_shape shape);

/* Whether the cells that are not background differ among themselves. */
bool fb_has_many_values(const fb_input *input);

/* ---- Answers ---- */

/* Bytes for each cell of the answer's buffer: 0 if it has none. */
size_t fb_answer_cell_bytes(const fb_problem_descriptor *problem);
/* An answer over the caller's buffer, and the buffer of an answer. */
fb_answer fb_answer_over(const fb_problem_descriptor *problem, void *buffer, size_t stride);
void *fb_answer_buffer(const fb_problem_descriptor *problem, const fb_answer *answer);

/* Renumbers the answer of an FB_ANY_LABEL_ORDER variant into raster order. `renamed` has room for
 * answer->regions + 1 entries. A label past answer->regions stays, for a comparison to find. */
void fb_order_labels(const fb_grid *grid, fb_answer *answer, uint32_t *renamed);

/* Such as "row 2, column 7: expected '4', got '5'". Unprintable bytes are shown in hex. */
typedef struct fb_difference {
    char text[256];
} fb_difference;

/* Each returns whether the two differ, and if so tells the first difference. */
bool fb_describe_difference(const fb_input *input, const fb_answer *expected, const fb_answer *got,
                            fb_difference *difference);
bool fb_describe_table_difference(const fb_region_table *expected, const fb_region_table *got,
                                  fb_difference *difference);
/* Printed answers: line by line without trailing white space, or token by token. */
bool fb_describe_output_difference(const fb_problem_descriptor *problem, const char *expected,
                                   size_t expected_size, const char *got, size_t got_size,
                                   fb_difference *difference);

#endif
