/* Loading plug-ins and peers. A module stays loaded until the process ends, because the threads
 * that it started may outlive any call. */
#include "bench/support/roster.h"

#include "bench/support/arguments.h"
#include "bench/support/diagnostics.h"
#include "bench/support/programs.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_NAME_LENGTH = 64, LOAD_SECONDS = 10 };

static const char *const peer_modules[] = {"opencv.so"};

/* dlopen would search the library path for a name without a slash. */
static char *absolute_path(const char *path) {
    char *absolute = realpath(path, NULL);
    if (!absolute) {
        die(EXIT_USAGE, "%s: can't load the plug-in: %s", path, strerror(errno));
    }
    return absolute;
}

/* A name must fit in a --variant list and on a line of a table; all else in it is the user's. */
static void check_name(const char *path, const char *name) {
    if (!name || !*name) {
        die(EXIT_USAGE, "%s: the plug-in has no name", path);
    }
    if (strlen(name) > MOST_NAME_LENGTH) {
        die(EXIT_USAGE, "%s: the plug-in's name is longer than %d bytes", path, MOST_NAME_LENGTH);
    }
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f' || *at == ',') {
            die(EXIT_USAGE, "%s: the plug-in's name holds a comma or a control character", path);
        }
    }
}

static void check_variant(const char *path, const fb_variant *variant) {
    if (variant->interface_version != FB_INTERFACE_VERSION) {
        die(EXIT_USAGE,
            "%s: the plug-in has interface version %u, but this floodbench has version %u; set "
            ".interface_version = FB_INTERFACE_VERSION and rebuild it against this floodbench.h",
            path, variant->interface_version, FB_INTERFACE_VERSION);
    }
    check_name(path, variant->name);
    uint32_t unknown = variant->traits & ~(FB_USES_THREADS | FB_USES_SIMD | FB_ANY_LABEL_ORDER);
    if (unknown) {
        die(EXIT_USAGE, "%s: the plug-in has unknown traits (0x%x)", path, unknown);
    }
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        if (fb_variant_method(variant, (fb_problem)problem)) {
            return;
        }
    }
    die(EXIT_USAGE, "%s: the plug-in solves no problem; set ward, walls, swans or label", path);
}

const fb_variant *load_plugin(const char *path) {
    char *absolute = absolute_path(path);
    void *module = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
    free(absolute);
    if (!module) {
        die(EXIT_USAGE, "%s: can't load the plug-in: %s", path, dlerror());
    }
    const fb_variant *variant = dlsym(module, "fb_plugin");
    if (!variant) {
        die(EXIT_USAGE, "%s: not a floodbench plug-in: it does not define fb_plugin", path);
    }
    check_variant(path, variant);
    return variant;
}

/* Runs the module's constructors and follows its pointers, then writes a byte to `report`. Faults
 * that leave the process alive are for load_plugin to name. */
static _Noreturn void rehearse_loading(const char *absolute, int report) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int nowhere = open("/dev/null", O_RDWR);
    for (int stream = 0; nowhere >= 0 && stream <= STDERR_FILENO; stream++) {
        dup2(nowhere, stream);
    }
    void *module = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
    const fb_variant *variant = module ? dlsym(module, "fb_plugin") : NULL;
    char first = 0;
    if (variant && variant->interface_version == FB_INTERFACE_VERSION && variant->name) {
        first = variant->name[0];
    }
    _exit(write(report, &first, 1) == 1 ? EXIT_FINE : EXIT_MACHINE);
}

/* A constructor that crashes, exits or hangs would take the command with it, so a child tries. */
static void require_safe_loading(const char *path, const char *absolute) {
    int ends[2];
    fflush(NULL);
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0) {
        die(EXIT_MACHINE, "can't start a process to try %s: %s", path, strerror(errno));
    }
    if (child == 0) {
        rehearse_loading(absolute, ends[1]);
    }
    close(ends[1]);
    struct pollfd report = {.fd = ends[0], .events = POLLIN};
    int ready = 0, status = 0;
    do {
        ready = poll(&report, 1, LOAD_SECONDS * 1000);
    } while (ready < 0 && errno == EINTR);
    close(ends[0]);
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    if (ready == 0) {
        die(EXIT_USAGE, "%s: the plug-in hung while loading (stopped after %d s)", path,
            LOAD_SECONDS);
    }
    if (!(report.revents & POLLIN)) {
        die(EXIT_USAGE, "%s: the plug-in crashed while loading (%s)", path,
            WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it ended the process");
    }
}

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
        die(EXIT_USAGE, "%s: the name '%s' is taken by %s", entry.module, entry.variant->name,
            twin->module ? twin->module : "a built-in variant");
    }
    variants->entries = reallocate(variants->entries, variants->count + 1, sizeof entry);
    variants->entries[variants->count++] = entry;
}

/* A peer's libraries may have been removed since the build; the other variants still work then. */
static void add_peer(roster *variants, const char *module) {
    char *path = find_helper(module);
    if (path && dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
        add_entry(variants, (roster_entry){load_plugin(path), absolute_path(path), true});
    } else if (path) {
        warning("leaving out the peer %s: %s", module, dlerror());
    }
    free(path);
}

static bool holds_module(const roster *variants, const char *module) {
    for (size_t i = 0; i < variants->count; i++) {
        if (variants->entries[i].module && strcmp(variants->entries[i].module, module) == 0) {
            return true;
        }
    }
    return false;
}

static void add_plugin(roster *variants, const char *path) {
    char *absolute = absolute_path(path);
    if (holds_module(variants, absolute)) {
        free(absolute);
        return;
    }
    require_safe_loading(path, absolute);
    add_entry(variants, (roster_entry){load_plugin(path), absolute, false});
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

void roster_free(roster *variants) {
    for (size_t i = 0; i < variants->count; i++) {
        free(variants->entries[i].module);
    }
    free(variants->entries);
    *variants = (roster){0};
}
