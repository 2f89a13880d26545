/* Gathering the built-in variants, the peers and the plug-ins under names of their own. It calls no
 * GLib, because floodbench-solve links it, and that program's start is timed. */
#include "bench/subjects/contender.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/programs.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const char *const peer_modules[] = {"opencv.so"};

typedef struct module_entry {
    struct module_entry *next;
    plugin_module module;
} module_entry;

static module_entry *loaded_modules;

void contender_list_add(contender_list *list, contender added) {
    list->items = reallocate(list->items, list->count + 1, sizeof added);
    list->items[list->count++] = added;
}

void contender_list_free(contender_list *list) {
    free(list->items);
    *list = (contender_list){0};
}

const char *variant_argument(const contender *who) {
    return who->spec ? who->spec : who->variant->name;
}

static bool answers_to(const contender *who, const char *name) {
    return strcmp(who->name, name) == 0 || (who->spec && strcmp(who->spec, name) == 0) ||
           (who->variant && strcmp(who->variant->name, name) == 0);
}

bool is_named(const contender *who, const text_list *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (answers_to(who, names->items[i])) {
            return true;
        }
    }
    return false;
}

const char *setting_refusal(const contender *who, const char *setting) {
    if (!who->variant) {
        return "it takes no parameters";
    }
    loaded_plugin copy =
        who->module ? who->module->loaded : (loaded_plugin){.variant = *who->variant};
    return configure_variant(&copy, setting);
}

const contender *contender_named(const contender_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (answers_to(&list->items[i], name)) {
            return &list->items[i];
        }
    }
    return NULL;
}

const contender *require_contender(const contender_list *list, const char *name) {
    const contender *found = contender_named(list, name);
    if (found) {
        return found;
    }
    char *known = NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (contender_named(list, list->items[i].name) == &list->items[i]) {
            add_to_comma_list(&known, "", list->items[i].name);
        }
    }
    die(EXIT_USAGE, "unknown variant '%s'; the variants are %s%s", name, known ? known : "none",
        strcmp(name, "opencv") == 0 ? " (opencv is built when libopencv-imgproc-dev is installed)"
                                    : "");
}

/* Loads it once for each set of parameters. Another set gets its own copy of the variables. */
static const plugin_module *load_module(const char *text, contender_role role) {
    plugin_module module = {.spec = parse_plugin_spec(text)};
    module.argument = plugin_spec_text(&module.spec);
    bool same_file = false;
    for (const module_entry *entry = loaded_modules; entry; entry = entry->next) {
        same_file |= strcmp(entry->module.spec.path, module.spec.path) == 0;
        if (strcmp(entry->module.argument, module.argument) == 0) {
            plugin_spec_free(&module.spec);
            free(module.argument);
            return &entry->module;
        }
    }
    if (role == ROLE_PLUGIN) {
        protect_input(module.spec.path);
        require_safe_loading(&module.spec);
    }
    module.loaded = load_plugin(&module.spec, same_file);
    module_entry *added = allocate_zeroed(1, sizeof *added);
    *added = (module_entry){loaded_modules, module};
    loaded_modules = added;
    return &added->module;
}

/* A file that is named twice with the same settings joins once. */
static void add_module(contender_list *list, const char *text, contender_role role) {
    const plugin_module *module = load_module(text, role);
    const fb_variant *variant = &module->loaded.variant;
    const contender *twin = contender_named(list, variant->name);
    if (twin && twin->module != module) {
        die(EXIT_USAGE, "%s: the name '%s' is taken by %s; choose another with %s:name=NAME",
            module->spec.file, variant->name,
            twin->module ? twin->module->spec.file : "a built-in variant", module->spec.file);
    }
    if (!twin) {
        contender_list_add(list, (contender){.role = role,
                                             .name = variant->name,
                                             .threads = 1,
                                             .variant = variant,
                                             .module = module});
    }
}

/* A peer's libraries may have been removed since the build; the other variants still work then. */
static void add_peer(contender_list *list, const char *file) {
    char *path = find_helper(file);
    if (path && dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
        add_module(list, path, ROLE_PEER);
    } else if (path) {
        warning("leaving out the peer %s: %s", file, dlerror());
    }
    free(path);
}

contender_list load_variants(const text_list *plugins, bool with_peers) {
    contender_list list = {0};
    for (size_t i = 0; i < fb_variant_count(); i++) {
        const fb_variant *variant = fb_variant_at(i);
        contender_list_add(&list,
                           (contender){.name = variant->name, .threads = 1, .variant = variant});
    }
    for (size_t i = 0; with_peers && i < COUNT_OF(peer_modules); i++) {
        add_peer(&list, peer_modules[i]);
    }
    for (size_t i = 0; i < plugins->count; i++) {
        add_module(&list, plugins->items[i], ROLE_PLUGIN);
    }
    return list;
}

/* Does nothing unless the text is a built-in variant's name with settings. */
static void add_configured(contender_list *list, const char *text) {
    const loaded_plugin *loaded =
        strchr(text, ':') && !contender_named(list, text) ? load_built_in(text) : NULL;
    if (!loaded) {
        return;
    }
    const fb_variant *variant = &loaded->variant;
    if (contender_named(list, variant->name)) {
        die(EXIT_USAGE, "%s: the name '%s' is taken; choose another", text, variant->name);
    }
    contender_list_add(
        list,
        (contender){.name = variant->name, .threads = 1, .variant = variant, .spec = loaded->spec});
}

static contender_list gather(const text_list *plugins, const text_list *names, bool with_peers) {
    contender_list list = load_variants(plugins, with_peers);
    for (size_t i = 0; i < names->count; i++) {
        add_configured(&list, names->items[i]);
    }
    return list;
}

contender_list load_named_variants(const text_list *plugins, const text_list *names,
                                   bool with_peers) {
    contender_list list = gather(plugins, names, with_peers);
    for (size_t i = 0; i < names->count; i++) {
        require_contender(&list, names->items[i]);
    }
    return list;
}

static bool lacks_a_name(const contender_list *list, const text_list *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (!contender_named(list, names->items[i])) {
            return true;
        }
    }
    return false;
}

contender_list load_variants_for(const text_list *plugins, const text_list *names) {
    contender_list list = gather(plugins, names, false);
    if (lacks_a_name(&list, names)) {
        contender_list_free(&list);
        list = load_named_variants(plugins, names, true);
    }
    return list;
}
