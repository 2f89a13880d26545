/* The variants that a command can use: built in, plug-ins, and peers found by name. */
#ifndef FLOODBENCH_SUPPORT_ROSTER_H
#define FLOODBENCH_SUPPORT_ROSTER_H

#include "bench/support/memory.h"

#include <floodbench.h>

typedef struct roster_entry {
    const fb_variant *variant;
    char *module; /* the shared object's absolute path; NULL if built in */
    bool peer;    /* a module that ships with floodbench, such as opencv */
} roster_entry;

typedef struct roster {
    roster_entry *entries;
    size_t count;
} roster;

/* Dies with EXIT_USAGE on a file that is no plug-in or has another interface version. */
const fb_variant *load_plugin(const char *path);

/* The built-in variants, the peers if asked for, then `plugins`, which may be NULL. Dies with
 * EXIT_USAGE on a plug-in that crashes or hangs while loading, and on a name used twice. */
roster roster_load(const text_list *plugins, bool with_peers);
/* NULL if no entry has the name. */
const roster_entry *roster_lookup(const roster *variants, const char *name);
/* Dies with EXIT_USAGE, listing the known names. */
const roster_entry *roster_find(const roster *variants, const char *name);
void roster_free(roster *variants);

#endif
