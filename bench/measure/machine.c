/* Facts about this machine and build. Nothing here names the host, the user or a path. */
#include "bench/measure/run.h"

#include "bench/base/environment.h"
#include "bench/base/files.h"
#include "bench/base/outputs.h"
#include "bench/base/programs.h"
#include "bench/base/progress.h"
#include "bench/base/user_text.h"

#include <math.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

extern const char build_commit[];

/* The value on the first "key : value" line of /proc/cpuinfo that has this key, or "". */
static char *cpu_field(const char *info, const char *key) {
    const char *line = info ? strstr(info, key) : NULL;
    const char *value = line ? line + strcspn(line, ":") : "";
    value += strspn(value, ": ");
    return g_strndup(value, strcspn(value, "\n"));
}

/* A virtual machine may give only a brand, so the numbers that tell generations apart follow. */
static char *describe_cpu(void) {
    g_autofree char *info = read_whole_file("/proc/cpuinfo", NULL);
    bool arm = info && strstr(info, "CPU implementer");
    g_autofree char *name = cpu_field(info, "model name");
    g_autofree char *family = cpu_field(info, arm ? "CPU implementer" : "cpu family");
    g_autofree char *model = cpu_field(info, arm ? "CPU part" : "model\t");
    return arm       ? g_strdup_printf("Arm (implementer %s, part %s)", family, model)
           : *family ? g_strdup_printf("%s (family %s, model %s)", name, family, model)
                     : g_strdup(name);
}

/* "/a/b/c" becomes "c", and "--out=/a/b/" becomes "--out=b". */
static char *without_folders(const char *word) {
    int option =
        g_str_has_prefix(word, "--") && strchr(word, '=') ? (int)strcspn(word, "=") + 1 : 0;
    g_autofree char *name = word[option] ? g_path_get_basename(word + option) : g_strdup("");
    return g_strdup_printf("%.*s%s", option, word, name);
}

static char *describe_command(int argc, char *const *argv) {
    g_autoptr(GString) command = g_string_new("floodbench");
    for (int i = 0; i < argc; i++) {
        /* A race's commands are its results' names. Only its options name files. */
        bool keep = strcmp(argv[0], "race") == 0 && i > 0 && *argv[i] != '-' &&
                    (*argv[i - 1] != '-' || strchr(argv[i - 1], '='));
        keep |= g_regex_match_simple("^(--[a-z]+=)?[0-9]+/[0-9]+$", argv[i], 0, 0); /* a shard */
        g_autofree char *word = keep ? g_strdup(argv[i]) : without_folders(argv[i]);
        g_autofree char *quoted = shell_quote(word);
        g_string_append_printf(command, " %s", quoted);
    }
    return copy_as_utf8(command->str);
}

run_facts describe_run(int argc, char *const *argv) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    struct utsname system = {0};
    uname(&system);
    g_autofree char *worker = require_helper("floodbench-worker", "g++ and libbenchmark-dev");
    run_facts facts = {
        .command = describe_command(argc, argv),
        .date = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ"),
        .version = g_strdup(fb_version()),
        .commit = g_strdup(build_commit),
        .compiler = g_strdup(BUILD_COMPILER),
        .flags = g_strdup(BUILD_FLAGS),
        .cpu = describe_cpu(),
        .system = g_strdup_printf("%s %.*s %s", system.sysname,
                                  (int)strspn(system.release, "0123456789."), system.release,
                                  system.machine),
        .benchmark_version = g_strdup(BUILD_BENCHMARK_VERSION),
        .opencv_version = g_strdup(BUILD_OPENCV_VERSION),
        .cores = usable_cores(),
        .memory_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
        .build_hash = file_checksum(worker),
    };
    describe_topology("", allowed_cpus(), &facts);
    return facts;
}

char *describe_build(void) {
    return g_strdup_printf("%s%s%s, %s %s", fb_version(), *build_commit ? ", commit " : "",
                           build_commit, BUILD_COMPILER, BUILD_FLAGS);
}

static double cpu_seconds(int whose) {
    struct rusage usage = {0};
    getrusage(whose, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

/* The kernel keeps idle time exactly, but only samples busy time, which misses short processes. */
load_reading read_load(void) {
    load_reading reading = {seconds_now(), 0,
                            cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN)};
    g_autofree char *totals = read_whole_file("/proc/stat", NULL);
    char *field = totals && g_str_has_prefix(totals, "cpu ") ? totals + 4 : NULL;
    for (int i = 0; field && i < 5; i++) { /* user, nice, system, idle, waiting for I/O */
        double ticks = strtod(field, &field);
        reading.idle += i >= 3 ? ticks / (double)sysconf(_SC_CLK_TCK) : 0;
    }
    return reading;
}

double other_load_since(load_reading start) {
    load_reading end = read_load();
    double wall = end.wall - start.wall;
    if (end.idle == 0 || wall < 0.5) { /* too few ticks to tell */
        return 0;
    }
    double accounted = end.idle - start.idle + end.own - start.own;
    return round(100 * fmax(0, (double)sysconf(_SC_NPROCESSORS_ONLN) - accounted / wall)) / 100;
}
