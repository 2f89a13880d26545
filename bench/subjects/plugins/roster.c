/* Gathering the built-in variants, the peers and the plug-ins under names of their own. */
#include "bench/subjects/plugins/roster.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/programs.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const char *const peer_modules[] = {"opencv.so"};

const roster_entry *roster_lookup(const roster *variants, const char *name) {
    for (size_t i = 0; i < variants->count; i++) {
        if (strcmp(variants->entries[i].variant->name, name) == 0) {
            return &variants->entries[i];
        }
    }
    return NULL;
}

static void add_entry(roster *variants, roster_entry entry) {
    const roster_entry *twin = roster_lookup(variants, entry.variant->name);
    if (twin) {
        die(EXIT_USAGE, "%s: the name '%s' is taken by %s; choose another with %s:name=NAME",
            entry.spec.file, entry.variant->name,
            twin->loaded ? twin->spec.file : "a built-in variant", entry.spec.file);
    }
    variants->entries = reallocate(variants->entries, variants->count + 1, sizeof entry);
    variants->entries[variants->count++] = entry;
}

static void add_module(roster *variants, plugin_spec spec, bool own_copy, bool peer) {
    loaded_plugin *loaded = allocate_zeroed(1, sizeof *loaded);
    *loaded = load_plugin(&spec, own_copy);
    add_entry(variants,
              (roster_entry){&loaded->variant, plugin_spec_text(&spec), loaded, spec, peer});
}

/* A peer's libraries may have been removed since the build; the other variants still work then. */
static void add_peer(roster *variants, const char *module) {
    char *path = find_helper(module);
    if (path && dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
        add_module(variants, parse_plugin_spec(path), false, true);
    } else if (path) {
        warning("leaving out the peer %s: %s", module, dlerror());
    }
    free(path);
}

/* A file that is named twice with the same settings joins once. */
static void add_plugin(roster *variants, const char *text) {
    plugin_spec spec = parse_plugin_spec(text);
    char *module = plugin_spec_text(&spec);
    bool same_file = false, same_settings = false;
    for (size_t i = 0; i < variants->count; i++) {
        const roster_entry *other = &variants->entries[i];
        same_file |= other->module && strcmp(other->spec.path, spec.path) == 0;
        same_settings |= other->module && strcmp(other->module, module) == 0;
    }
    free(module);
    if (same_settings) {
        plugin_spec_free(&spec);
        return;
    }
    require_safe_loading(&spec);
    add_module(variants, spec, same_file, false);
}

roster roster_load(const text_list *plugins, bool with_peers) {
    roster variants = {0};
    for (size_t i = 0; i < fb_variant_count(); i++) {
        add_entry(&variants, (roster_entry){.variant = fb_variant_at(i)});
    }
    for (size_t i = 0; with_peers && i < COUNT_OF(peer_modules); i++) {
        add_peer(&variants, peer_modules[i]);
    }
    for (size_t i = 0; plugins && i < plugins->count; i++) {
        add_plugin(&variants, plugins->items[i]);
    }
    return variants;
}

const roster_entry *roster_find(const roster *variants, const char *name) {
    const roster_entry *entry = roster_lookup(variants, name);
    if (entry) {
        return entry;
    }
    char *known = NULL;
    for (size_t i = 0; i < variants->count; i++) {
        add_to_comma_list(&known, "", variants->entries[i].variant->name);
    }
    die(EXIT_USAGE, "unknown variant '%s'; the variants are %s%s", name, known,
        strcmp(name, "opencv") == 0 ? " (opencv is built when libopencv-imgproc-dev is installed)"
                                    : "");
}

void roster_remove(roster *variants, size_t index) {
    roster_entry *entry = &variants->entries[index];
    free(entry->module);
    free(entry->loaded);
    plugin_spec_free(&entry->spec);
    memmove(entry, entry + 1, (--variants->count - index) * sizeof *entry);
}

void roster_free(roster *variants) {
    while (variants->count > 0) {
        roster_remove(variants, variants->count - 1);
    }
    free(variants->entries);
    *variants = (roster){0};
}
