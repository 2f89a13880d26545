/* Turning --variant, --plugin, --threads and --isa into a list of setups. */
#include "bench/judge/stress/options.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"

static void add_setup(stress_options *options, variant_setup added) {
    size_t *count = &options->variants.setup_count;
    const fb_variant *variant = added.entry->variant;
    added.threads = variant->traits & FB_USES_THREADS ? added.threads : 1;
    added.isa = variant->traits & FB_USES_SIMD ? added.isa : FB_ISA_BEST;
    for (size_t i = 0; i < *count; i++) {
        const variant_setup *old = &options->setups[i];
        if (old->entry == added.entry && old->isa == added.isa && old->threads == added.threads) {
            return;
        }
    }
    options->setups = reallocate(options->setups, *count + 1, sizeof added);
    options->setups[(*count)++] = added;
    options->variants.setups = options->setups;
}

static void add_thread_counts(stress_options *options, const roster_entry *entry, fb_isa isa) {
    static const uint32_t usual_counts[] = {1, 2, 3, 7};
    const text_list *given = &options->thread_counts;
    for (size_t i = 0; i < given->count; i++) {
        uint64_t threads = parse_whole("--threads", given->items[i], 1, FB_MAX_THREADS);
        add_setup(options, (variant_setup){entry, isa, (uint32_t)threads});
    }
    if (given->count > 0) {
        return;
    }
    for (size_t i = 0; !options->variants.timed && i < COUNT_OF(usual_counts); i++) {
        add_setup(options, (variant_setup){entry, isa, usual_counts[i]});
    }
    add_setup(options, (variant_setup){entry, isa, default_thread_count()});
}

static void add_variant(stress_options *options, const roster_entry *entry) {
    if (options->isa || options->variants.timed) {
        add_thread_counts(options, entry, options->isa);
        return;
    }
    for (int isa = FB_ISA_PORTABLE; isa < FB_ISA_COUNT; isa++) {
        if (fb_isa_available((fb_isa)isa)) {
            add_thread_counts(options, entry, (fb_isa)isa);
        }
    }
}

static void require_method(const roster_entry *entry, fb_problem problem) {
    if (!fb_variant_method(entry->variant, problem)) {
        die(EXIT_USAGE, "%s does not solve %s", entry->variant->name,
            fb_problem_describe(problem)->name);
    }
}

/* Peers are large, and slow down every fork, so they are loaded only if they may be wanted. */
static bool may_need_peers(const stress_options *options) {
    const text_list *names = &options->variant_names;
    bool needed = names->count == 0 && !options->variants.timed;
    for (size_t i = 0; i < names->count; i++) {
        needed |= !fb_variant_find(names->items[i]);
    }
    return needed;
}

void choose_setups(stress_options *options) {
    const text_list *names = &options->variant_names;
    options->known_variants = roster_load(&options->plugins, may_need_peers(options));
    for (size_t i = 0; i < names->count; i++) {
        const roster_entry *entry = roster_find(&options->known_variants, names->items[i]);
        require_method(entry, options->plan.problem);
        add_variant(options, entry);
    }
    for (size_t i = 0; names->count == 0 && i < options->known_variants.count; i++) {
        const roster_entry *entry = &options->known_variants.entries[i];
        bool plugin = entry->module && !entry->peer;
        if (plugin) {
            require_method(entry, options->plan.problem); /* a pass would say nothing about it */
        }
        if (plugin || (!options->variants.timed &&
                       fb_variant_method(entry->variant, options->plan.problem))) {
            add_variant(options, entry);
        }
    }
}
