/* A team of threads that lasts through a solve. The solving thread leads it: it runs the serial
 * code, and has the team share steps. A barrier begins and ends each step. That costs far less than
 * a parallel region does, so a step may be as short as one level of a search. */
#ifndef FLOODBENCH_CORE_TEAM_H
#define FLOODBENCH_CORE_TEAM_H

#include "core/call.h"

typedef struct fb_team {
    fb_context *context;
    uint32_t size;
    uint32_t shares;            /* of the grid's rows: a few for each thread, and none empty */
    struct fb_barrier *barrier; /* NULL in a team of one */
} fb_team;

typedef fb_status fb_team_leader(fb_team *team, void *job);

/* Runs `lead` on the calling thread, with as many threads as the grid repays and the scheduler
 * allows, and returns its status. There are never more than the grid has rows, in all its layers.
 */
fb_status fb_lead_team(fb_context *context, const fb_grid *grid, fb_team_leader *lead, void *job);

/* Runs task(job, part) for each part below the team's size, and waits for all. A part is usually
 * run by the same thread from step to step. The leader takes over one that has not begun when its
 * own is done, so no part may wait for another. */
void fb_team_step(const fb_team *team, fb_loop_task *task, void *job);

/* A step that runs task(job, share) for each of the team's shares. A thread does its own, and then
 * takes from the others, so that a slow core does not hold up the rest. */
void fb_team_each_share(const fb_team *team, fb_loop_task *task, void *job);

/* From `first` up to, but not including, `end`. */
typedef struct fb_range {
    uint32_t first, end;
} fb_range;

/* One of `parts` near-equal shares of `count` things. */
static inline fb_range fb_share_of(uint32_t count, uint32_t part, uint32_t parts) {
    return (fb_range){(uint32_t)((uint64_t)count * part / parts),
                      (uint32_t)((uint64_t)count * (part + 1) / parts)};
}

static inline fb_range fb_rows_of_share(const fb_team *team, uint32_t rows, uint32_t share) {
    return fb_share_of(rows, share, team->shares);
}

#endif
