/* The list of floodbench's own files in a results folder, and their replacement. */
#include "bench/results/folder.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/input_file.h"
#include "bench/base/leftovers.h"
#include "bench/base/user_text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIST_NAME "files.txt"
#define LIST_HEADING "# floodbench wrote these files, and a new run displaces them.\n"
#define LOCK_NAME ".floodbench-lock"
#define PREVIOUS ".previous"

static bool is_there(const char *folder, const char *name) {
    char *path = format_text("%s/%s", folder, name);
    struct stat status;
    bool there = lstat(path, &status) == 0;
    free(path);
    return there;
}

static _Noreturn void refuse(const char *folder, const char *name) {
    die(EXIT_USAGE,
        "%s/%s is in the way, and floodbench did not write it; move it or choose "
        "another folder",
        folder, name);
}

/* A list may have been edited: an entry counts only if it stays inside the folder. */
static bool stays_inside(const char *folder, const char *name) {
    bool inside = *name && *name != '/' && *name != '.' && !strstr(name, "/.");
    for (const char *slash = strchr(name, '/'); inside && slash; slash = strchr(slash + 1, '/')) {
        char *parent = format_text("%s/%.*s", folder, (int)(slash - name), name);
        struct stat status;
        inside = lstat(parent, &status) != 0 || S_ISDIR(status.st_mode);
        free(parent);
    }
    return inside;
}

static text_list read_list(const char *folder) {
    text_list list = {0};
    if (!is_there(folder, LIST_NAME)) {
        return list;
    }
    char *path = format_text("%s/" LIST_NAME, folder);
    char *text = read_whole_file(path, NULL);
    if (!text) {
        die(EXIT_MACHINE, "cannot read %s: %s", path, strerror(errno));
    }
    if (strncmp(text, LIST_HEADING, strlen(LIST_HEADING) - 1) != 0) {
        refuse(folder, LIST_NAME);
    }
    for (char *rest = text + strlen(LIST_HEADING) - 1; rest;) {
        const char *name = strsep(&rest, "\r\n");
        if (stays_inside(folder, name)) {
            text_list_add(&list, name);
        }
    }
    free(text);
    free(path);
    return list;
}

static atomic_file open_in(const char *folder, const char *name) {
    char *path = format_text("%s/%s", folder, name);
    atomic_file file = atomic_open(path);
    free(path);
    return file;
}

/* Leaves the contents safely on disk under the temporary name. */
static void flush_to_disk(const atomic_file *file) {
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (fsync(fileno(file->stream)) != 0 && errno != EINVAL)) {
        die(EXIT_MACHINE, "cannot write %s: %s", file->path, strerror(errno));
    }
}

static atomic_file stage_list(const char *folder, const text_list *list) {
    atomic_file file = open_in(folder, LIST_NAME);
    fputs(LIST_HEADING, file.stream);
    for (size_t i = 0; i < list->count; i++) {
        fprintf(file.stream, "%s\n", list->items[i]);
    }
    flush_to_disk(&file);
    return file;
}

static void require_free(const char *folder, const text_list *own, const char *name) {
    if (!holds_text(own, name) && is_there(folder, name)) {
        refuse(folder, name);
    }
}

static void claim(const char *folder, const text_list *names) {
    text_list own = read_list(folder);
    size_t known = own.count;
    for (size_t i = 0; i < names->count; i++) {
        require_free(folder, &own, names->items[i]);
        if (!holds_text(&own, names->items[i])) {
            text_list_add(&own, names->items[i]);
        }
    }
    if (own.count > known) {
        atomic_file list = stage_list(folder, &own);
        atomic_commit(&list);
    }
    text_list_free(&own);
}

static bool is_open_as(int descriptor, const char *path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* The lock is on a file, since a network file system keeps a lock on a folder to one machine. Its
 * holder removes the file as it ends, so the next must see that what it locked still has the name.
 */
void folder_lock(const char *folder) {
    static int held = -1;
    make_folders(folder);
    char *path = format_text("%s/" LOCK_NAME, folder);
    if (is_open_as(held, path)) {
        free(path);
        return;
    }
    while (!is_open_as(held, path)) {
        held = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (held < 0) {
            die(EXIT_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
        }
        if (flock(held, LOCK_EX | LOCK_NB) == 0) {
            continue;
        }
        if (errno == EWOULDBLOCK) {
            die(EXIT_USAGE, "another floodbench is writing to %s; wait, or choose another folder",
                folder);
        }
        warning("cannot lock %s (%s), so start no other run in it", folder, strerror(errno));
    }
    remove_at_end(path);
}

void folder_claim(const char *folder, const text_list *names) {
    folder_lock(folder);
    claim(folder, names);
}

bool folder_has_results(const char *folder) {
    return is_there(folder, "run.json");
}

void folder_prepare(const char *folder, const char *const *names, size_t count) {
    make_folders(folder);
    text_list own = read_list(folder);
    for (size_t i = 0; i < count; i++) {
        require_free(folder, &own, names[i]);
    }
    char *previous = format_text("%s/" PREVIOUS, folder);
    if (is_there(folder, PREVIOUS) && !is_folder(previous)) {
        refuse(folder, PREVIOUS);
    }
    text_list kept = read_list(previous);
    for (size_t i = 0; i < own.count; i++) {
        require_free(previous, &kept, own.items[i]);
    }
    text_list_free(&kept);
    free(previous);
    text_list_free(&own);
    /* Only a real write shows a full or read-only disk. */
    char *probe = format_text("%s/.floodbench-partial-XXXXXX", folder);
    int descriptor = mkstemp(probe);
    if (descriptor < 0 || unlink(probe) != 0 || write(descriptor, "\n", 1) != 1) {
        die(EXIT_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
    }
    close(descriptor);
    free(probe);
}

static bool is_file(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* A subfolder goes with its last file. */
static void remove_file(const char *folder, const char *name) {
    char *path = format_text("%s/%s", folder, name);
    if (is_file(path) && unlink(path) != 0) {
        die(EXIT_MACHINE, "cannot remove %s: %s", path, strerror(errno));
    }
    char *slash = strrchr(path + strlen(folder) + 1, '/');
    if (slash) {
        *slash = '\0';
        rmdir(path);
    }
    free(path);
}

static void remove_own_files(const char *folder) {
    text_list own = read_list(folder);
    if (holds_text(&own, "run.json")) {
        remove_file(folder, "run.json");
    }
    for (size_t i = 0; i < own.count; i++) {
        remove_file(folder, own.items[i]);
    }
    text_list_free(&own);
}

static void copy_file(const char *folder, const char *name, const char *destination) {
    char *path = format_text("%s/%s", folder, name);
    char *parent = format_text("%s/%.*s", destination, (int)(base_name(name) - name), name);
    size_t size = 0;
    char *contents = is_file(path) ? read_whole_file(path, &size) : NULL;
    if (contents) {
        make_folders(parent);
        atomic_file copy = open_in(destination, name);
        fwrite(contents, 1, size, copy.stream);
        atomic_commit(&copy);
    }
    free(contents);
    free(parent);
    free(path);
}

/* Copies rather than moves, so that at every moment one of the two folders holds the whole run. */
static void keep_previous(const char *folder) {
    text_list own = read_list(folder);
    char *previous = format_text("%s/" PREVIOUS, folder);
    make_folders(previous);
    remove_own_files(previous);
    claim(previous, &own);
    for (size_t i = 0; i < own.count; i++) {
        if (strcmp(own.items[i], "run.json") != 0) {
            copy_file(folder, own.items[i], previous);
        }
    }
    copy_file(folder, "run.json", previous);
    text_list_free(&own);
    free(previous);
}

void folder_replace(const char *folder, const char *const *names, size_t count,
                    folder_writer write_files, const void *context) {
    folder_prepare(folder, names, count);
    text_list listed = {0};
    atomic_file *staged = allocate_zeroed(count, sizeof *staged);
    FILE **streams = allocate_zeroed(count, sizeof(FILE *));
    for (size_t i = 0; i < count; i++) {
        text_list_add(&listed, names[i]);
        staged[i] = open_in(folder, names[i]);
        streams[i] = staged[i].stream;
    }
    write_files(streams, context);
    free(streams);
    for (size_t i = 0; i < count; i++) {
        flush_to_disk(&staged[i]);
    }
    atomic_file list = stage_list(folder, &listed);
    if (folder_has_results(folder)) {
        keep_previous(folder);
    }

    sigset_t every, before;
    sigfillset(&every);
    sigprocmask(SIG_BLOCK, &every, &before);
    remove_own_files(folder);
    atomic_commit(&list);
    for (size_t i = 0; i < count; i++) {
        atomic_commit(&staged[i]);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(staged);
    text_list_free(&listed);
}
