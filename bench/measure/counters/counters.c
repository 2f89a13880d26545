#include "bench/measure/counters/counters.h"

#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* In order of preference. */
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

const counter_source *choose_counter_source(void) {
    char *reasons = copy_text("");
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        char *obstacle = sources[i]->obstacle();
        if (!obstacle) {
            free(reasons);
            return sources[i];
        }
        char *longer = format_text("%s%s%s", reasons, i > 0 ? ", and " : "", obstacle);
        free(reasons);
        free(obstacle);
        reasons = longer;
    }
    die(EXIT_MACHINE, "nothing can be counted: %s", reasons);
}

static bool is_countable(const counter_source *source, uint32_t isa) {
    return !source->unknown_isa || strcmp(fb_isa_name((fb_isa)isa), source->unknown_isa) != 0;
}

void keep_to_countable_isas(const counter_source *source, uint32_t *isas, size_t *count) {
    for (size_t i = 0; i < *count; i++) {
        if (!is_countable(source, isas[i])) {
            die(EXIT_USAGE, "the %s cannot count %s; leave it out of --isa", source->name,
                source->unknown_isa);
        }
    }
    if (*count == 0 && !is_countable(source, FB_ISA_BEST)) {
        uint32_t isa = FB_ISA_COUNT - 1;
        while (!fb_isa_available((fb_isa)isa) || !is_countable(source, isa)) {
            isa--;
        }
        isas[(*count)++] = isa;
        warning("the %s cannot count %s, so this whole run uses %s", source->name,
                source->unknown_isa, fb_isa_name((fb_isa)isa));
    }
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

counts counters_stop(void) {
    return opened->stop();
}
