#include "core/strips.h"

#include "core/scheduler.h"

/* Merging a seam can cost as much as linking a hundred easy rows, so a low grid stays whole. So
 * does one that, if it is easy, takes little longer than starting a team a few times. */
enum { LEAST_ROWS_TO_SPLIT = 256, LEAST_CELLS_TO_SPLIT = 200000 };
enum { LEAST_CELLS_PER_STRIP = 1 << 16, CELLS_PER_STEP = 8 };

static uint32_t lesser(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

/* One call keeps to one number, even if its teams start to lose time, since solvers size memory by
 * their splits. */
static uint32_t cores_to_split_for(const fb_context *context, uint32_t cells) {
    fb_call *call = context->call;
    if (!call->cores) {
        bool repays = (cells >= 2 * LEAST_CELLS_TO_SPLIT || fb_team_is_close()) &&
                      fb_team_repays(cells / CELLS_PER_STEP);
        call->cores = repays ? fb_useful_threads() : 1;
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
                                cores_to_split_for(context, cells))
                       : 1;
    }
    return (fb_strips){count ? count : 1, grid->rows, context};
}

typedef struct loop {
    const fb_context *context;
    uint32_t count;
    fb_loop_task *task;
    void *job;
} loop;

static void run_share(void *job, uint32_t member, uint32_t size) {
    const loop *work = job;
    if (member == 0) {
        fb_report_threads(work->context, size);
    }
    uint64_t count = work->count, end = count * (member + 1) / size;
    for (uint64_t index = count * member / size; index < end; index++) {
        work->task(work->job, (uint32_t)index);
    }
}

void fb_parallel_for(fb_context *context, uint32_t count, fb_loop_task *task, void *job) {
    if (count == 1) {
        task(job, 0);
    } else {
        uint32_t most = fb_forces_threads(context) ? FB_MAX_THREADS : fb_useful_threads();
        fb_run_team(lesser(lesser(count, context->threads), most), run_share,
                    &(loop){context, count, task, job});
    }
}

bool fb_worth_sharing(fb_strips strips, size_t steps) {
    return strips.count > 1 && strips.context->threads > 1 &&
           (fb_forces_threads(strips.context) || fb_team_repays(steps));
}

void fb_each_strip_sized(fb_strips strips, size_t steps, fb_loop_task *task, void *job) {
    if (fb_worth_sharing(strips, steps)) {
        fb_each_strip(strips, task, job);
        return;
    }
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        task(job, strip);
    }
}

/* ---- Work stealing ---- */

/* So many threads use all the bandwidth there is. */
enum { MOST_SHARERS = 64, STEPS_PER_CLAIM = 1000, LEAST_CLAIMS_PER_STRIP = 4 };

/* The unclaimed rows of a strip: the first in the low half, and their end in the high. */
typedef struct unclaimed {
    _Alignas(64) uint64_t rows;
} unclaimed;

typedef struct sharing {
    fb_rows_task *task;
    void *job;
    uint32_t count, least_claim;
    unclaimed strips[MOST_SHARERS];
} sharing;

/* Each claim is a quarter of what is left, so there are few and the last are short. */
static void drain_strip(sharing *work, uint32_t strip, bool from_top) {
    uint64_t *rows = &work->strips[strip].rows, seen = __atomic_load_n(rows, __ATOMIC_RELAXED);
    for (uint32_t first, end; (first = (uint32_t)seen) < (end = (uint32_t)(seen >> 32));) {
        uint32_t claim = lesser(end - first, work->least_claim + (end - first) / 4);
        uint64_t left = from_top ? seen + claim : seen - ((uint64_t)claim << 32);
        if (__atomic_compare_exchange_n(rows, &seen, left, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED)) {
            first = from_top ? first : end - claim;
            work->task(work->job, first, first + claim);
            seen = left;
        }
    }
}

static void drain_strips(void *job, uint32_t own) {
    sharing *work = job;
    for (uint32_t i = 0; i < work->count; i++) {
        drain_strip(work, (own + i) % work->count, i == 0);
    }
}

void fb_share_rows(fb_strips strips, size_t steps, fb_rows_task *task, void *job) {
    if (!fb_worth_sharing(strips, steps)) {
        task(job, 0, strips.rows);
        return;
    }
    strips.count = lesser(strips.count, MOST_SHARERS);
    size_t claims = steps / STEPS_PER_CLAIM + LEAST_CLAIMS_PER_STRIP * strips.count;
    sharing work;
    work.task = task;
    work.job = job;
    work.count = strips.count;
    work.least_claim = 1 + (uint32_t)(strips.rows / claims);
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        work.strips[strip].rows =
            fb_strip_top(strips, strip) | (uint64_t)fb_strip_top(strips, strip + 1) << 32;
    }
    fb_each_strip(strips, drain_strips, &work);
}
