/* Listing the files of a data set or a test set. */
#include "bench/base/diagnostics.h"
#include "bench/base/input_file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

/* A broken link counts as a file, so that it is named when it can't be read. A pipe or a device
 * does not, since reading it may never end. */
static void sort_entry(const char *path, text_list *folders, text_list *files) {
    struct stat facts;
    if (lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        text_list_add(folders, path);
    } else if (stat(path, &facts) != 0 || S_ISREG(facts.st_mode)) {
        text_list_add(files, path);
    }
}

static int by_bytes(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

text_list list_folder(const char *path) {
    text_list folders = {0}, files = {0};
    text_list_add(&folders, path);
    for (size_t i = 0; i < folders.count; i++) {
        const char *name = folders.items[i];
        DIR *folder = opendir(name);
        if (!folder) {
            die(EXIT_USAGE, "%s: cannot read: %s", name, strerror(errno));
        }
        const char *slash = name[strlen(name) - 1] == '/' ? "" : "/";
        for (const struct dirent *entry; (entry = readdir(folder));) {
            if (entry->d_name[0] != '.') {
                char *inner = format_text("%s%s%s", name, slash, entry->d_name);
                sort_entry(inner, &folders, &files);
                free(inner);
            }
        }
        closedir(folder);
    }
    text_list_free(&folders);
    if (files.count > 0) {
        qsort(files.items, files.count, sizeof *files.items, by_bytes);
    }
    return files;
}
