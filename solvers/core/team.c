#include "core/team.h"

#include "core/workspace.h"

#ifdef _OPENMP
#include <omp.h>
#endif

enum { LEAST_CELLS_PER_STRIP = 1 << 15, LEAST_SHARED_STEPS = 4096 };

uint32_t fb_default_threads(void) {
#ifdef _OPENMP
    uint32_t threads = (uint32_t)omp_get_max_threads();
    return threads < FB_MAX_THREADS ? threads : FB_MAX_THREADS;
#else
    return 1;
#endif
}

fb_strips fb_split_rows(const fb_grid *grid, const fb_context *context) {
    uint32_t count = context->threads < grid->rows ? context->threads : grid->rows;
    uint32_t worthwhile = grid->rows * grid->cols / LEAST_CELLS_PER_STRIP;
    bool forced = ((const fb_call *)context)->force_threads;
    if (count > worthwhile && !forced) {
        count = worthwhile ? worthwhile : 1;
    }
    return (fb_strips){count, grid->rows, forced};
}

void fb_each_strip(fb_strips strips, void (*task)(void *job, uint32_t strip), void *job) {
    if (strips.count == 1) {
        task(job, 0);
        return;
    }
#ifdef _OPENMP
#pragma omp parallel for num_threads(strips.count) schedule(static)
#endif
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        task(job, strip);
    }
}

void fb_each_strip_sized(fb_strips strips, size_t steps, void (*task)(void *job, uint32_t strip),
                         void *job) {
    if (steps >= LEAST_SHARED_STEPS || strips.forced) {
        fb_each_strip(strips, task, job);
        return;
    }
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        task(job, strip);
    }
}
