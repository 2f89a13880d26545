/* The parallel loop, and splitting rows among its threads. */
#ifndef FLOODBENCH_CORE_STRIPS_H
#define FLOODBENCH_CORE_STRIPS_H

#include "core/call.h"

/* Rows in strips of near-equal height, none empty. */
typedef struct fb_strips {
    uint32_t count, rows;
    fb_context *context;
} fb_strips;

/* The parallel_for of fb_solve's contexts. */
void fb_parallel_for(fb_context *context, uint32_t count, fb_loop_task *task, void *job);

/* A strip per thread, but fewer where a strip would not repay its thread. */
fb_strips fb_split_rows(const fb_grid *grid, fb_context *context);

/* Also takes strip = count, for the end of the last one. */
static inline uint32_t fb_strip_top(fb_strips strips, uint32_t strip) {
    return strips.count == 1 ? strips.rows * strip : strips.rows * strip / strips.count;
}

/* Runs `task` once per strip. A strip keeps its thread, and its cache, from loop to loop. */
static inline void fb_each_strip(fb_strips strips, fb_loop_task *task, void *job) {
    fb_parallel_for(strips.context, strips.count, task, job);
}

/* The same for a step that may be too short to repay waking the team: `steps` is roughly how many
 * memory operations all its tasks take together. */
void fb_each_strip_sized(fb_strips strips, size_t steps, fb_loop_task *task, void *job);

#endif
