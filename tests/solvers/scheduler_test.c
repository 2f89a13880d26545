/* A caller whose team keeps it waiting goes on alone, and every strip still runs once. Short jobs
 * let sleeping workers lie, and a slow worker's rows go to the caller. */
#include "core/scheduler.h"
#include "core/strips.h"
#include "tests/solvers/trial.h"

#include <omp.h>
#include <unistd.h>

enum { SKIPPED = 77, STRIPS = 2 };

typedef struct roll_call {
    int runs[STRIPS], members[STRIPS];
} roll_call;

static void stall_workers(void *job, uint32_t strip) {
    roll_call *roll = job;
    roll->runs[strip]++;
    roll->members[strip] = omp_get_thread_num();
    if (roll->members[strip] > 0) {
        usleep(100000);
    }
}

static bool used_a_worker(fb_strips strips) {
    roll_call roll = {{0}, {0}};
    fb_each_strip(strips, stall_workers, &roll);
    ENSURE(roll.runs[0] == 1 && roll.runs[1] == 1);
    return roll.members[1] > 0;
}

static const fb_grid square = {.rows = 1000, .cols = 1000}, low = {.rows = 2, .cols = 500000};

static uint32_t split_afresh(const fb_grid *grid, uint32_t threads, fb_workspace *workspace) {
    fb_call call = {.workspace = workspace};
    fb_context context = fb_context_of(&call);
    context.threads = threads;
    return fb_split_rows(grid, &context).count;
}

enum { ROWS = 1000 };

typedef struct row_record {
    int runs[ROWS];
    int done_by_caller;
} row_record;

/* A worker holds its first rows until the caller has done over half of all. */
static void hold_workers(void *job, uint32_t first, uint32_t end) {
    row_record *record = job;
    for (uint32_t row = first; row < end; row++) {
        record->runs[row]++;
    }
    if (omp_get_thread_num() == 0) {
        __atomic_fetch_add(&record->done_by_caller, (int)(end - first), __ATOMIC_RELAXED);
    }
    for (int tries = 0; omp_get_thread_num() > 0 && tries < 5000 &&
                        __atomic_load_n(&record->done_by_caller, __ATOMIC_RELAXED) <= ROWS / 2;
         tries++) {
        usleep(1000);
    }
}

static void check_stealing(fb_strips strips) {
    static row_record record;
    fb_share_rows(strips, 1000000, hold_workers, &record);
    ENSURE(record.done_by_caller > ROWS / 2);
    for (size_t row = 0; row < ROWS; row++) {
        ENSURE(record.runs[row] == 1);
    }
}

static void check_waking(void) {
    enum { SHORT_JOB = 20000, LONG_JOB = 1000000 };
    ENSURE(!fb_team_repays(SHORT_JOB));
    ENSURE(fb_team_repays(LONG_JOB));
    for (int jobs = 0; !fb_team_repays(SHORT_JOB); jobs++) {
        ENSURE(jobs < 1000);
    }
    ENSURE(!fb_team_repays(100));
}

static void do_nothing(void *job, uint32_t strip) {
    (void)job;
    (void)strip;
}

/* A worker that has slept is slow to start, wherever it is. A stalled test could find that
 * forgotten, so it may try again. */
static void check_slow_starts(fb_strips strips) {
    for (int teams = 0; teams < 3 || fb_team_is_close(); teams++) {
        ENSURE(teams < 50);
        usleep(30000);
        fb_each_strip(strips, do_nothing, NULL);
    }
}

int main(void) {
    fb_workspace *workspace = fb_workspace_create(NULL);
    ENSURE(split_afresh(&square, FB_MAX_THREADS, workspace) <= (uint32_t)omp_get_num_procs());
    ENSURE(split_afresh(&low, FB_MAX_THREADS, workspace) == 1);
    if (fb_useful_threads() < 2) {
        fb_workspace_destroy(workspace);
        puts("SKIP: this takes two CPUs");
        return SKIPPED;
    }
    fb_call call = {.workspace = workspace};
    fb_context context = fb_context_of(&call);
    context.threads = STRIPS;
    fb_strips strips = fb_split_rows(&square, &context);
    ENSURE(strips.count == STRIPS && used_a_worker(strips));
    /* The rest is a quarter of a second, which a stalled test could miss; so it may try again. */
    int tries = 0;
    while (used_a_worker(strips) || split_afresh(&square, STRIPS, workspace) > 1) {
        ENSURE(++tries < 20);
    }
    /* A rest that starts within a solve does not change how that solve splits its rows. */
    ENSURE(fb_split_rows(&square, &context).count == STRIPS);
    call.force_threads = true;
    ENSURE(used_a_worker(strips));
    check_stealing(strips);
    usleep(300000);
    ENSURE(fb_useful_threads() >= 2);
    ENSURE(fb_team_is_close());
    check_waking();
    check_slow_starts(strips);
    fb_workspace_destroy(workspace);
    return 0;
}
