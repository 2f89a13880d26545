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

/* Whether a job of about `steps` nanoseconds would be shared among the strips' threads. */
bool fb_worth_sharing(fb_strips strips, size_t steps);

/* fb_each_strip for a step that may be too short to repay waking the team: `steps` is for all its
 * tasks together. */
void fb_each_strip_sized(fb_strips strips, size_t steps, fb_loop_task *task, void *job);

typedef void fb_rows_task(void *job, uint32_t first, uint32_t end);

/* Runs `task` on ranges that hold each row once, for a step whose rows are independent. A thread
 * starts at the top of its own strip, and then takes rows from the bottom of the others. A step
 * that mostly moves memory needs this: a core that shares no cache with the caller can take three
 * times as long over the caller's grid. */
void fb_share_rows(fb_strips strips, size_t steps, fb_rows_task *task, void *job);

/* The steps of reading or writing so many bytes. */
static inline size_t fb_steps_to_move(size_t bytes) {
    return bytes / 40;
}

#endif
