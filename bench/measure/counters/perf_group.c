#include "bench/measure/counters/perf_group.h"

#include <errno.h>
#include <linux/perf_event.h>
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
bool perf_group_stop(const perf_group *group, counts *counted) {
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
