/* Finds descendants by their parent links. /proc/PID/task/TID/children would be quicker, but many
 * kernels are built without it. */
#include "bench/base/process/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PROC_TEXT_SIZE = 1024 };

typedef struct process_link {
    pid_t process, parent;
} process_link;

typedef struct process_list {
    process_link *links;
    size_t count;
} process_list;

/* What follows the last `marker` in a /proc file, or NULL. */
static const char *read_after(pid_t process, const char *file, const char *marker, char *text) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)process, file);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    ssize_t size = read(descriptor, text, PROC_TEXT_SIZE - 1);
    close(descriptor);
    text[size > 0 ? size : 0] = '\0';
    const char *last = NULL;
    for (const char *found = text; (found = strstr(found, marker)); found++) {
        last = found + strlen(marker);
    }
    return last;
}

static pid_t parent_of(pid_t process) {
    char text[PROC_TEXT_SIZE];
    const char *state = read_after(process, "stat", ") ", text); /* the name may hold ") " too */
    return state && *state ? (pid_t)strtol(state + 1, NULL, 10) : 0;
}

typedef struct number_pair {
    uint64_t first, second;
} number_pair;

static number_pair leading_numbers(pid_t process, const char *file) {
    char text[PROC_TEXT_SIZE], *rest = text;
    number_pair numbers = {0};
    if (read_after(process, file, " ", text)) {
        numbers.first = strtoull(text, &rest, 10);
        numbers.second = strtoull(rest, NULL, 10);
    }
    return numbers;
}

uint64_t resident_bytes(pid_t process) {
    return leading_numbers(process, "statm").second * (uint64_t)sysconf(_SC_PAGESIZE);
}

void find_busiest_thread(pid_t process, thread_times *busiest) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", (int)process);
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        number_pair times = thread > 0 ? leading_numbers(thread, "schedstat") : (number_pair){0};
        if (times.first > 0 && (double)times.first * 1e-9 >= busiest->running) {
            *busiest = (thread_times){(double)times.first * 1e-9, (double)times.second * 1e-9};
        }
    }
    if (folder) {
        closedir(folder);
    }
}

/* The kernel walks the page tables for this figure, so it is read only to confirm an excess. */
static uint64_t proportional_bytes(pid_t process) {
    char text[PROC_TEXT_SIZE];
    const char *kibibytes = read_after(process, "smaps_rollup", "\nPss:", text);
    return kibibytes ? strtoull(kibibytes, NULL, 10) * 1024 : 0;
}

static process_list all_processes(void) {
    process_list list = {0};
    size_t capacity = 0;
    DIR *folder = opendir("/proc");
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process <= 0) {
            continue;
        }
        if (list.count == capacity) {
            capacity = 2 * capacity + 256;
            process_link *grown = realloc(list.links, capacity * sizeof *grown);
            if (!grown) {
                break;
            }
            list.links = grown;
        }
        list.links[list.count++] = (process_link){process, parent_of(process)};
    }
    if (folder) {
        closedir(folder);
    }
    return list;
}

/* A breadth-first search that gathers what it finds at the front of the list. */
static process_list descendants(void) {
    process_list list = all_processes();
    size_t found = 0;
    pid_t parent = getpid();
    for (size_t next = 0;; next++) {
        for (size_t i = found; i < list.count; i++) {
            if (list.links[i].parent == parent) {
                process_link link = list.links[i];
                list.links[i] = list.links[found];
                list.links[found++] = link;
            }
        }
        if (next == found) {
            list.count = found;
            return list;
        }
        parent = list.links[next].process;
    }
}

static uint64_t total(const process_list *list, uint64_t (*measure)(pid_t)) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < list->count; i++) {
        bytes += measure(list->links[i].process);
    }
    return bytes;
}

uint64_t descendants_resident_bytes(uint64_t limit) {
    process_list list = descendants();
    uint64_t bytes = total(&list, resident_bytes);
    if (bytes > limit && list.count > 1) {
        bytes = total(&list, proportional_bytes);
    }
    free(list.links);
    return bytes;
}

bool kill_descendants(void) {
    process_list list = descendants();
    bool any = false;
    for (size_t i = 0; i < list.count; i++) {
        any |= kill(list.links[i].process, SIGKILL) == 0;
    }
    free(list.links);
    return any;
}
