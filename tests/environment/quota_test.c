/* CPU quotas, read from made-up /proc and /sys trees. */
#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "tests/support/testing.h"

#include <floodbench/cores.h>

#include <glib.h>

#define GROUPS "proc/self/cgroup"
#define V1(file) ("sys/fs/cgroup/cpu/" file)
#define V2(file) ("sys/fs/cgroup/" file)

/* `files` holds a path, its contents, the next path and so on, then NULL. */
static uint32_t quota_of(const char *const *files) {
    static int trees;
    char *root = g_strdup_printf("%s/%d", scratch_folder(), trees++);
    for (; *files; files += 2) {
        char *path = g_strdup_printf("%s/%s", root, files[0]), *slash = strrchr(path, '/');
        *slash = '\0';
        make_folders(path);
        *slash = '/';
        atomic_file file = atomic_open(path);
        fprintf(file.stream, "%s\n", files[1]);
        atomic_commit(&file);
        free(path);
    }
    uint32_t quota = fb_cpu_quota(root);
    free(root);
    return quota;
}

#define assert_quota(expected, ...)                                                                \
    assert_int_equal(quota_of((const char *[]){__VA_ARGS__, NULL}), expected)

static void version_2(void **state) {
    (void)state;
    assert_quota(3, GROUPS, "0::/", V2("cpu.max"), "300000 100000");
    assert_quota(2, GROUPS, "0::/a:b", V2("a:b/cpu.max"), "145000 50000");
    assert_quota(1, GROUPS, "0::/a", V2("a/cpu.max"), "5000 100000");
    assert_quota(UINT32_MAX, GROUPS, "0::/a", V2("a/cpu.max"), "max 100000");
}

static void version_1(void **state) {
    (void)state;
    assert_quota(4, GROUPS, "5:cpuset:/x\n4:cpuacct,cpu:/a\n0::/", V1("a/cpu.cfs_quota_us"),
                 "200000", V1("a/cpu.cfs_period_us"), "50000", V1("x/cpu.cfs_quota_us"), "1",
                 V1("x/cpu.cfs_period_us"), "1");
    assert_quota(UINT32_MAX, GROUPS, "1:cpu:/", V1("cpu.cfs_quota_us"), "-1",
                 V1("cpu.cfs_period_us"), "100000");
}

static void the_least_of_the_ancestors_binds(void **state) {
    (void)state;
    assert_quota(2, GROUPS, "0::/a/b/c", V2("a/cpu.max"), "8 1", V2("a/b/cpu.max"), "2 1",
                 V2("a/b/c/cpu.max"), "4 1", V2("a/other/cpu.max"), "1 1");
    assert_quota(2, GROUPS, "1:cpu:/docker/unseen", V1("cpu.cfs_quota_us"), "200000",
                 V1("cpu.cfs_period_us"), "100000");
}

static void what_cannot_be_read_is_no_quota(void **state) {
    (void)state;
    assert_quota(UINT32_MAX, V2("cpu.max"), "1 1");
    assert_quota(UINT32_MAX, GROUPS, "\nnonsense\n0:", V2("cpu.max"), "1 1");
    assert_quota(UINT32_MAX, GROUPS, "0::/", V2("cpu.max"), "100000");
    assert_quota(UINT32_MAX, GROUPS, "0::/", V2("cpu.max"), "100000 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2),
        cmocka_unit_test(version_1),
        cmocka_unit_test(the_least_of_the_ancestors_binds),
        cmocka_unit_test(what_cannot_be_read_is_no_quota),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
