/* The whole solve is one OpenMP region, so the scheduler's rules for forks, quotas and busy cores
 * hold. The barrier is not OpenMP's, which waits for every thread: one that had lost its CPU would
 * then cost a time slice at each of thousands of steps. This one waits only for parts that have
 * begun. */
#include "core/team.h"

#include "core/scheduler.h"
#include "core/strips.h"
#include "simd/bits.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* About half a millisecond of spinning. Forced teams have more threads than cores, and hardly spin.
 */
enum { SPINS_BEFORE_SLEEP = 1 << 15, FORCED_SPINS = 1 << 7, SPINS_PER_YIELD = 1 << 10 };

enum { SHARES_PER_THREAD = 6, LEAST_ROWS_PER_SHARE = 64 };

/* A count that threads wait on. */
typedef struct counter {
    uint32_t value, sleepers;
} counter;

/* What different threads write lies in different cache lines. */
typedef struct fb_barrier {
    _Alignas(64) counter begun; /* steps */
    fb_loop_task *task;         /* of the last of them; NULL dismisses the team */
    void *job;
    uint32_t spins;
    _Alignas(64) counter finished; /* parts, by other threads than the leader */
    /* The leader's own: */
    _Alignas(64) uint32_t steps;
    uint32_t parts_finished; /* before this step */
    double seconds_alone;    /* what one thread would have taken, judging by the leader's parts */
    _Alignas(64) uint32_t taken[FB_MAX_THREADS]; /* the last step in which each part was begun */
} fb_barrier;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void advance(counter *count) {
    __atomic_fetch_add(&count->value, 1, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(&count->sleepers, __ATOMIC_SEQ_CST)) {
        syscall(SYS_futex, &count->value, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
    }
}

/* Returns the count, once it differs from `seen`. */
static uint32_t await_change(counter *count, uint32_t seen, uint32_t spins) {
    uint32_t value = 0;
    for (uint32_t turn = 1; (value = __atomic_load_n(&count->value, __ATOMIC_ACQUIRE)) == seen;
         turn++) {
        if (turn > spins) {
            __atomic_fetch_add(&count->sleepers, 1, __ATOMIC_SEQ_CST);
            syscall(SYS_futex, &count->value, FUTEX_WAIT_PRIVATE, seen, NULL, NULL, 0);
            __atomic_fetch_sub(&count->sleepers, 1, __ATOMIC_RELAXED);
        } else if (turn % SPINS_PER_YIELD == 0) {
            sched_yield();
        } else {
#if defined(__x86_64__)
            __builtin_ia32_pause();
#elif defined(__aarch64__)
            __asm__ volatile("isb");
#endif
        }
    }
    return value;
}

/* Each part is taken once in every step, so a thread that comes a step late fails too. */
static bool take_part(fb_barrier *barrier, uint32_t part, uint32_t step) {
    uint32_t before = step - 1;
    return __atomic_load_n(&barrier->taken[part], __ATOMIC_RELAXED) == before &&
           __atomic_compare_exchange_n(&barrier->taken[part], &before, step, false,
                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

static void follow(fb_barrier *barrier, uint32_t member) {
    const uint32_t spins = barrier->spins;
    for (uint32_t step = 0;;) {
        step = await_change(&barrier->begun, step, spins);
        if (take_part(barrier, member, step)) {
            if (!barrier->task) {
                return;
            }
            barrier->task(barrier->job, member);
            advance(&barrier->finished);
        }
    }
}

/* Returns the seconds that the leader's own part took. The caller adds what one thread would have
 * taken for the step to `seconds_alone`. */
static double run_step(const fb_team *team, fb_loop_task *task, void *job) {
    fb_barrier *barrier = team->barrier;
    const double start = seconds_now();
    barrier->task = task;
    barrier->job = job;
    const uint32_t step = ++barrier->steps;
    advance(&barrier->begun);
    task(job, 0);
    const double own_seconds = seconds_now() - start;
    uint32_t awaited = barrier->parts_finished;
    for (uint32_t part = 1; part < team->size; part++) {
        if (!fb_forces_threads(team->context) && take_part(barrier, part, step)) {
            task(job, part);
        } else {
            awaited++;
        }
    }
    while (barrier->parts_finished != awaited) {
        barrier->parts_finished =
            await_change(&barrier->finished, barrier->parts_finished, barrier->spins);
    }
    barrier->seconds_alone -= seconds_now() - start;
    return own_seconds;
}

void fb_team_step(const fb_team *team, fb_loop_task *task, void *job) {
    if (!team->barrier) {
        task(job, 0);
        return;
    }
    const double own_seconds = run_step(team, task, job);
    team->barrier->seconds_alone += own_seconds * team->size;
}

typedef struct sharing {
    const fb_team *team;
    fb_loop_task *task;
    void *job;
    uint32_t done_by_leader;
    uint32_t taken[FB_MAX_THREADS]; /* how many of each part's own shares */
} sharing;

static void take_shares(void *job, uint32_t part) {
    sharing *work = job;
    const uint32_t size = work->team->size;
    for (uint32_t i = 0; i < (fb_forces_threads(work->team->context) ? 1 : size); i++) {
        const uint32_t owner = (part + i) % size;
        const fb_range own = fb_share_of(work->team->shares, owner, size);
        for (uint32_t next; (next = own.first + __atomic_fetch_add(&work->taken[owner], 1,
                                                                   __ATOMIC_RELAXED)) < own.end;) {
            work->task(work->job, next);
            if (part == 0) {
                work->done_by_leader++;
            }
        }
    }
}

void fb_team_each_share(const fb_team *team, fb_loop_task *task, void *job) {
    if (!team->barrier) {
        task(job, 0);
        return;
    }
    sharing work = {.team = team, .task = task, .job = job};
    const double own_seconds = run_step(team, take_shares, &work);
    team->barrier->seconds_alone += own_seconds * team->shares / fb_max(work.done_by_leader, 1);
}

typedef struct team_solve {
    fb_barrier barrier;
    uint32_t rows;
    fb_context *context;
    fb_team_leader *lead;
    void *job;
    fb_status status;
} team_solve;

static void lead_or_follow(void *shared, uint32_t member, uint32_t size) {
    team_solve *solve = shared;
    fb_barrier *barrier = &solve->barrier;
    if (member > 0) {
        follow(barrier, member);
        return;
    }
    fb_report_threads(solve->context, size);
    const double start = seconds_now();
    const uint32_t most =
        fb_forces_threads(solve->context) ? solve->rows : solve->rows / LEAST_ROWS_PER_SHARE;
    const uint32_t shares = fb_max(size, fb_min(size * SHARES_PER_THREAD, most));
    fb_team team = {solve->context, size, size > 1 ? shares : 1, size > 1 ? barrier : NULL};
    solve->status = solve->lead(&team, solve->job);
    barrier->seconds_alone += seconds_now() - start;
    barrier->task = NULL;
    advance(&barrier->begun);
}

fb_status fb_lead_team(fb_context *context, const fb_grid *grid, fb_team_leader *lead, void *job) {
    const fb_grid tall = {.rows = (uint32_t)fb_shape_rows(fb_grid_shape(grid)), .cols = grid->cols};
    const uint32_t threads = fb_split_rows(&tall, context).count;
    if (threads == 1) {
        return lead(&(fb_team){context, 1, 1, NULL}, job);
    }
    team_solve solve = {.barrier.spins =
                            fb_forces_threads(context) ? FORCED_SPINS : SPINS_BEFORE_SLEEP,
                        .rows = tall.rows,
                        .context = context,
                        .lead = lead,
                        .job = job};
    fb_run_timed_team(threads, lead_or_follow, &solve, &solve.barrier.seconds_alone);
    return solve.status;
}
