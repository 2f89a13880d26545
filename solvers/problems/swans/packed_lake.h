/* swans as a search over the day, on a plane of water bits. */
#ifndef FLOODBENCH_PROBLEMS_SWANS_PACKED_LAKE_H
#define FLOODBENCH_PROBLEMS_SWANS_PACKED_LAKE_H

#include "core/strips.h"
#include "engines/plane.h"
#include "problems/swans/swans.h"

typedef struct fb_lake {
    fb_plane water; /* on `day` */
    fb_strips strips;
    fb_cell swans[2];
    uint32_t day;
    uint64_t *apart_water; /* on `apart_day`, the latest on which the swans are known to be apart */
    uint32_t apart_day;
    uint64_t *masks; /* scratch for dilating */
} fb_lake;

/* Packs the water of day 0 and finds the swans. */
fb_status fb_lake_create(fb_lake *lake, const fb_input *input, fb_context *context)
    FB_PER_SET(fb_lake_create);

/* A way to search. */
typedef struct fb_melting {
    /* Fills in `water` from `apart_water`. The step is at most max(1, apart_day) days. */
    void (*melt)(void *job, fb_lake *lake);
    bool (*joined)(void *job, fb_lake *lake);
    void *job;
    uint32_t longest_step;
} fb_melting;

/* Doubles the day until the swans are joined, then bisects. */
uint32_t fb_first_joined_day(fb_lake *lake, const fb_melting *melting)
    FB_PER_SET(fb_first_joined_day);

/* A `melt` that takes one pass for any step, and ignores `job`. */
void fb_melt_by_dilation(void *job, fb_lake *lake) FB_PER_SET(fb_melt_by_dilation);

#endif
