/* A container's CPU limit, which neither the affinity mask nor OpenMP shows. Threads beyond it are
 * throttled: the whole process is stopped for the rest of each period, usually 100 ms. Its limit on
 * processes is read the same way. */
#include "core/host.h"

#include <floodbench/cores.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number that is word `index` of the file, or 0. No quota is "max" or "-1". */
static double read_number(const char *folder, const char *name, int index) {
    char path[PATH_MAX], text[64] = "";
    FILE *file = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path
                     ? fopen(path, "re")
                     : NULL;
    if (!file) {
        return 0;
    }
    char *word = fgets(text, sizeof text, file);
    fclose(file);
    word = word && index > 0 ? strchr(word, ' ') : word;
    return word ? (double)strtoll(word, NULL, 10) : 0;
}

/* What one group allows, or UINT32_MAX. */
typedef double allowance(const char *folder);

static double ratio_of(double quota, double period) {
    return quota > 0 && period > 0 ? quota / period : UINT32_MAX;
}

static double cpus_in_version_1(const char *folder) {
    return ratio_of(read_number(folder, "cpu.cfs_quota_us", 0),
                    read_number(folder, "cpu.cfs_period_us", 0));
}

static double cpus_in_version_2(const char *folder) {
    return ratio_of(read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1));
}

static double processes_left(const char *folder) {
    double most = read_number(folder, "pids.max", 0);
    return most > 0 ? most - read_number(folder, "pids.current", 0) : UINT32_MAX;
}

typedef struct hierarchy {
    const char *controller; /* NULL in version 2, which has one tree for all */
    const char *mount;
    allowance *read;
} hierarchy;

/* Every ancestor's quota binds too. A container may see its own group at the top of the mount,
 * and none of the folders that the group's path names. */
static double least_along_path(const char *root, const hierarchy *tree, char *group, double least) {
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        if (snprintf(folder, sizeof folder, "%s%s%s", root, tree->mount, group) >= PATH_MAX) {
            continue;
        }
        double own = tree->read(folder);
        least = own < least ? own : least;
    }
    return least;
}

static const hierarchy *hierarchy_of(const hierarchy versions[2], char *controllers) {
    if (!*controllers) {
        return &versions[1];
    }
    while (controllers) {
        if (strcmp(strsep(&controllers, ","), versions[0].controller) == 0) {
            return &versions[0];
        }
    }
    return NULL;
}

/* At least 1. */
static uint32_t least_allowed(const char *root, const hierarchy versions[2]) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    double least = UINT32_MAX;
    while (groups && fgets(line, sizeof line, groups)) { /* NUMBER:CONTROLLER,..:PATH */
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        const hierarchy *tree = group ? hierarchy_of(versions, controllers) : NULL;
        least = tree ? least_along_path(root, tree, group, least) : least;
    }
    if (groups) {
        fclose(groups);
    }
    return least < 1 ? 1 : (uint32_t)least;
}

uint32_t fb_cpu_quota(const char *root) {
    static const hierarchy versions[2] = {{"cpu", "/sys/fs/cgroup/cpu", cpus_in_version_1},
                                          {NULL, "/sys/fs/cgroup", cpus_in_version_2}};
    return least_allowed(root, versions);
}

uint32_t fb_processes_left_in_groups(void) {
    static const hierarchy versions[2] = {{"pids", "/sys/fs/cgroup/pids", processes_left},
                                          {NULL, "/sys/fs/cgroup", processes_left}};
    return least_allowed("", versions);
}
