/* From the roster to the entrants of a case. */
#include "bench/measure/contenders.h"

#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/user_text.h"
#include "bench/measure/reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

contender_role role_of(const roster_entry *entry) {
    return entry->peer ? ROLE_PEER : entry->loaded ? ROLE_PLUGIN : ROLE_VARIANT;
}

contender kernel_contender(contender_role role, char *name, uint32_t threads) {
    return (contender){.kind = TIMING_KERNEL, .role = role, .name = name, .threads = threads};
}

size_t isas_handed_to(const selection *chosen, const fb_variant *variant, uint32_t *isas) {
    size_t count = 0, asked = variant->traits & FB_USES_SIMD ? chosen->isa_count : 1;
    for (size_t i = 0; i < asked; i++) {
        fb_isa isa = fb_variant_isa(variant, (fb_isa)chosen->isas[i]);
        if (!holds_number(isas, count, isa)) {
            isas[count++] = isa;
        }
    }
    return count;
}

char *contender_name(const selection *chosen, const fb_variant *variant, fb_isa isa) {
    static text_list names;
    char *name = (variant->traits & FB_USES_SIMD) && chosen->isa_count > 1
                     ? format_text("%s:%s", variant->name, fb_isa_name(isa))
                     : copy_text(variant->name);
    size_t index = 0;
    while (index < names.count && strcmp(names.items[index], name) != 0) {
        index++;
    }
    if (index == names.count) {
        text_list_add(&names, name);
    }
    free(name);
    return names.items[index];
}

/* The contender of this variant that --baseline names, or NULL. The variant's own name stands for
 * its first instruction set. */
static char *as_baseline(const selection *chosen, const fb_variant *variant) {
    uint32_t isas[FB_ISA_COUNT];
    size_t count = chosen->baseline ? isas_handed_to(chosen, variant, isas) : 0;
    for (size_t i = 0; i < count; i++) {
        char *name = contender_name(chosen, variant, (fb_isa)isas[i]);
        if (strcmp(chosen->baseline, name) == 0 || strcmp(chosen->baseline, variant->name) == 0) {
            return name;
        }
    }
    return NULL;
}

char *baseline_name(const selection *chosen, const roster *variants) {
    for (size_t i = 0; i < variants->count; i++) {
        char *name = as_baseline(chosen, variants->entries[i].variant);
        if (name) {
            return name;
        }
    }
    if (chosen->baseline) {
        roster_find(variants, chosen->baseline);
    }
    return REFERENCE_VARIANT;
}

uint32_t most_threads(const selection *chosen) {
    uint32_t most = 1;
    for (size_t i = 0; i < chosen->thread_count; i++) {
        most = chosen->threads[i] > most ? chosen->threads[i] : most;
    }
    return most;
}

static void fill_in_defaults(selection *chosen) {
    if (chosen->thread_count == 0) {
        chosen->threads[0] = 1;
        chosen->threads[1] = default_thread_count();
        chosen->thread_count = chosen->threads[1] > 1 ? 2 : 1;
    }
    if (chosen->isa_count == 0) {
        chosen->isas[chosen->isa_count++] = FB_ISA_BEST;
    }
}

static bool may_name_a_peer(const selection *chosen) {
    bool stranger = chosen->baseline && !fb_variant_find(chosen->baseline);
    for (size_t i = 0; i < chosen->variants.count; i++) {
        stranger |= !fb_variant_find(chosen->variants.items[i]);
    }
    return stranger;
}

static void require_free_name(const roster_entry *entry) {
    static const char *const taken[] = {FLOOR_NAME, CONTEST_NAME, LABELS_ALONE_NAME,
                                        PROJECTION_NAME};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (strcmp(entry->variant->name, taken[i]) == 0) {
            die(EXIT_USAGE, "%s: the name '%s' is taken by a row of the tables", entry->spec.file,
                taken[i]);
        }
    }
}

static void warn_of_unknown_isas(const selection *chosen, const fb_variant *variant) {
    for (size_t i = 0; (variant->traits & FB_USES_SIMD) && i < chosen->isa_count; i++) {
        fb_isa asked = (fb_isa)chosen->isas[i], handed = fb_variant_isa(variant, asked);
        if (asked != FB_ISA_BEST && handed != asked) {
            warning("%s does not declare that it knows %s, so it runs with %s", variant->name,
                    fb_isa_name(asked), fb_isa_name(handed));
        }
    }
}

roster choose_variants(selection *chosen, bool peers_by_default) {
    const text_list *names = &chosen->variants;
    bool all_peers = peers_by_default && names->count == 0;
    fill_in_defaults(chosen);
    roster variants = roster_load(&chosen->plugins, all_peers || may_name_a_peer(chosen));
    for (size_t i = 0; i < names->count; i++) {
        roster_find(&variants, names->items[i]);
    }
    baseline_name(chosen, &variants);
    for (size_t i = variants.count; i-- > 0;) {
        const roster_entry *entry = &variants.entries[i];
        require_free_name(entry);
        bool by_default = entry->peer ? all_peers : entry->loaded || names->count == 0;
        if (!by_default && !holds_text(names, entry->variant->name) &&
            !as_baseline(chosen, entry->variant)) {
            roster_remove(&variants, i);
        } else {
            warn_of_unknown_isas(chosen, entry->variant);
        }
    }
    require_threads(most_threads(chosen));
    return variants;
}

void add_kernels(lineup *list, const selection *chosen, entrant model, const uint32_t *threads,
                 size_t thread_count) {
    const fb_variant *variant = model.entry->variant;
    bool threaded = variant->traits & FB_USES_THREADS;
    uint32_t isas[FB_ISA_COUNT];
    size_t isa_count = isas_handed_to(chosen, variant, isas);
    for (size_t isa = 0; isa < isa_count; isa++) {
        model.isa = (fb_isa)isas[isa];
        for (size_t i = 0; i < (threaded ? thread_count : 1); i++) {
            model.who =
                kernel_contender(role_of(model.entry), contender_name(chosen, variant, model.isa),
                                 threaded ? threads[i] : 1);
            lineup_add(list, model);
        }
    }
}

double time_limit_for(const selection *chosen, const result_case *facts, double usual) {
    double cells = (double)facts->rows * facts->cols;
    return chosen->time_limit > 0 ? chosen->time_limit : usual * fmax(1, cells / (1500 * 1500));
}
