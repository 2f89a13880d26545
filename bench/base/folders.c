/* Listing and making folders. */
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* A broken link counts as a file, so that it is named when it can't be read. A pipe or a device
 * does not, since reading it may never end. Linked folders wait until the real ones are done. */
static void read_folder(const char *path, GQueue *folders, text_list *files) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        die(EXIT_USAGE, "%s: cannot read: %s", path, strerror(errno));
    }
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        struct stat facts;
        if (*name == '.') {
            continue;
        }
        if (stat(inner, &facts) != 0 || S_ISREG(facts.st_mode)) {
            text_list_add(files, inner);
        } else if (S_ISDIR(facts.st_mode)) {
            const bool linked = g_file_test(inner, G_FILE_TEST_IS_SYMLINK);
            (linked ? g_queue_push_tail : g_queue_push_head)(folders, g_strdup(inner));
        }
    }
}

static int by_bytes(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* A link to a folder above would bring in everything beside this one. */
static bool is_above(const char *folder, const char *top) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(folder, top, length) == 0 && top[length] == '/' && top[length + 1];
}

text_list list_folder(const char *path) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_autofree char *top = realpath(path, NULL);
    GQueue folders = G_QUEUE_INIT;
    text_list files = {0};
    for (char *folder = g_strdup(path); folder; folder = g_queue_pop_head(&folders)) {
        char *real = realpath(folder, NULL);
        if (!real || !top) {
            die(EXIT_USAGE, "%s: cannot read: %s", folder, strerror(errno));
        }
        if (g_hash_table_add(seen, real) && !is_above(real, top)) {
            read_folder(folder, &folders, &files);
        }
        g_free(folder);
    }
    if (files.count > 0) {
        qsort(files.items, files.count, sizeof *files.items, by_bytes);
    }
    return files;
}

void make_folders(const char *path) {
    if (g_mkdir_with_parents(path, 0777) != 0) {
        die(EXIT_MACHINE, "cannot make the folder %s: %s", path, strerror(errno));
    }
}

const char *scratch_folder(void) {
    static char *folder;
    if (!folder) {
        g_autofree char *parent = realpath(g_get_tmp_dir(), NULL);
        if (parent) {
            folder = g_build_filename(parent, "floodbench-XXXXXX", NULL);
            remove_at_end(folder);
        }
        if (!folder || !mkdtemp(folder)) {
            die(EXIT_MACHINE, "cannot make a folder in %s: %s", g_get_tmp_dir(), strerror(errno));
        }
    }
    return folder;
}
