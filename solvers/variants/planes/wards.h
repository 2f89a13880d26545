/* ward: the list of wards as bit rows.
 *
 * Wards are stamped as bytes into the answer, which is not yet in use. A plain store needs no
 * branch, no earlier value and no lock, so it costs the same for any trip and suits many threads.
 */
#ifndef FLOODBENCH_VARIANTS_PLANES_WARDS_H
#define FLOODBENCH_VARIANTS_PLANES_WARDS_H

#include "core/team.h"
#include "variants/planes/shape.h"

typedef struct fb_wards {
    fb_shape letters; /* just the warded letter, if there is only one */
    const fb_input *input;
    fb_answer *answer;
    fb_strips strips;
    size_t count;         /* how many of the list, from its start, hold all its cells */
    uint32_t top, bottom; /* all wards lie from `top` up to `bottom`; other rows are not stamped */
} fb_wards;

bool fb_wards_create(fb_wards *wards, const fb_input *input, fb_answer *answer,
                     fb_context *context);

static inline void fb_pack_wards(const fb_wards *wards, uint32_t row, uint64_t *bits) {
    wards->letters.kernels->pack_row(wards->answer->cells + row * wards->answer->stride,
                                     wards->letters.grid.cols, (fb_selection){0xFF, 0, true}, bits);
}

#endif
