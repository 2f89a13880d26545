/* The variants that a command can use: built in, plug-ins, and peers found by name. */
#ifndef FLOODBENCH_PLUGINS_ROSTER_H
#define FLOODBENCH_PLUGINS_ROSTER_H

#include "bench/base/memory.h"
#include "bench/subjects/plugins/plugin.h"

typedef struct roster_entry {
    const fb_variant *variant;
    char *module; /* what --plugin takes to load it again; NULL if built in, as is the rest */
    loaded_plugin *loaded;
    plugin_spec spec;
    bool peer; /* a module that ships with floodbench, such as opencv */
} roster_entry;

typedef struct roster {
    roster_entry *entries;
    size_t count;
} roster;

/* The built-in variants, the peers if asked for, then `plugins`: texts of --plugin, or NULL. Dies
 * with EXIT_USAGE on a plug-in that can't be used, and on a name used twice. */
roster roster_load(const text_list *plugins, bool with_peers);
/* NULL if no entry has the name. */
const roster_entry *roster_lookup(const roster *variants, const char *name);
/* Dies with EXIT_USAGE, listing the known names. */
const roster_entry *roster_find(const roster *variants, const char *name);
void roster_remove(roster *variants, size_t index);
void roster_free(roster *variants);

#endif
