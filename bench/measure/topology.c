#include "bench/measure/topology.h"

#include "bench/base/files.h"
#include "bench/base/user_text.h"

#include <glib.h>
#include <stdlib.h>

/* "" if the file is not there. */
static char *cpu_text(const char *root, int cpu, const char *name) {
    g_autofree char *path = g_strdup_printf("%s/sys/devices/system/cpu/cpu%d/%s", root, cpu, name);
    g_autofree char *text = read_whole_file(path, NULL);
    return copy_as_utf8(text ? g_strstrip(text) : "");
}

static char *cache_text(const char *root, int cpu, int index, const char *name) {
    g_autofree char *path = g_strdup_printf("cache/index%d/%s", index, name);
    return cpu_text(root, cpu, path);
}

/* The number that starts a text, such as the first CPU of a list; -1 for "". Frees the text. */
static int first_number(char *text) {
    int number = *text ? (int)strtol(text, NULL, 10) : -1;
    g_free(text);
    return number;
}

enum { SOCKET, CACHE, CORE, THREAD, LEVELS };

/* What a CPU is part of, from the outside in. Each part goes by a number that is its own. */
typedef struct cpu_place {
    int parts[LEVELS];
    int key[LEVELS]; /* to sort by */
} cpu_place;

static cpu_place place_of(const char *root, int cpu) {
    int core = first_number(cpu_text(root, cpu, "topology/thread_siblings_list")), cache = -1;
    for (int index = 0, first;
         (first = first_number(cache_text(root, cpu, index, "shared_cpu_list"))) >= 0; index++) {
        cache = first;
    }
    return (cpu_place){.parts = {first_number(cpu_text(root, cpu, "topology/physical_package_id")),
                                 cache, core < 0 ? cpu : core, cpu}};
}

/* ---- The description ---- */

static char *describe_caches(const char *root, int cpu) {
    GString *caches = g_string_new("");
    for (int index = 0, level; (level = first_number(cache_text(root, cpu, index, "level"))) > 0;
         index++) {
        g_autofree char *type = cache_text(root, cpu, index, "type");
        int kib = first_number(cache_text(root, cpu, index, "size"));
        if (kib > 0) {
            g_string_append_printf(caches, "%sL%d%s %d %s", caches->len ? ", " : "", level,
                                   *type == 'D'   ? "d"
                                   : *type == 'I' ? "i"
                                                  : "",
                                   kib % 1024 ? kib : kib / 1024, kib % 1024 ? "KiB" : "MiB");
        }
    }
    return g_string_free(caches, false);
}

static char *describe_affinity(const cpu_set_t *allowed) {
    GString *list = g_string_new("");
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, allowed)) {
            continue;
        }
        if (cpu == 0 || !CPU_ISSET(cpu - 1, allowed)) {
            g_string_append_printf(list, "%s%zu", list->len ? "," : "", cpu);
        } else if (!CPU_ISSET(cpu + 1, allowed)) {
            g_string_append_printf(list, "-%zu", cpu);
        }
    }
    return g_string_free(list, false);
}

void describe_topology(const char *root, const cpu_set_t *allowed, run_facts *facts) {
    g_autoptr(GHashTable) sockets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t threads_of_core[CPU_SETSIZE] = {0};
    facts->threads_per_core = 0;
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        int core = first_number(cpu_text(root, cpu, "topology/thread_siblings_list"));
        if (core >= 0 && core < CPU_SETSIZE) {
            threads_of_core[core]++;
            facts->threads_per_core = MAX(facts->threads_per_core, threads_of_core[core]);
            g_hash_table_add(sockets, cpu_text(root, cpu, "topology/physical_package_id"));
        }
    }
    facts->sockets = g_hash_table_size(sockets);
    facts->affinity = describe_affinity(allowed);
    int first = (int)strtol(facts->affinity, NULL, 10);
    facts->caches = describe_caches(root, first);
    facts->governor = cpu_text(root, first, "cpufreq/scaling_governor");
}

/* ---- Placement ---- */

static int by_key(const void *first, const void *second) {
    const int *left = ((const cpu_place *)first)->key, *right = ((const cpu_place *)second)->key;
    size_t level = 0;
    while (level < LEVELS - 1 && left[level] == right[level]) {
        level++;
    }
    return (left[level] > right[level]) - (left[level] < right[level]);
}

/* Given the close order, numbers each part within the one around it. Sorting by those numbers from
 * the inside out then changes the socket fastest, and the thread of a core slowest. */
static void key_for_spreading(cpu_place *places, size_t count) {
    int within[LEVELS] = {0};
    for (size_t i = 0; i < count; i++) {
        bool changed = false;
        for (size_t level = 0; level < LEVELS; level++) {
            bool differs = i > 0 && places[i].parts[level] != places[i - 1].parts[level];
            within[level] = changed ? 0 : within[level] + differs;
            changed |= differs;
            places[i].key[LEVELS - 1 - level] = within[level];
        }
    }
}

cpu_order order_cpus(const char *root, const cpu_set_t *allowed, bool spread) {
    g_autofree cpu_place *places = g_new(cpu_place, CPU_SETSIZE);
    cpu_order order = {0};
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET((size_t)cpu, allowed)) {
            cpu_place *place = &places[order.count++];
            *place = place_of(root, cpu);
            memcpy(place->key, place->parts, sizeof place->key);
        }
    }
    qsort(places, order.count, sizeof *places, by_key);
    if (spread) {
        key_for_spreading(places, order.count);
        qsort(places, order.count, sizeof *places, by_key);
    }
    for (size_t i = 0; i < order.count; i++) {
        order.cpus[i] = places[i].parts[THREAD];
    }
    return order;
}

void run_on_first(const cpu_order *order, uint32_t count) {
    cpu_set_t chosen;
    CPU_ZERO(&chosen);
    for (size_t i = 0; i < MIN(count, order->count); i++) {
        CPU_SET((size_t)order->cpus[i], &chosen);
    }
    sched_setaffinity(0, sizeof chosen, &chosen);
}
