/* Lending a workspace's memory to one solve. */
#ifndef FLOODBENCH_CORE_WORKSPACE_H
#define FLOODBENCH_CORE_WORKSPACE_H

#include <floodbench.h>

/* The context of every built-in variant is the first member of one of these. */
typedef struct fb_call {
    fb_context context;
    fb_workspace *workspace;
    size_t blocks_lent;
    bool force_threads;
    double seconds_lost, patience; /* in waiting for threads, and how many it will put up with */
    fb_cell ward_bounds[2];        /* the box around the wards, which checking them has found */
} fb_call;

/* The fb_context.scratch of an fb_call. */
void *fb_lend_scratch(fb_context *context, size_t bytes);

#define FB_SCRATCH(context, type, count)                                                           \
    ((type *)(context)->scratch(context, sizeof(type) * (size_t)(count)))

#endif
