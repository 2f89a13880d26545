/* The CPU's own counters. */
#include "bench/measure/counters/counters.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static void close_first(const perf_group *group, size_t count) {
    int error = errno;
    while (count-- > 0) {
        close(group->files[count]);
    }
    errno = error;
}

/* An unprivileged process may count its own user space. The leader switches the whole group. */
bool perf_group_open(perf_group *group, uint32_t type, const uint64_t events[COUNTER_COUNT]) {
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        struct perf_event_attr event = {.size = sizeof event,
                                        .type = type,
                                        .config = events[i],
                                        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                       PERF_FORMAT_TOTAL_TIME_RUNNING,
                                        .disabled = i == 0,
                                        .inherit = 1,
                                        .exclude_kernel = 1,
                                        .exclude_hv = 1};
        group->files[i] = (int)syscall(SYS_perf_event_open, &event, 0, -1,
                                       i == 0 ? -1 : group->files[0], PERF_FLAG_FD_CLOEXEC);
        if (group->files[i] < 0) {
            close_first(group, i);
            return false;
        }
    }
    return true;
}

void perf_group_close(const perf_group *group) {
    close_first(group, COUNTER_COUNT);
}

void perf_group_start(const perf_group *group) {
    ioctl(group->files[0], PERF_EVENT_IOC_ENABLE, 0);
}

/* A read adds up the copies that threads have inherited, whether they live or have ended. */
bool perf_group_stop(const perf_group *group, event_counts *counted) {
    ioctl(group->files[0], PERF_EVENT_IOC_DISABLE, 0);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        struct {
            uint64_t value, enabled_ns, running_ns;
        } reading;
        if (read(group->files[i], &reading, sizeof reading) != sizeof reading ||
            reading.running_ns == 0 || reading.running_ns < reading.enabled_ns / 100 * 99) {
            return false;
        }
        counted->events[i] = reading.value;
    }
    return true;
}

static const uint64_t events[COUNTER_COUNT] = {[COUNTER_INSTRUCTIONS] = PERF_COUNT_HW_INSTRUCTIONS,
                                               [COUNTER_BRANCH_MISSES] =
                                                   PERF_COUNT_HW_BRANCH_MISSES,
                                               [COUNTER_CACHE_MISSES] = PERF_COUNT_HW_CACHE_MISSES};

static perf_group group;

static char *describe_refusal(void) {
    return format_text("the kernel gives no hardware counters (%s)",
                       errno == ENOENT   ? "it knows of none here"
                       : errno == EACCES ? "kernel.perf_event_paranoid is above 2"
                                         : strerror(errno));
}

/* Some virtual machines offer counters that never move. */
static char *obstacle(void) {
    perf_group trial;
    if (!perf_group_open(&trial, PERF_TYPE_HARDWARE, events)) {
        return describe_refusal();
    }
    event_counts counted;
    perf_group_start(&trial);
    bool works = perf_group_stop(&trial, &counted) && counted.events[COUNTER_INSTRUCTIONS] > 0;
    perf_group_close(&trial);
    return works ? NULL : copy_text("the hardware counters are busy or do not count");
}

static void open_counters(char **argv, const char *folder) {
    (void)argv, (void)folder;
    if (!perf_group_open(&group, PERF_TYPE_HARDWARE, events)) {
        die(EXIT_MACHINE, "%s", describe_refusal());
    }
}

static void start(void) {
    perf_group_start(&group);
}

static event_counts stop(void) {
    event_counts counted;
    if (!perf_group_stop(&group, &counted)) {
        die(EXIT_MACHINE, "another program took the hardware counters during the call");
    }
    return counted;
}

const counter_source hardware_counters = {.name = "hardware",
                                          .slowdown = 1,
                                          .obstacle = obstacle,
                                          .open = open_counters,
                                          .start = start,
                                          .stop = stop};
