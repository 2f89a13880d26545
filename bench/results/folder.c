/* The lock on a results folder, the list of floodbench's own files there, and their replacement. */
#include "bench/results/folder.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/user_text.h"
#include "bench/results/fields.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define LIST_NAME "files.txt"
#define LIST_HEADING "# floodbench wrote these files, and a new run displaces them."

enum { KERNELS, PROCESSES, SUMMARY_CSV, PROCESSES_CSV, SWEEPS_CSV, SAMPLES, RUN, FILE_COUNT };
static char *file_names[FILE_COUNT] = {"kernels.json",  "processes.json", "summary.csv",
                                       "processes.csv", "sweeps.csv",     "samples.json",
                                       "run.json"};
static const text_list run_files = {file_names, FILE_COUNT};

static char *path_in(const char *folder, const char *name) {
    return g_build_filename(folder, name, NULL);
}

/* Of the name itself, not of what a link leads to; 0 if there is none. */
static mode_t mode_of(const char *folder, const char *name) {
    g_autofree char *path = path_in(folder, name);
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_mode : 0;
}

bool folder_has_results(const char *folder) {
    return mode_of(folder, file_names[RUN]) != 0;
}

/* ---- The lock ---- */

static bool is_open_as(int descriptor, const char *path) {
    struct stat opened, named;
    return descriptor >= 0 && fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* The lock is on a file, since a network file system keeps a lock on a folder to one machine. Its
 * holder removes the file as it ends, so the next must see that what it locked is still there. */
void folder_lock(const char *folder) {
    static int held = -1;
    make_folders(folder);
    g_autofree char *path = path_in(folder, ".floodbench-lock");
    if (is_open_as(held, path)) {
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
    remove_at_end(g_steal_pointer(&path));
}

/* ---- The list ---- */

static _Noreturn void refuse(const char *folder, const char *name) {
    die(EXIT_USAGE,
        "%s/%s is in the way, and floodbench did not write it as it stands; move it or choose "
        "another folder",
        folder, name);
}

/* A list may have been edited: an entry counts only if it stays inside the folder. */
static bool stays_inside(const char *folder, const char *name) {
    bool inside = *name && *name != '/' && *name != '.' && !strstr(name, "/.");
    for (const char *slash = strchr(name, '/'); inside && slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *parent = g_strndup(name, (size_t)(slash - name));
        inside = !mode_of(folder, parent) || S_ISDIR(mode_of(folder, parent));
    }
    return inside;
}

/* The listed names, but for those that the user has taken over. Where the list itself has no mark,
 * as in a copy or a folder of version 1, no file has one, and the list is taken at its word. */
static text_list own_files(const char *folder) {
    text_list own = {0};
    if (!mode_of(folder, LIST_NAME)) {
        return own;
    }
    g_autofree char *list = path_in(folder, LIST_NAME), *text = read_whole_file(list, NULL);
    if (!text) {
        die(EXIT_MACHINE, "cannot read %s: %s", list, strerror(errno));
    }
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    if (g_strcmp0(lines[0], LIST_HEADING) != 0) {
        refuse(folder, LIST_NAME);
    }
    bool has_marks = origin_of_file(list) == FILE_OURS;
    for (char **name = lines + 1; *name; name++) {
        g_autofree char *path = path_in(folder, *name);
        mode_t mode = mode_of(folder, *name);
        if (!stays_inside(folder, *name) || (mode && !S_ISREG(mode))) {
            continue;
        }
        if (!has_marks) {
            adopt_output(path);
        }
        file_origin origin = origin_of_file(path);
        if (origin != FILE_EDITED && (origin != FILE_UNMARKED || !has_marks)) {
            text_list_add(&own, *name);
        }
    }
    return own;
}

static atomic_file open_in(const char *folder, const char *name) {
    g_autofree char *path = path_in(folder, name);
    return output_open(path);
}

/* The guard is not asked: the heading has shown whose the old list is. */
static atomic_file stage_list(const char *folder, const text_list *list) {
    atomic_file file = open_in(folder, LIST_NAME);
    fputs(LIST_HEADING "\n", file.stream);
    for (size_t i = 0; i < list->count; i++) {
        fprintf(file.stream, "%s\n", list->items[i]);
    }
    atomic_flush(&file);
    adopt_output(file.temporary);
    return file;
}

static void require_free(const char *folder, const text_list *own, const text_list *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (!holds_text(own, names->items[i]) && mode_of(folder, names->items[i])) {
            refuse(folder, names->items[i]);
        }
    }
}

static void claim(const char *folder, const text_list *names) {
    text_list own = own_files(folder);
    require_free(folder, &own, names);
    for (size_t i = 0; i < names->count; i++) {
        if (!holds_text(&own, names->items[i])) {
            text_list_add(&own, names->items[i]);
        }
    }
    atomic_file list = stage_list(folder, &own);
    atomic_commit(&list);
    text_list_free(&own);
}

void folder_claim(const char *folder, const text_list *names) {
    folder_lock(folder);
    claim(folder, names);
}

/* ---- A new run ---- */

static void require_room(const char *folder) {
    g_autofree char *previous = path_in(folder, ".previous");
    if (mode_of(folder, ".previous") && !S_ISDIR(mode_of(folder, ".previous"))) {
        refuse(folder, ".previous");
    }
    text_list own = own_files(folder), kept = own_files(previous);
    require_free(folder, &own, &run_files);
    require_free(previous, &kept, &own);
    text_list_free(&kept);
    text_list_free(&own);
}

void results_prepare(const char *folder) {
    folder_lock(folder);
    require_room(folder);
    text_list own = own_files(folder);
    for (size_t i = 0; i < own.count; i++) { /* none of them may be an input */
        g_autofree char *path = path_in(folder, own.items[i]);
        claim_repeatable_output(path, "");
    }
    text_list_free(&own);
    /* Only a real write shows a full disk. */
    g_autofree char *probe = path_in(folder, ".floodbench-partial-XXXXXX");
    int descriptor = mkstemp(probe);
    if (descriptor < 0 || unlink(probe) != 0 || write(descriptor, "\n", 1) != 1) {
        die(EXIT_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
    }
    close(descriptor);
}

/* A subfolder goes with its last file. */
static void remove_file(const char *folder, const char *name) {
    g_autofree char *path = path_in(folder, name), *parent = g_path_get_dirname(path);
    if (unlink(path) != 0 && errno != ENOENT) {
        die(EXIT_MACHINE, "cannot remove %s: %s", path, strerror(errno));
    }
    if (strchr(name, '/')) {
        rmdir(parent);
    }
}

static void remove_own_files(const char *folder) {
    text_list own = own_files(folder);
    if (holds_text(&own, file_names[RUN])) {
        remove_file(folder, file_names[RUN]);
    }
    for (size_t i = 0; i < own.count; i++) {
        remove_file(folder, own.items[i]);
    }
    text_list_free(&own);
}

static void copy_file(const char *folder, const char *name, const char *destination) {
    g_autofree char *from = path_in(folder, name), *to = path_in(destination, name);
    g_autofree char *parent = g_path_get_dirname(to);
    size_t size = 0;
    g_autofree char *contents = read_whole_file(from, &size);
    if (!contents && errno != ENOENT) {
        die(EXIT_MACHINE, "cannot read %s: %s", from, strerror(errno));
    }
    if (contents) {
        make_folders(parent);
        atomic_file copy = output_open(to);
        fwrite(contents, 1, size, copy.stream);
        output_commit(&copy);
    }
}

/* Copies rather than moves, so that at every moment one of the two folders holds the whole run. */
static void keep_previous(const char *folder) {
    text_list own = own_files(folder);
    g_autofree char *previous = path_in(folder, ".previous");
    make_folders(previous);
    remove_own_files(previous);
    claim(previous, &own);
    for (size_t i = 0; i < own.count; i++) {
        if (strcmp(own.items[i], file_names[RUN]) != 0) {
            copy_file(folder, own.items[i], previous);
        }
    }
    copy_file(folder, file_names[RUN], previous);
    text_list_free(&own);
}

void results_save(const char *folder, const results *all, const raw_records *raw) {
    make_folders(folder);
    require_room(folder);
    atomic_file staged[FILE_COUNT];
    for (size_t i = 0; i < FILE_COUNT; i++) {
        staged[i] = open_in(folder, file_names[i]);
    }
    write_raw_json(staged[KERNELS].stream, raw, TIMING_KERNEL);
    write_raw_json(staged[PROCESSES].stream, raw, TIMING_PROCESS);
    write_csv_table(staged[SUMMARY_CSV].stream, all, CSV_SUMMARY);
    write_csv_table(staged[PROCESSES_CSV].stream, all, CSV_PROCESSES);
    write_csv_table(staged[SWEEPS_CSV].stream, all, CSV_SWEEPS);
    write_samples_json(staged[SAMPLES].stream, all);
    write_run_json(staged[RUN].stream, all);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        atomic_flush(&staged[i]);
    }
    atomic_file list = stage_list(folder, &run_files);
    if (folder_has_results(folder)) {
        keep_previous(folder);
    }

    sigset_t every, before;
    sigfillset(&every);
    sigprocmask(SIG_BLOCK, &every, &before);
    remove_own_files(folder);
    atomic_commit(&list);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        output_commit(&staged[i]);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void results_deliver(const char *folder, const results *all, const raw_records *raw,
                     const char *fault) {
    g_autofree char *target =
        g_build_filename(folder, folder_has_results(folder) ? fault : NULL, NULL);
    for (size_t i = 0; i < all->other_machine_count; i++) {
        g_autofree char *inner = g_strdup_printf("%s/" OTHER_MACHINE_FOLDER, target, i + 2);
        results_save(inner, &all->other_machines[i], &raw[i + 1]);
    }
    results_save(target, all, raw);
    if (fault) {
        warning("%s; what was measured is in %s", fault, target);
    } else {
        warning("results are in %s", target);
    }
}
