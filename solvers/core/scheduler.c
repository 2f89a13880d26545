#include "core/scheduler.h"

void fb_run_team(uint32_t threads, fb_team_task *task, void *job) {
    fb_run_timed_team(threads, task, job, NULL);
}

#ifndef _OPENMP

uint32_t fb_default_threads(void) {
    return 1;
}

uint32_t fb_useful_threads(void) {
    return 1;
}

bool fb_team_is_close(void) {
    return true;
}

bool fb_team_repays(size_t steps) {
    (void)steps;
    return false;
}

void fb_run_timed_team(uint32_t threads, fb_team_task *task, void *job,
                       const double *seconds_alone) {
    (void)threads;
    (void)seconds_alone;
    task(job, 0, 1);
}

#else

#include "core/host.h"

#include <floodbench/cores.h>

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

/* What is known of a calling thread's teams. OpenMP keeps workers for each such thread. */
typedef struct caller {
    uint32_t cpus; /* 0 until first needed, since asking takes system calls */
    bool has_led;
    double balance, rest_until;
    double last_team, last_refusal; /* when that team ended; when a job was last refused one */
    size_t refused_steps;           /* of the jobs that closely followed each other up to then */
    uint32_t slow_starts;           /* of its latest teams, in a row */
    uint32_t workers;               /* that its last team left waiting */
    pid_t last_worker; /* the first of them to end, when other code has a smaller team */
} caller;

/* A key, since the C library ends the process if it has no memory for a thread-local variable. */
static pthread_key_t caller_key;
static bool has_key;

__attribute__((constructor)) static void make_key(void) {
    has_key = pthread_key_create(&caller_key, free) == 0;
}

/* NULL if this thread can lead no team. */
static caller *this_caller(void) {
    if (!has_key || fb_workers_are_lost() ||
        omp_get_active_level() >= omp_get_max_active_levels()) {
        return NULL;
    }
    caller *self = pthread_getspecific(caller_key);
    if (!self && (self = calloc(1, sizeof *self)) && pthread_setspecific(caller_key, self) != 0) {
        free(self);
        return NULL;
    }
    return self;
}

uint32_t fb_default_threads(void) {
    uint32_t threads = fb_workers_are_lost() ? 1 : (uint32_t)omp_get_max_threads();
    return threads < FB_MAX_THREADS ? threads : FB_MAX_THREADS;
}

/* ---- Busy cores ----
 * A region ends when its last member does, so a worker that must queue for a CPU costs a time
 * slice: many solves' worth. Each calling thread adds up the time that its teams saved and lost
 * against working alone. Once it has lost too much, it works alone for a multiple of the loss,
 * which bounds the share of its time that it can lose. In seconds: */
#define MOST_LOSS 5e-4
#define MOST_SAVINGS 1e-2
#define LONGEST_REST 0.25
#define REST_PER_SECOND_LOST 16.0

uint32_t fb_useful_threads(void) {
    caller *self = this_caller();
    if (!self || omp_get_wtime() < self->rest_until) {
        return 1;
    }
    if (!self->cpus) {
        uint32_t allowed = (uint32_t)omp_get_num_procs(), quota = fb_cpu_quota("");
        uint32_t limit = (uint32_t)omp_get_thread_limit();
        allowed = allowed < limit ? allowed : limit;
        self->cpus = allowed < quota ? allowed : quota;
    }
    return self->cpus;
}

/* The first team pays for starting its threads, which says nothing of the later ones. */
static void judge_team(caller *self, double start, double seconds_alone) {
    double now = omp_get_wtime();
    self->balance += self->has_led ? seconds_alone - (now - start) : 0;
    self->has_led = true;
    self->last_team = now;
    if (self->balance > MOST_SAVINGS) {
        self->balance = MOST_SAVINGS;
    } else if (self->balance < -MOST_LOSS) {
        double rest = -self->balance * REST_PER_SECOND_LOST;
        self->rest_until = now + (rest < LONGEST_REST ? rest : LONGEST_REST);
        self->balance = 0;
    }
}

/* ---- Distant workers ----
 * A spinning worker starts in about 0.3 microseconds if it shares a cache with its caller, and
 * otherwise in 0.7 or more. Threads move, so what was seen is soon forgotten. */
#define LONGEST_CLOSE_START 5.5e-7
#define SECONDS_REMEMBERED 0.1
enum { SLOW_STARTS_IF_DISTANT = 3 };

static bool is_distant(const caller *self, double now) {
    return self->slow_starts >= SLOW_STARTS_IF_DISTANT &&
           now < self->last_team + SECONDS_REMEMBERED;
}

bool fb_team_is_close(void) {
    const caller *self = this_caller();
    return !self || !is_distant(self, omp_get_wtime());
}

/* ---- Sleeping workers ----
 * Idle workers spin for a few milliseconds, and then sleep. Short jobs go without them until they
 * add up to what waking costs: the rule for when to stop renting skis and buy. */
#define SECONDS_AWAKE 3e-3
enum { STEPS_TO_START = 10000, STEPS_TO_WAKE = 120000 };

bool fb_team_repays(size_t steps) {
    caller *self = steps >= STEPS_TO_START ? this_caller() : NULL;
    if (!self) {
        return false;
    }
    double now = omp_get_wtime();
    if (is_distant(self, now) && steps < 2 * STEPS_TO_START) {
        return false;
    }
    steps += now < self->last_refusal + SECONDS_AWAKE ? self->refused_steps : 0;
    if (!self->has_led || now < self->last_team + SECONDS_AWAKE || steps >= STEPS_TO_WAKE) {
        return true;
    }
    self->last_refusal = now;
    self->refused_steps = steps;
    return false;
}

/* ---- A worker on its caller's CPU ----
 * Some schedulers wake a worker there and leave it there. OpenMP waits by spinning, so each barrier
 * would then cost a time slice. The worker hops to another CPU, and ends with the affinity it had.
 */
static void step_aside(int caller_cpu, int size) {
    cpu_set_t allowed;
    if (caller_cpu < 0 || sched_getcpu() != caller_cpu ||
        sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < size) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR((size_t)caller_cpu, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0) {
        sched_setaffinity(0, sizeof allowed, &allowed);
    }
}

/* ---- Running a team ---- */

/* OpenMP also ends the process if it can't allocate a team's records. */
static bool has_room_for_records(uint32_t threads) {
    void *volatile records = malloc(4096 + 512 * (size_t)threads);
    bool has_room = records;
    free(records);
    return has_room;
}

/* A plug-in may be built with ThreadSanitizer, which can't see libgomp start and end a region, and
 * would report a race after each. These are NULL unless its runtime is in the process. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((weak, visibility("default"))) void __tsan_release(void *), __tsan_acquire(void *);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void tell_sanitizer(void (*event)(void *), void *place) {
    if (event) {
        event(place);
    }
}

/* `lock` is NULL if no thread has to start. */
static void run_region(caller *self, uint32_t threads, const int *lock, fb_team_task *task,
                       void *job, const double *known_alone) {
    int caller_cpu = sched_getcpu(), members_started = 0;
    bool outermost = omp_get_level() == 0;
    bool workers_change = lock || threads != self->workers + 1;
    double start = omp_get_wtime();
    double seconds_alone = 0; /* what the caller would have taken, judging by its own share */
    double worker_start = 0;
    char begun, ended;
    tell_sanitizer(__tsan_release, &begun);
#pragma omp parallel num_threads(threads)
    {
        int member = omp_get_thread_num(), size = omp_get_num_threads();
        double own_start = member == 0 ? omp_get_wtime() : 0;
        if (member == 1) {
            worker_start = omp_get_wtime();
        }
        if (member > 0) {
            step_aside(caller_cpu, size);
        } else if (lock) {
            fb_unlock_thread_starts(*lock);
        }
        if (outermost && workers_change && member == size - 1) {
            self->workers = (uint32_t)member;
            self->last_worker = fb_thread_id();
        }
        __atomic_fetch_add(&members_started, 1, __ATOMIC_RELAXED);
        tell_sanitizer(__tsan_acquire, &begun);
        task(job, (uint32_t)member, (uint32_t)size);
        tell_sanitizer(__tsan_release, &ended);
        if (member == 0) {
            seconds_alone = (omp_get_wtime() - own_start) * size;
            /* A worker that has not started by now may be waiting for this very CPU. */
            if (__atomic_load_n(&members_started, __ATOMIC_RELAXED) < size) {
                sched_yield();
            }
        }
    }
    self->slow_starts = worker_start > start + LONGEST_CLOSE_START ? self->slow_starts + 1 : 0;
    tell_sanitizer(__tsan_acquire, &ended);
    judge_team(self, start, known_alone ? *known_alone : seconds_alone);
}

void fb_run_timed_team(uint32_t threads, fb_team_task *task, void *job,
                       const double *seconds_alone) {
    uint32_t limit = (uint32_t)omp_get_thread_limit();
    threads = threads < limit ? threads : limit;
    caller *self = threads > 1 && has_room_for_records(threads) ? this_caller() : NULL;
    if (!self) {
        task(job, 0, 1);
        return;
    }
    /* A nested region starts all its workers anew. */
    bool has_workers = omp_get_level() == 0 && self->workers && fb_thread_exists(self->last_worker);
    uint32_t ready = has_workers ? self->workers + 1 : 1;
    if (threads <= ready) {
        run_region(self, threads, NULL, task, job, seconds_alone);
        return;
    }
    const int lock = fb_lock_thread_starts();
    threads = ready + fb_count_startable_threads(threads - ready);
    if (threads > 1) {
        run_region(self, threads, &lock, task, job, seconds_alone);
    } else {
        fb_unlock_thread_starts(lock);
        task(job, 0, 1);
    }
}

#endif
