/* The CPU's own counters. */
#include "bench/measure/counters/perf_group.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>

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
    counts counted;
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

static counts stop(void) {
    counts counted;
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
