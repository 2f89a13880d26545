/* Choosing a source of counters. The worker links none of this. */
#include "bench/measure/counters/counters.h"

#include "bench/base/diagnostics.h"

#include <glib.h>

char *counting_obstacle(const counter_source *source) {
    char *obstacle = source->obstacle();
    g_autofree char *tool = source->tool ? g_find_program_in_path(source->tool) : NULL;
    return obstacle || tool || !source->tool
               ? obstacle
               : g_strconcat(source->tool, ", which simulates counters, is not on PATH", NULL);
}

const counter_source *choose_counter_source(void) {
    g_autofree char *no_hardware = counting_obstacle(&hardware_counters);
    g_autofree char *no_simulation = counting_obstacle(&simulated_counters);
    if (no_hardware && no_simulation) {
        die(EXIT_MACHINE, "nothing can be counted: %s, and %s", no_hardware, no_simulation);
    }
    return no_hardware ? &simulated_counters : &hardware_counters;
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
