/* What a solver says of a call: its phases, its own counters and its threads. */
#include "bench/measure/worker/worker.h"

#include "bench/base/progress.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_PHASES = 16, MOST_COUNTERS = 16 };

/* The first phase takes the time before any mark, and that of names past the limit. */
static struct {
    const char *names[MOST_PHASES];
    double seconds[MOST_PHASES];
    size_t count, current;
    double entered;
} phases = {.names = {"other"}, .count = 1};

static void enter(void *user, const char *name) {
    (void)user;
    double now = seconds_now();
    phases.seconds[phases.current] += now - phases.entered;
    phases.entered = now;
    size_t index = 0;
    while (name && index < phases.count && phases.names[index] != name &&
           strcmp(phases.names[index], name) != 0) {
        index++;
    }
    if (index == phases.count && index < MOST_PHASES) {
        phases.names[phases.count++] = name;
    }
    phases.current = index % MOST_PHASES;
}

static struct {
    const char *names[MOST_COUNTERS];
    uint64_t amounts[MOST_COUNTERS];
    size_t count;
    uint32_t threads;
} seen;

/* Names past the limit are left out. */
static void count(void *user, const char *name, uint64_t amount) {
    (void)user;
    size_t index = 0;
    while (name && index < seen.count && seen.names[index] != name &&
           strcmp(seen.names[index], name) != 0) {
        index++;
    }
    if (name && index == seen.count && index < MOST_COUNTERS) {
        seen.names[seen.count++] = name;
        seen.amounts[index] = 0;
    }
    if (name && index < MOST_COUNTERS) {
        seen.amounts[index] += amount;
    }
}

static void use_threads(void *user, uint32_t threads) {
    (void)user;
    seen.threads = threads > seen.threads ? threads : seen.threads;
}

void observe_calls(kernel *tested, bool with_phases) {
    fb_phase_observer observer = {
        .enter = with_phases ? enter : NULL, .count = count, .use_threads = use_threads};
    fb_workspace_observe(tested->workspace, &observer);
    if (tested->module.phases) {
        *tested->module.phases = observer;
    }
}

void start_observation(void) {
    seen.count = 0;
    seen.threads = 0;
}

void reply_with_observation(void) {
    for (size_t i = 0; i < seen.count; i++) {
        const char *name = seen.names[i];
        reply_print("counter %" PRIu64 " %.*s\n", seen.amounts[i], (int)strcspn(name, "\n"), name);
    }
    if (seen.threads > 0) {
        reply_print("threads %" PRIu32 "\n", seen.threads);
    }
}

void call_in_phases(void *tested) {
    memset(phases.seconds, 0, sizeof phases.seconds);
    phases.count = 1;
    phases.current = 0;
    phases.entered = seconds_now();
    kernel_call(tested);
    enter(NULL, NULL);
}

void reply_with_phases(void) {
    for (size_t i = 0; i < phases.count; i++) {
        const char *name = phases.names[i];
        reply_print("phase %.0f %.*s\n", phases.seconds[i] * 1e9, (int)strcspn(name, "\n"), name);
    }
}
