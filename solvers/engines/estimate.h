/* How auto shares its time between a fill and labelling.
 *
 * A fill costs only what it reaches, but a winding region can cost it many times what labelling the
 * whole plane would, and no sample tells that in advance. So the fill runs on a budget: a share
 * of what labelling would cost. The budget does not depend on the number of threads, so that more
 * of them never lead to a worse choice. */
#ifndef FLOODBENCH_ENGINES_ESTIMATE_H
#define FLOODBENCH_ENGINES_ESTIMATE_H

#include "engines/estimate_constants.h"
#include "engines/plane.h"

typedef struct fb_estimate {
    size_t cost;    /* of labelling on one thread, in the unit of estimate_constants.h */
    size_t members; /* at least 1 */
} fb_estimate;

/* From about one row in 61, with the row above it. `scratch` is as for fb_join_row. */
fb_estimate fb_estimate_plane(const fb_plane *plane, uint64_t *scratch)
    FB_PER_SET(fb_estimate_plane);

/* A cost in the steps of core/strips.h. */
static inline size_t fb_steps_of(size_t cost) {
    return cost / 4;
}

static inline size_t fb_lesser(size_t first, size_t second) {
    return first < second ? first : second;
}

static inline size_t fb_scale(size_t cost, size_t part, size_t whole) {
    return (size_t)((uint64_t)cost * part / whole);
}

static inline size_t fb_share_of(size_t cost, size_t sixty_fourths) {
    return fb_scale(cost, sixty_fourths, 64);
}

#endif
