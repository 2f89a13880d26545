/* A grid seen as bit rows: which cells belong to regions, and which neighbours they join. Both the
 * run-based and the tile-based variants start from this. */
#ifndef FLOODBENCH_VARIANTS_PLANES_SHAPE_H
#define FLOODBENCH_VARIANTS_PLANES_SHAPE_H

#include "simd/kernels.h"
#include "variants/common.h"

typedef struct fb_shape {
    const fb_kernels *kernels;
    fb_grid grid;
    fb_problem problem;
    bool diagonal;
    uint32_t words; /* in a row */
    /* The plane of members. For ward it is one full row that stands for all, with pitch 0. For
     * swans it is the water, which the solver fills in and may replace. */
    uint64_t *members;
    size_t pitch;
} fb_shape;

/* Like every function here that takes a context, false or NULL means that memory ran out. */
bool fb_shape_create(fb_shape *shape, const fb_input *input, fb_context *context);

static inline uint64_t *fb_members_row(const fb_shape *shape, uint32_t row) {
    return shape->members + row * shape->pitch;
}

/* walls and label: fills in the members of a row. */
void fb_pack_members(const fb_shape *shape, uint32_t row);

/* The words of scratch that fb_join_row needs: a whole number of cache lines. */
static inline size_t fb_join_words(const fb_shape *shape) {
    return 4 * (((size_t)shape->words + 7) & ~(size_t)7);
}

/* The members of the row, and of the one above if that is wanted, must be packed. */
fb_joins fb_join_row(const fb_shape *shape, uint32_t row, bool with_above, uint64_t *scratch);

#endif
