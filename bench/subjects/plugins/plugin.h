/* Loading one plug-in. It stays loaded until the process ends, because the threads that it started
 * may outlive any call. Every failure dies with EXIT_USAGE and names the file. */
#ifndef FLOODBENCH_PLUGINS_PLUGIN_H
#define FLOODBENCH_PLUGINS_PLUGIN_H

#include <floodbench/problem.h>

/* FILE.so[:KEY=VALUE,..] taken apart. The key `name` renames the variant; the rest are its own. */
typedef struct plugin_spec {
    char *file;       /* as typed */
    char *path;       /* absolute */
    char *name;       /* NULL keeps the plug-in's */
    char *parameters; /* "KEY=VALUE,..", or "" */
} plugin_spec;

plugin_spec parse_plugin_spec(const char *text);
/* The spec as text that holds from any folder. Free it. */
char *plugin_spec_text(const plugin_spec *spec);
void plugin_spec_free(plugin_spec *spec);

/* What the module defines; the optional symbols may be NULL. */
typedef struct loaded_plugin {
    fb_variant variant; /* a new name is borrowed from the spec */
    const char *(*configure)(const char *key, const char *value);
    fb_phase_observer *phases;
    const char *spec; /* the text that load_built_in was given, or NULL */
} loaded_plugin;

/* Loads, checks and configures it. With `own_copy`, it shares no variables with an earlier loading
 * of the same file. */
loaded_plugin load_plugin(const plugin_spec *spec, bool own_copy);
/* A copy of the built-in variant that NAME[:KEY=VALUE,..] names, with those parameters. It is
 * called by that whole text, unless the key `name` renames it. Returns NULL if there is no such
 * variant. Like a plug-in, it is loaded once and stays. */
const loaded_plugin *load_built_in(const char *text);
/* Passes on "KEY=VALUE". Returns NULL, or why it is refused, in text that lasts until the next
 * call. */
const char *configure_variant(loaded_plugin *loaded, const char *setting);
/* Code that crashes, exits or hangs while loading would take the command with it, so a child tries
 * first. */
void require_safe_loading(const plugin_spec *spec);

#endif
