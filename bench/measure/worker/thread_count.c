/* Counting the threads that work on a call. It goes by CPU time and not by the wall clock, so that
 * a busy machine, or one with a single core, gives the same count.
 *
 * A pool's threads outlive the call, and count if their clocks have advanced. Threads that start
 * and end within it are counted as they do so: the worker exports its own pthread_create. */
#include "bench/measure/worker/worker.h"

#include "bench/base/progress.h"

#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static const double window_seconds = 2e-3;
static const double least_share = 0.05; /* of the busiest thread's time, to count as working */
static const double handover_seconds =
    15e-5; /* a caller's cost of starting and awaiting a thread */

static atomic_bool counting;
static atomic_int running, most_running; /* of the threads that started while counting */

typedef struct thread_start {
    void *(*routine)(void *);
    void *argument;
} thread_start;

static void note_end(void *unused) {
    (void)unused;
    running--;
}

static void *run_counted(void *boxed) {
    thread_start start = *(thread_start *)boxed;
    free(boxed);
    void *result = NULL;
    pthread_cleanup_push(note_end, NULL);
    result = start.routine(start.argument);
    pthread_cleanup_pop(1);
    return result;
}

typedef int thread_creator(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

/* A sanitizer that is linked into the program has to see every thread. */
static thread_creator *next_creator(void) {
    static thread_creator *_Atomic found;
    if (!found) {
        thread_creator *creator = NULL;
        void *sanitizer = dlsym(RTLD_DEFAULT, "__interceptor_pthread_create");
        *(void **)&creator = sanitizer ? sanitizer : dlsym(RTLD_NEXT, "pthread_create");
        found = creator;
    }
    return found;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved names
__attribute__((visibility("default"))) int pthread_create(pthread_t *thread,
                                                          const pthread_attr_t *attributes,
                                                          void *(*routine)(void *),
                                                          void *argument) {
    if (!counting) {
        return next_creator()(thread, attributes, routine, argument);
    }
    thread_start *start = malloc(sizeof *start);
    if (!start) {
        return EAGAIN;
    }
    *start = (thread_start){routine, argument};
    int now = ++running, failure = next_creator()(thread, attributes, run_counted, start);
    if (failure) {
        running--;
        free(start);
    } else if (now > most_running) {
        most_running = now;
    }
    return failure;
}

static double read_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Linux's encoding of a thread's CPU clock, which libc offers only for a pthread_t. */
static clockid_t clock_of(pid_t thread) {
    return (clockid_t)(~(unsigned)thread << 3 | 6);
}

typedef struct cpu_reading {
    pid_t *threads; /* all but the caller */
    double *seconds;
    size_t count;
    double caller, process, wall;
    long caller_switches;
} cpu_reading;

static cpu_reading read_cpu_times(void) {
    cpu_reading reading = {0};
    reading.count = list_other_threads(&reading.threads);
    reading.seconds = allocate_zeroed(reading.count, sizeof *reading.seconds);
    for (size_t i = 0; i < reading.count; i++) {
        reading.seconds[i] = read_clock(clock_of(reading.threads[i]));
    }
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    reading.caller_switches = usage.ru_nvcsw + usage.ru_nivcsw;
    reading.caller = read_clock(CLOCK_THREAD_CPUTIME_ID);
    reading.process = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    reading.wall = seconds_now();
    return reading;
}

/* Turns `after` into what was used between the two. */
static void subtract(cpu_reading *after, const cpu_reading *before) {
    for (size_t i = 0; i < after->count; i++) {
        for (size_t j = 0; j < before->count; j++) {
            after->seconds[i] -= after->threads[i] == before->threads[j] ? before->seconds[j] : 0;
        }
    }
    after->caller -= before->caller;
    after->process -= before->process;
    after->wall -= before->wall;
    after->caller_switches -= before->caller_switches;
}

static uint32_t count_helpers(const cpu_reading *used) {
    double busiest = used->caller, ended = used->process - used->caller;
    for (size_t i = 0; i < used->count; i++) {
        busiest = fmax(busiest, used->seconds[i]);
        ended -= used->seconds[i];
    }
    double lasting = 0, passing = most_running - running;
    for (size_t i = 0; i < used->count; i++) {
        lasting += used->seconds[i] > least_share * busiest;
    }
    /* Threads that C11's thrd_create starts are known only by the time that they leave behind. */
    if (passing == 0 && ended > 4 * least_share * busiest) {
        passing = ceil(ended / used->wall);
    }
    return (uint32_t)fmax(lasting, passing);
}

uint32_t count_working_threads(void (*call)(void *user), void *user) {
    running = most_running = 0;
    counting = true;
    cpu_reading before = read_cpu_times();
    long calls = 0;
    do {
        call(user);
        calls++;
    } while (seconds_now() - before.wall < window_seconds);
    cpu_reading used = read_cpu_times();
    counting = false;
    subtract(&used, &before);
    uint32_t helpers = count_helpers(&used);
    double helper_seconds = helpers ? (used.process - used.caller) / helpers : 0;
    bool caller_waits =
        2 * used.caller_switches >= calls &&
        used.caller < fmax(helper_seconds / 2, handover_seconds * helpers * (double)calls);
    free(before.threads);
    free(before.seconds);
    free(used.threads);
    free(used.seconds);
    return helpers + !caller_waits;
}
