/* A grid seen as bit rows: which cells belong to regions, and which neighbours they join. Both the
 * run-based and the tile-based variants start from this. */
#ifndef FLOODBENCH_VARIANTS_PLANES_SHAPE_H
#define FLOODBENCH_VARIANTS_PLANES_SHAPE_H

#include "simd/kernels.h"
#include "variants/common.h"

/* What makes a region. With neither flag set, the solver fills in the members and may replace them.
 */
typedef struct fb_rule {
    bool selects; /* the members are `selection` */
    fb_selection selection;
    /* Only equal bytes join. The selection must be the nonzero cells; with none, all are members.
     */
    bool by_value;
} fb_rule;

#define FB_ROOMS_RULE ((fb_rule){true, {1, 0, false}, false})
#define FB_LABEL_RULE ((fb_rule){true, {0xFF, 0, true}, true})

typedef struct fb_shape {
    const fb_kernels *kernels;
    fb_grid grid;
    fb_rule rule;
    bool diagonal;
    uint32_t words; /* in a row */
    uint64_t *members;
    size_t pitch; /* 0 where one full row stands for all */
} fb_shape;

/* Like every function here that takes a context, false means that memory ran out. */
bool fb_shape_create(fb_shape *shape, const fb_input *input, fb_rule rule, fb_context *context);

static inline uint64_t *fb_members_row(const fb_shape *shape, uint32_t row) {
    return shape->members + row * shape->pitch;
}

/* A view of the rows from `top` up to `bottom`. */
static inline fb_shape fb_shape_rows(const fb_shape *shape, uint32_t top, uint32_t bottom) {
    fb_shape part = *shape;
    part.grid.cells = fb_grid_row(&shape->grid, top);
    part.grid.rows = bottom - top;
    part.members = fb_members_row(shape, top);
    return part;
}

/* Fills in the members of a row, if the rule selects them. */
void fb_pack_members(const fb_shape *shape, uint32_t row);

/* Packs rows from the top down. While all nonzero cells so far have one value, membership alone
 * decides what joins, which spares comparing the bytes. */
typedef struct fb_packer {
    fb_shape view; /* join the last row packed by this */
    bool two_valued;
    uint8_t value; /* 0 until a member is seen */
} fb_packer;

fb_packer fb_packer_for(const fb_shape *shape);
void fb_pack_next_row(fb_packer *packer, uint32_t row);

/* The words of scratch that fb_join_row needs: a whole number of cache lines. */
static inline size_t fb_join_words(const fb_shape *shape) {
    return 4 * (((size_t)shape->words + 7) & ~(size_t)7);
}

/* The members of the row, and of the one above if that is wanted, must be packed. */
fb_joins fb_join_row(const fb_shape *shape, uint32_t row, bool with_above, uint64_t *scratch);

#endif
