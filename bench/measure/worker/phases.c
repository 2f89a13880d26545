/* Adding up the time between a solver's phase marks. */
#include "bench/measure/worker/worker.h"

#include "bench/base/progress.h"

#include <string.h>

enum { MOST_PHASES = 16 };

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

void observe_phases(kernel *tested) {
    fb_phase_observer observer = {.enter = enter};
    fb_workspace_observe(tested->workspace, &observer);
    if (tested->module.phases) {
        *tested->module.phases = observer;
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
