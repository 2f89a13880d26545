/* What fb_solve keeps behind a context, and scratch memory. */
#ifndef FLOODBENCH_CORE_CALL_H
#define FLOODBENCH_CORE_CALL_H

#include <floodbench/shape.h>

typedef struct fb_call {
    fb_workspace *workspace;
    size_t blocks_lent;
    uint32_t cores; /* to split rows for; 0 until first needed */
    bool force_threads;
} fb_call;

/* A context that lends the memory of the call's workspace and reports to its observer. */
fb_context fb_context_of(fb_call *call);

/* Whether to use every thread, even where that does not pay. */
static inline bool fb_forces_threads(const fb_context *context) {
    return context->call && context->call->force_threads;
}

#define FB_SCRATCH(context, type, count)                                                           \
    ((type *)(context)->scratch(context, sizeof(type) * (size_t)(count)))

#endif
