/* From the text of --plugin to a checked and configured variant. */
#include "bench/subjects/plugins/plugin.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/process/child.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_NAME_LENGTH = 64, LOAD_SECONDS = 10 };

static const uint32_t known_traits = FB_USES_THREADS | FB_USES_SIMD | FB_ANY_LABEL_ORDER |
                                     FB_BINARY_ONLY | FB_WIDE_VALUES | FB_VOLUMES |
                                     FB_FILTERS_REGIONS | FB_HEEDS_BINARY;

static const char preload_advice[] =
    "; a sanitizer's runtime must be loaded first: name it in LD_PRELOAD";

/* A path may hold colons too, so the file is the longest part that exists. */
static size_t file_length(const char *text) {
    char *file = copy_text(text);
    for (char *colon = NULL; access(file, F_OK) != 0 && (colon = strrchr(file, ':'));) {
        *colon = '\0';
    }
    size_t length = strlen(file);
    free(file);
    return length;
}

static void take_setting(plugin_spec *spec, const char *setting) {
    size_t key_length = strcspn(setting, "=");
    if (key_length == 0 || !setting[key_length]) {
        die(EXIT_USAGE, "%s: found the setting '%s', expected KEY=VALUE", spec->file, setting);
    }
    if (strncmp(setting, "name=", key_length + 1) == 0) {
        free(spec->name);
        spec->name = copy_text(setting + key_length + 1);
    } else {
        char *before = spec->parameters;
        spec->parameters = format_text("%s%s%s", before, *before ? "," : "", setting);
        free(before);
    }
}

/* `text` is empty, or a colon and the settings. */
static void take_settings(plugin_spec *spec, const char *text) {
    text_list settings = {0};
    if (*text) {
        split_commas(text + 1, &settings);
    }
    for (size_t i = 0; i < settings.count; i++) {
        take_setting(spec, settings.items[i]);
    }
    text_list_free(&settings);
}

plugin_spec parse_plugin_spec(const char *text) {
    size_t length = file_length(text);
    plugin_spec spec = {.file = format_text("%.*s", (int)length, text),
                        .parameters = copy_text("")};
    /* dlopen would search the library path for a name without a slash. */
    spec.path = realpath(spec.file, NULL);
    if (!spec.path) {
        die(EXIT_USAGE, "%s: can't load the plug-in: %s", spec.file, strerror(errno));
    }
    take_settings(&spec, text + length);
    return spec;
}

char *plugin_spec_text(const plugin_spec *spec) {
    const char *separator = !*spec->parameters ? "" : spec->name ? "," : ":";
    return format_text("%s%s%s%s%s", spec->path, spec->name ? ":name=" : "",
                       spec->name ? spec->name : "", separator, spec->parameters);
}

void plugin_spec_free(plugin_spec *spec) {
    free(spec->file);
    free(spec->path);
    free(spec->name);
    free(spec->parameters);
    *spec = (plugin_spec){0};
}

/* A name must fit in a --variant list and on a line of a table; all else in it is the user's. */
static void check_name(const char *file, const char *name) {
    if (!name || !*name) {
        die(EXIT_USAGE, "%s: the variant has no name", file);
    }
    if (strlen(name) > MOST_NAME_LENGTH) {
        die(EXIT_USAGE, "%s: the variant's name is longer than %d bytes", file, MOST_NAME_LENGTH);
    }
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f' || *at == ',') {
            die(EXIT_USAGE, "%s: the variant's name holds a comma or a control character", file);
        }
    }
}

static bool allows_preset(const fb_parameter *parameter) {
    uint32_t words = 0;
    while (parameter->words && parameter->words[words]) {
        words++;
    }
    return parameter->words
               ? parameter->preset < words
               : parameter->least <= parameter->preset && parameter->preset <= parameter->most;
}

static void check_parameters(const char *file, const fb_parameter *list) {
    for (size_t i = 0; list && list[i].name; i++) {
        if (i == FB_MAX_PARAMETERS) {
            die(EXIT_USAGE, "%s: the plug-in lists more than %u parameters", file,
                FB_MAX_PARAMETERS);
        }
        if (!allows_preset(&list[i])) {
            die(EXIT_USAGE, "%s: the preset of %s is none of its values", file, list[i].name);
        }
    }
}

static void check_variant(const char *file, const fb_variant *variant) {
    check_name(file, variant->name);
    check_parameters(file, variant->parameters);
    if (variant->traits & ~known_traits) {
        die(EXIT_USAGE, "%s: the plug-in has unknown traits (0x%x)", file,
            variant->traits & ~known_traits);
    }
    char *problems = NULL;
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        if (fb_variant_method(variant, problem)) {
            free(problems);
            return;
        }
        add_to_comma_list(&problems, "", fb_problem_describe(problem)->name);
    }
    die(EXIT_USAGE, "%s: the plug-in solves no problem; set one of %s", file, problems);
}

/* The loader knows a module by its path and inode, so a copy in memory is another module. The
 * descriptor stays open, which keeps its path from being used again. */
static char *path_of_copy(const plugin_spec *spec) {
    size_t size = 0;
    char *bytes = read_whole_file(spec->path, &size);
    int copy = bytes ? memfd_create("plug-in", MFD_CLOEXEC) : -1;
    if (copy < 0 || write(copy, bytes, size) != (ssize_t)size) {
        die(EXIT_MACHINE, "%s: can't copy the plug-in: %s", spec->file, strerror(errno));
    }
    free(bytes);
    return format_text("/proc/self/fd/%d", copy);
}

const char *configure_variant(loaded_plugin *loaded, const char *setting) {
    static text_list kept; /* the plug-in may keep the texts, so they last as long as it does */
    text_list_add(&kept, setting);
    char *value = kept.items[kept.count - 1];
    const char *key = strsep(&value, "=");
    if (loaded->configure) {
        return loaded->configure(key, value);
    }
    static fb_error error;
    return fb_variant_configure(&loaded->variant, key, value, &error) == FB_OK ? NULL
                                                                               : error.message;
}

static void configure(const plugin_spec *spec, loaded_plugin *loaded) {
    text_list settings = {0};
    if (*spec->parameters) {
        split_commas(spec->parameters, &settings);
    }
    for (size_t i = 0; i < settings.count; i++) {
        const char *refusal = configure_variant(loaded, settings.items[i]);
        if (refusal) {
            die(EXIT_USAGE, "%s: the %s refuses %s: %s", spec->file,
                spec->path ? "plug-in" : "variant", settings.items[i], refusal);
        }
    }
    text_list_free(&settings);
}

loaded_plugin load_plugin(const plugin_spec *spec, bool own_copy) {
    char *path = own_copy ? path_of_copy(spec) : copy_text(spec->path);
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    free(path);
    if (!module) {
        const char *cause = dlerror();
        die(EXIT_USAGE, "%s: can't load the plug-in: %s%s", spec->file, cause,
            strstr(cause, "san.so") || strstr(cause, "san_") ? preload_advice : "");
    }
    const fb_variant *variant = dlsym(module, "fb_plugin");
    if (!variant) {
        die(EXIT_USAGE, "%s: not a floodbench plug-in: it does not define fb_plugin", spec->file);
    }
    if (variant->interface_version != FB_INTERFACE_VERSION) {
        die(EXIT_USAGE,
            "%s: the plug-in has interface version %u, but this floodbench has version %u: "
            "recompile it against this floodbench.h, with .interface_version = "
            "FB_INTERFACE_VERSION",
            spec->file, variant->interface_version, FB_INTERFACE_VERSION);
    }
    loaded_plugin loaded = {.variant = *variant, .phases = dlsym(module, "fb_plugin_phases")};
    *(void **)&loaded.configure = dlsym(module, "fb_plugin_configure");
    if (!variant->regions) {
        *(void **)&loaded.variant.regions = dlsym(module, "fb_plugin_regions");
    }
    loaded.variant.name = spec->name ? spec->name : variant->name;
    check_variant(spec->file, &loaded.variant);
    configure(spec, &loaded);
    return loaded;
}

typedef struct built_in_entry {
    struct built_in_entry *next;
    plugin_spec spec;
    loaded_plugin loaded;
} built_in_entry;

const loaded_plugin *load_built_in(const char *text) {
    static built_in_entry *entries;
    for (const built_in_entry *entry = entries; entry; entry = entry->next) {
        if (strcmp(entry->loaded.spec, text) == 0) {
            return &entry->loaded;
        }
    }
    const size_t length = strcspn(text, ":");
    plugin_spec spec = {.file = format_text("%.*s", (int)length, text),
                        .parameters = copy_text("")};
    const fb_variant *variant = fb_variant_find(spec.file);
    if (!variant) {
        plugin_spec_free(&spec);
        return NULL;
    }
    take_settings(&spec, text + length);
    built_in_entry *added = allocate_zeroed(1, sizeof *added);
    *added = (built_in_entry){entries, spec, {.variant = *variant, .spec = copy_text(text)}};
    entries = added;
    if (spec.name) {
        check_name(spec.file, spec.name);
    }
    configure(&spec, &added->loaded);
    added->loaded.variant.name = spec.name ? spec.name : added->loaded.spec;
    return &added->loaded;
}

enum { LOADED = 100 }; /* an exit status that tells a return from an exit */

static int rehearse_loading(void *spec) {
    load_plugin(spec, false);
    return LOADED;
}

void require_safe_loading(const plugin_spec *spec) {
    child_result child =
        child_call(&(child_request){.time_limit = LOAD_SECONDS}, rehearse_loading, (void *)spec);
    child_result_free(&child);
    exit_if_interrupted();
    if (child.outcome == CHILD_TIME_LIMIT) {
        die(EXIT_USAGE, "%s: the plug-in hung while loading (stopped after %d s)", spec->file,
            LOAD_SECONDS);
    }
    if (child.outcome == CHILD_NOT_STARTED) {
        die(EXIT_MACHINE, "can't start a process to try %s: %s", spec->file, strerror(child.code));
    }
    /* A refusal is for load_plugin to put into words, when the caller tries. */
    bool refused = child.code == EXIT_USAGE && strstr(child.error_tail, spec->file);
    if (child.outcome != CHILD_EXITED || (child.code != LOADED && !refused)) {
        die(EXIT_USAGE, "%s: the plug-in crashed while loading (%s)%s", spec->file,
            child.outcome == CHILD_SIGNALED ? strsignal(child.code) : "it ended the process",
            strstr(child.error_tail, "ASan runtime") ? preload_advice : "");
    }
}
