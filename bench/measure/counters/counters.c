#include "bench/measure/counters/counters.h"

#include "bench/base/environment.h"
#include "bench/base/memory.h"

#include <stdlib.h>
#include <string.h>

static const counter_source *const sources[] = {&hardware_counters, &simulated_counters};

static const counter_source *opened;

const counter_source *find_counter_source(const char *name) {
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (strcmp(sources[i]->name, name) == 0) {
            return sources[i];
        }
    }
    return NULL;
}

/* A thread that spins while it waits would add instructions by the clock, not by the work. The
 * harness passes on no OMP_WAIT_POLICY, so the variable is there only after that restart. */
void counters_open(const counter_source *source, char **argv, const char *folder) {
    if (!getenv("OMP_WAIT_POLICY")) {
        clean_environment(argv, IDLE_THREADS_SLEEP);
    }
    opened = source;
    source->open(argv, folder);
}

void counters_start(void) {
    opened->start();
}

event_counts counters_stop(void) {
    return opened->stop();
}
