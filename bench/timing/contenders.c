/* From the roster to the entrants of a case. */
#include "bench/timing/contenders.h"

#include "bench/results/text.h"
#include "bench/support/diagnostics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool names_a_stranger(const text_list *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (!fb_variant_find(names->items[i])) {
            return true;
        }
    }
    return false;
}

static void require_free_name(const roster_entry *entry) {
    const char *name = entry->variant->name;
    if (strcmp(name, FLOOR_NAME) == 0 || strcmp(name, CONTEST_NAME) == 0) {
        die(EXIT_USAGE, "%s: the name '%s' is taken by a row of the tables", entry->module, name);
    }
}

roster choose_variants(selection *chosen, bool peers_by_default) {
    const text_list *names = &chosen->variants;
    roster variants =
        roster_load(&chosen->plugins, names->count ? names_a_stranger(names) : peers_by_default);
    for (size_t i = 0; i < names->count; i++) {
        roster_find(&variants, names->items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < variants.count; i++) {
        roster_entry entry = variants.entries[i];
        require_free_name(&entry);
        if (names->count == 0 || role_of(&entry) == ROLE_PLUGIN ||
            holds_text(names, entry.variant->name)) {
            variants.entries[kept++] = entry;
        } else {
            free(entry.module);
        }
    }
    variants.count = kept;
    if (chosen->thread_count == 0) {
        chosen->threads[0] = 1;
        chosen->threads[1] = fb_default_threads();
        chosen->thread_count = fb_default_threads() > 1 ? 2 : 1;
    }
    return variants;
}

contender_role role_of(const roster_entry *entry) {
    return entry->peer ? ROLE_PEER : entry->module ? ROLE_PLUGIN : ROLE_VARIANT;
}

void add_kernels(lineup *list, const roster_entry *entry, entrant model, const uint32_t *threads,
                 size_t thread_count) {
    bool threaded = entry->variant->traits & FB_USES_THREADS;
    model.module = entry->module;
    for (size_t i = 0; i < (threaded ? thread_count : 1); i++) {
        model.who = (contender){TIMING_KERNEL, role_of(entry), (char *)entry->variant->name,
                                threaded ? threads[i] : 1};
        lineup_add(list, model);
    }
}

double time_limit_for(const selection *chosen, const result_case *facts, double usual) {
    double cells = (double)facts->rows * facts->cols;
    return chosen->time_limit > 0 ? chosen->time_limit : usual * fmax(1, cells / (1500 * 1500));
}
