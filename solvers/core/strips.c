#include "core/strips.h"

#include "core/scheduler.h"

/* Merging a seam can cost as much as linking a hundred easy rows, so a low grid stays whole. So
 * does one that, if it is easy, takes little longer than starting a team a few times. */
enum { LEAST_ROWS_TO_SPLIT = 256, LEAST_CELLS_TO_SPLIT = 200000 };
enum { LEAST_CELLS_PER_STRIP = 1 << 16, LEAST_SHARED_STEPS = 4096 };

static uint32_t lesser(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

/* One call keeps to one number, even if its teams start to lose time, since solvers size memory by
 * their splits. */
static uint32_t cores_to_split_for(const fb_context *context) {
    fb_call *call = context->call;
    if (!call->cores) {
        call->cores = context->observer.enter_strip ? FB_MAX_THREADS : fb_useful_threads();
    }
    return call->cores;
}

fb_strips fb_split_rows(const fb_grid *grid, fb_context *context) {
    uint32_t count =
        context->call ? lesser(lesser(context->threads, FB_MAX_THREADS), grid->rows) : 1;
    if (!fb_forces_threads(context)) {
        uint32_t cells = grid->rows * grid->cols;
        bool splits =
            count > 1 && grid->rows >= LEAST_ROWS_TO_SPLIT && cells >= LEAST_CELLS_TO_SPLIT;
        count = splits ? lesser(lesser(count, cells / LEAST_CELLS_PER_STRIP),
                                cores_to_split_for(context))
                       : 1;
    }
    return (fb_strips){count ? count : 1, grid->rows, context};
}

typedef struct loop {
    uint32_t count;
    fb_loop_task *task;
    void *job;
} loop;

static void run_share(void *job, uint32_t member, uint32_t size) {
    const loop *work = job;
    uint64_t count = work->count, end = count * (member + 1) / size;
    for (uint64_t index = count * member / size; index < end; index++) {
        work->task(work->job, (uint32_t)index);
    }
}

void fb_parallel_for(fb_context *context, uint32_t count, fb_loop_task *task, void *job) {
    const fb_phase_observer *observer = &context->observer;
    if (observer->enter_strip) {
        for (uint32_t index = 0; index < count; index++) {
            observer->enter_strip(observer->user, index, count);
            task(job, index);
        }
        observer->enter_strip(observer->user, count, count);
    } else if (count == 1) {
        task(job, 0);
    } else {
        uint32_t most = fb_forces_threads(context) ? FB_MAX_THREADS : fb_useful_threads();
        fb_run_team(lesser(lesser(count, context->threads), most), run_share,
                    &(loop){count, task, job});
    }
}

void fb_each_strip_sized(fb_strips strips, size_t steps, fb_loop_task *task, void *job) {
    if (steps >= LEAST_SHARED_STEPS || fb_forces_threads(strips.context)) {
        fb_each_strip(strips, task, job);
        return;
    }
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        task(job, strip);
    }
}
