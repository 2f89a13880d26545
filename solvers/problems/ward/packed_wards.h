/* ward: the list of wards as a plane of bits. */
#ifndef FLOODBENCH_PROBLEMS_WARD_PACKED_WARDS_H
#define FLOODBENCH_PROBLEMS_WARD_PACKED_WARDS_H

#include "core/strips.h"
#include "engines/plane.h"
#include "problems/ward/ward.h"

typedef struct fb_wards {
    fb_plane letters; /* just the warded letter, if there is only one */
    const fb_input *input;
    fb_answer *answer;
    fb_strips strips;
    uint64_t *bits;
    uint32_t top,
        bottom; /* all wards lie from `top` up to `bottom`; only those rows of `bits` are valid */
    size_t vectors; /* of `bits` that hold a ward */
} fb_wards;

/* The least and the greatest row and column of at least one cell. */
void fb_bound_cells(const fb_cell *cells, size_t count, fb_cell bounds[2])
    FB_PER_SET(fb_bound_cells);

bool fb_wards_create(fb_wards *wards, const fb_input *input, fb_answer *answer, fb_context *context)
    FB_PER_SET(fb_wards_create);

/* Padded with zeros to whole vectors. */
static inline const uint64_t *fb_wards_row(const fb_wards *wards, uint32_t row) {
    return wards->bits + row * fb_row_pitch(wards->letters.words);
}

static inline size_t fb_steps_to_write(const fb_wards *wards) {
    return fb_steps_to_move((size_t)wards->input->grid.rows * wards->input->grid.cols / 2);
}

/* Writes rows of the answer in which nothing is visible; none unless first < end. */
static inline void fb_hide_rows(const fb_answer *answer, size_t cols, uint32_t first,
                                uint32_t end) {
    uint32_t together = answer->stride == cols ? end - first : 1;
    for (uint32_t row = first; row < end; row += together) {
        memset(answer->cells + row * answer->stride, '#', together * cols);
    }
}

#endif
