#include "bench/base/environment.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <floodbench/cores.h>

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Marks the second start, and carries the cap on threads across it. */
#define RESTART_VARIABLE "FLOODBENCH_RESTARTED"

static const char *const dropped_prefixes[] = {
    "OMP_",      "GOMP_",       "KMP_",        "LIBOMP_",          "BENCHMARK_",
    "MALLOC_",   "OPENCV_FOR_", "OPENCV_CPU_", "OPENCV_PARALLEL_", "OPENCV_THREAD_POOL_",
    "OPENCV_IPP"};

/* A system may need these to run anything at all. */
static const char *const kept_variables[] = {"LD_PRELOAD", "GLIBC_TUNABLES"};

static cpu_set_t first_affinity;
static uint32_t thread_cap = FB_MAX_THREADS;

/* Only .preinit_array runs before libgomp's constructor. */
static void remember_affinity(void) {
    sched_getaffinity(0, sizeof first_affinity, &first_affinity);
}
__attribute__((section(".preinit_array"), used)) static void (*at_load)(void) = remember_affinity;

const cpu_set_t *allowed_cpus(void) {
    return &first_affinity;
}

void restore_affinity(void) {
    sched_setaffinity(0, sizeof first_affinity, &first_affinity);
}

void stay_on_this_cpu(void) {
    int cpu = sched_getcpu();
    if (cpu >= 0 && CPU_COUNT(&first_affinity) > 1) {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET((size_t)cpu, &one);
        sched_setaffinity(0, sizeof one, &one);
    }
}

static uint32_t lesser(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

static void cap_threads_by(const char *variable) {
    const char *value = getenv(variable);
    long count = value ? strtol(value, NULL, 10) : 0;
    thread_cap = count > 0 && count < (long)thread_cap ? (uint32_t)count : thread_cap;
}

static bool is_dropped(const char *setting) {
    for (size_t i = 0; i < COUNT_OF(dropped_prefixes); i++) {
        if (strncmp(setting, dropped_prefixes[i], strlen(dropped_prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns their names, to be freed, or NULL. */
static char *drop_variables(void) {
    char *names = NULL, **kept = environ;
    for (char **setting = environ; *setting; setting++) {
        if (!is_dropped(*setting)) {
            *kept++ = *setting;
            continue;
        }
        char *longer = format_text("%s%s%.*s", names ? names : "", names ? ", " : "",
                                   (int)strcspn(*setting, "="), *setting);
        free(names);
        names = longer;
    }
    *kept = NULL;
    return names;
}

static _Noreturn void restart(char **argv, idle_threads idle) {
    char cap[16];
    snprintf(cap, sizeof cap, "%u", thread_cap);
    char *self = realpath("/proc/self/exe", NULL);
    restore_affinity();
    if (self && setenv(RESTART_VARIABLE, cap, 1) == 0 &&
        (idle == IDLE_THREADS_SPIN || setenv("OMP_WAIT_POLICY", "passive", 1) == 0)) {
        execv(self, argv);
    }
    die(EXIT_MACHINE, "cannot start again in a clean environment: %s", strerror(errno));
}

void clean_environment(char **argv, idle_threads idle) {
    if (getenv(RESTART_VARIABLE)) {
        cap_threads_by(RESTART_VARIABLE);
        unsetenv(RESTART_VARIABLE);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(kept_variables); i++) {
        const char *value = getenv(kept_variables[i]);
        if (value && *value) {
            warning("%s is set, and may change what is measured", kept_variables[i]);
        }
    }
    cap_threads_by("OMP_NUM_THREADS");
    cap_threads_by("OMP_THREAD_LIMIT");
    if (thread_cap < usable_cores()) {
        warning("the environment limits OpenMP to %u of %u cores; only --threads asks for more",
                thread_cap, usable_cores());
    }
    char *dropped = drop_variables();
    if (dropped) {
        warning("running without %s", dropped);
    }
    if (dropped || idle == IDLE_THREADS_SLEEP) {
        restart(argv, idle);
    }
}

void use_clean_environment(char **argv, idle_threads idle) {
    clean_environment(argv - 1, idle);
}

uint32_t usable_cores(void) {
    /* The mask is empty if the machine has more CPUs than a cpu_set_t holds. */
    long count = CPU_COUNT(&first_affinity);
    return lesser((uint32_t)(count > 0 ? count : sysconf(_SC_NPROCESSORS_ONLN)), fb_cpu_quota(""));
}

uint32_t default_thread_count(void) {
    return lesser(lesser(usable_cores(), thread_cap), fb_default_threads());
}

static void *wait_at_gate(void *gate) {
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* An OpenMP runtime ends the process when it can't start a thread, which would pass for a crash of
 * the solver. */
void require_threads(uint32_t count) {
    pthread_t *threads = allocate_zeroed(count, sizeof *threads);
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&gate);
    for (uint32_t i = 1; i < count; i++) {
        int error = pthread_create(&threads[i], NULL, wait_at_gate, &gate);
        if (error) {
            die(EXIT_MACHINE, "only %u of %u threads can start (%s); ask for fewer with --threads",
                i, count, strerror(error));
        }
    }
    pthread_mutex_unlock(&gate);
    for (uint32_t i = 1; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
    if (count > usable_cores()) {
        warning("%u threads will share %u core%s, and wait for each other", count, usable_cores(),
                usable_cores() == 1 ? "" : "s");
    }
}
