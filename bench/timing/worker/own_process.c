/* This process's threads and memory, through /proc.
 *
 * A fresh process often has its new threads on one CPU for longer than a sample lasts.
 * OMP_PROC_BIND would cure that for OpenMP alone, and leave any other thread pool on a single CPU;
 * moving the threads from outside treats every kind alike. */
#include "bench/timing/worker/worker.h"

#include "bench/support/files.h"

#include <dirent.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cpu_set_t allowed;
static bool pinned;

static size_t next_allowed(size_t cpu) {
    do {
        cpu = (cpu + 1) % CPU_SETSIZE;
    } while (!CPU_ISSET(cpu, &allowed));
    return cpu;
}

static void confine(pid_t thread, size_t cpu, bool pin) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    sched_setaffinity(thread, sizeof one, pin ? &one : &allowed);
}

/* The main thread stays where it is, with its warm caches. */
static void place_threads(bool pin) {
    int current = sched_getcpu();
    DIR *tasks = current >= 0 ? opendir("/proc/self/task") : NULL;
    if (!tasks) {
        return;
    }
    size_t cpu = (size_t)current;
    for (const struct dirent *task = NULL; (task = readdir(tasks));) {
        pid_t thread = (pid_t)strtol(task->d_name, NULL, 10);
        if (thread > 0 && thread != getpid()) {
            cpu = next_allowed(cpu);
            confine(thread, cpu, pin);
            pinned = pin;
        }
    }
    closedir(tasks);
    confine(0, (size_t)current, pinned);
}

void pin_threads(void) {
    /* With one CPU there is no choice, or the user has bound the threads. */
    if (!getenv("OMP_PLACES") && sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
        CPU_COUNT(&allowed) > 1) {
        place_threads(true);
    }
}

void release_threads(void) {
    if (pinned) {
        place_threads(false);
    }
}

static uint64_t bytes_after(const char *status, const char *key) {
    const char *line = status ? strstr(status, key) : NULL;
    return line ? strtoull(line + strlen(key), NULL, 10) * 1024 : 0;
}

memory_use read_memory_use(void) {
    char *status = read_whole_file("/proc/self/status", NULL);
    memory_use use = {bytes_after(status, "VmRSS:"), bytes_after(status, "VmHWM:"),
                      bytes_after(status, "RssFile:")};
    free(status);
    return use;
}
