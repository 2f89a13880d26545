/* A fresh process often has its new threads on one CPU for longer than a sample lasts.
 * OMP_PROC_BIND would cure that for OpenMP alone, and leave any other thread pool on a single CPU;
 * moving the threads from outside treats every kind alike. */
#include "bench/measure/worker/worker.h"

#include <dirent.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static cpu_set_t allowed;
static bool pinned, placed;

size_t list_other_threads(pid_t **threads) {
    size_t count = 0;
    *threads = NULL;
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks) {
        return 0;
    }
    for (const struct dirent *task = NULL; (task = readdir(tasks));) {
        pid_t thread = (pid_t)strtol(task->d_name, NULL, 10);
        if (thread > 0 && thread != getpid()) {
            *threads = reallocate(*threads, count + 1, sizeof thread);
            (*threads)[count++] = thread;
        }
    }
    closedir(tasks);
    return count;
}

static size_t next_allowed(size_t cpu) {
    do {
        cpu = (cpu + 1) % CPU_SETSIZE;
    } while (!CPU_ISSET(cpu, &allowed));
    return cpu;
}

static void confine(pid_t thread, size_t cpu) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    sched_setaffinity(thread, sizeof one, pinned ? &one : &allowed);
}

/* The main thread stays where it is, with its warm caches. */
static void place_threads(bool pin) {
    pid_t *threads = NULL;
    size_t count = list_other_threads(&threads);
    int current = sched_getcpu();
    if (current >= 0) {
        pinned = pin && count > 0;
        for (size_t i = 0, cpu = (size_t)current; i < count; i++) {
            cpu = next_allowed(cpu);
            confine(threads[i], cpu);
        }
        confine(0, (size_t)current);
    }
    free(threads);
}

void keep_threads_placed(void) {
    placed = true;
}

void pin_threads(void) {
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) > 1) {
        place_threads(true);
    }
}

/* The main thread stays free among the allowed CPUs, since new threads inherit its mask and
 * libraries size their teams by it. The others leave it only its own. */
void release_threads(void) {
    if (pinned && placed) {
        sched_setaffinity(0, sizeof allowed, &allowed);
    } else if (pinned) {
        place_threads(false);
    }
}
