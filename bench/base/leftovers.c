/* Temporary files and folders that are removed at the end. */
#include "bench/base/files.h"

#include "bench/base/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A forked child inherits the list, so each entry names its process. */
typedef struct leftover {
    struct leftover *next;
    const char *path;
    pid_t owner;
} leftover;

static leftover *leftovers;

/* By system calls alone, since it runs in a signal handler, where nftw's malloc could hang. */
static void remove_tree(int parent, const char *name) { // NOLINT(misc-no-recursion)
    if (unlinkat(parent, name, 0) == 0) {
        return;
    }
    const int folder = openat(parent, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) {
        return;
    }
    _Alignas(struct dirent64) char entries[2048];
    for (ssize_t size; (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t offset = 0; offset < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + offset);
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
                remove_tree(folder, entry->d_name);
            }
            offset += entry->d_reclen;
        }
    }
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

static void remove_leftovers(void) {
    for (const leftover *entry = leftovers; entry; entry = entry->next) {
        if (entry->owner == getpid()) {
            remove_tree(AT_FDCWD, entry->path);
        }
    }
}

static void remove_and_end(int number) {
    remove_leftovers();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

/* A signal that is ignored, as under nohup, or that the command handles itself, is left alone. */
static void watch_for_the_end(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
            sigaction(endings[i], &(struct sigaction){.sa_handler = remove_and_end}, NULL);
        }
    }
    atexit(remove_leftovers);
}

void remove_at_end(const char *path) {
    static bool watching;
    if (!watching) {
        watch_for_the_end();
        watching = true;
    }
    leftover *entry = allocate_zeroed(1, sizeof *entry);
    *entry = (leftover){leftovers, path, getpid()};
    __atomic_store_n(&leftovers, entry, __ATOMIC_RELEASE);
}

void forget_leftover(const char *path) {
    for (leftover **link = &leftovers; *link; link = &(*link)->next) {
        if ((*link)->path == path) {
            leftover *entry = *link;
            __atomic_store_n(link, entry->next, __ATOMIC_RELEASE);
            free(entry);
            return;
        }
    }
}
