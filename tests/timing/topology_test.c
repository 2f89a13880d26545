/* A made-up machine: 2 sockets, each with 2 last-level caches, each with 2 cores of 2 threads. As
 * on real ones, CPUs 0 to 7 are the cores' first threads. */
#include "bench/base/files.h"
#include "bench/measure/topology.h"
#include "tests/support/testing.h"

#include <glib.h>

static void write_fact(int cpu, const char *name, char *text) {
    g_autofree char *path =
        g_strdup_printf("%s/sys/devices/system/cpu/cpu%d/%s", scratch_folder(), cpu, name);
    g_autofree char *folder = g_path_get_dirname(path);
    make_folders(folder);
    require(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_free(text);
}

static int make_machine(void **state) {
    (void)state;
    for (int cpu = 0; cpu < 16; cpu++) {
        const int core = cpu % 8, first = core / 2 * 2;
        write_fact(cpu, "topology/physical_package_id", g_strdup_printf("%d\n", core / 4));
        write_fact(cpu, "topology/thread_siblings_list",
                   g_strdup_printf("%d,%d\n", core, core + 8));
        write_fact(cpu, "cache/index0/shared_cpu_list", g_strdup_printf("%d,%d\n", core, core + 8));
        write_fact(cpu, "cache/index1/shared_cpu_list",
                   g_strdup_printf("%d-%d,%d-%d\n", first, first + 1, first + 8, first + 9));
    }
    static const char *const facts[][2] = {{"cache/index0/level", "1\n"},
                                           {"cache/index0/type", "Data\n"},
                                           {"cache/index0/size", "48K\n"},
                                           {"cache/index1/level", "3\n"},
                                           {"cache/index1/type", "Unified\n"},
                                           {"cache/index1/size", "32768K\n"},
                                           {"cpufreq/scaling_governor", "performance\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        write_fact(0, facts[i][0], g_strdup(facts[i][1]));
    }
    return 0;
}

static cpu_set_t cpus_of(unsigned mask) {
    cpu_set_t set;
    CPU_ZERO(&set);
    for (size_t cpu = 0; cpu < 16; cpu++) {
        if (mask >> cpu & 1) {
            CPU_SET(cpu, &set);
        }
    }
    return set;
}

static void assert_order(const char *root, unsigned mask, bool spread, const char *expected) {
    const cpu_set_t allowed = cpus_of(mask);
    const cpu_order order = order_cpus(root, &allowed, spread);
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < order.count; i++) {
        g_string_append_printf(text, i ? " %d" : "%d", order.cpus[i]);
    }
    assert_string_equal(text->str, expected);
}

static void threads_are_placed(void **state) {
    (void)state;
    assert_order(scratch_folder(), 0xFFFF, false, "0 8 1 9 2 10 3 11 4 12 5 13 6 14 7 15");
    assert_order(scratch_folder(), 0xFFFF, true, "0 4 2 6 1 5 3 7 8 12 10 14 9 13 11 15");
    assert_order(scratch_folder(), 0x0316, true, "8 4 2 1 9");
    assert_order("/no such machine", 0x0016, true, "1 2 4");
}

static void the_machine_is_described(void **state) {
    (void)state;
    results all = {0};
    const cpu_set_t allowed = cpus_of(0x032F);
    describe_topology(scratch_folder(), &allowed, &all.run);
    assert_int_equal(all.run.sockets, 2);
    assert_int_equal(all.run.threads_per_core, 2);
    assert_string_equal(all.run.caches, "L1d 48 KiB, L3 32 MiB");
    assert_string_equal(all.run.governor, "performance");
    assert_string_equal(all.run.affinity, "0-3,5,8-9");
    results_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_are_placed),
                                       cmocka_unit_test(the_machine_is_described)};
    return cmocka_run_group_tests(tests, make_machine, NULL);
}
