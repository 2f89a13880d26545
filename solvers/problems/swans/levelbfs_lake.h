/* A lake that melts by one level of a search each day. Finding what melts is the same for levelbfs,
 * lockfree and hooking. They differ in how they learn that the swans have met. */
#ifndef FLOODBENCH_PROBLEMS_SWANS_LEVELBFS_LAKE_H
#define FLOODBENCH_PROBLEMS_SWANS_LEVELBFS_LAKE_H

#include "engines/concurrent/levels.h"

/* A cell's state. The even ones are water. */
enum { FB_WATER = 0, FB_ICE = 1, FB_REACHED = 2, FB_SHORE = 5 };

typedef struct fb_melting_lake {
    const fb_grid *grid;
    uint32_t swans[2], day;
    fb_level_search search;
    fb_frontier thawed; /* today */
} fb_melting_lake;

fb_status fb_melting_lake_create(fb_melting_lake *lake, const fb_team *team, const fb_grid *grid);
void fb_melt_one_day(fb_melting_lake *lake);

#endif
