/* Facts about this machine and build. Nothing here names the host, the user or a path. */
#include "bench/measure/machine.h"

#include "bench/base/environment.h"
#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "bench/base/programs.h"
#include "bench/base/progress.h"
#include "bench/results/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

extern const char build_commit[];

/* The value on the first "key : value" line of /proc/cpuinfo that has this key, or "". */
static char *cpu_field(const char *info, const char *key) {
    const char *line = info ? strstr(info, key) : NULL;
    const char *value = line ? line + strcspn(line, ":") : "";
    value += strspn(value, ": ");
    return format_text("%.*s", (int)strcspn(value, "\n"), value);
}

/* A virtual machine may give only a brand, so the numbers that tell generations apart follow. */
static char *describe_cpu(void) {
    char *info = read_whole_file("/proc/cpuinfo", NULL);
    char *name = cpu_field(info, "model name");
    bool arm = info && strstr(info, "CPU implementer");
    char *family = cpu_field(info, arm ? "CPU implementer" : "cpu family");
    char *model = cpu_field(info, arm ? "CPU part" : "model\t");
    char *cpu = arm       ? format_text("Arm (implementer %s, part %s)", family, model)
                : *family ? format_text("%s (family %s, model %s)", name, family, model)
                          : copy_text(name);
    free(model);
    free(family);
    free(name);
    free(info);
    return cpu;
}

/* "/a/b/c" becomes "c", and "--out=/a/b/" becomes "--out=b". */
static char *without_folders(const char *word) {
    int option = strncmp(word, "--", 2) == 0 && strchr(word, '=') ? (int)strcspn(word, "=") + 1 : 0;
    char *value = copy_text(word + option);
    for (size_t end = strlen(value); end > 1 && value[end - 1] == '/'; end--) {
        value[end - 1] = '\0';
    }
    char *shorter = format_text("%.*s%s", option, word, base_name(value));
    free(value);
    return shorter;
}

static char *describe_command(int argc, char *const *argv) {
    char *command = copy_text("floodbench");
    for (int i = 0; i < argc; i++) {
        /* A race's commands are its results' names. Only its options name files. */
        bool keep = strcmp(argv[0], "race") == 0 && i > 0 && *argv[i] != '-' &&
                    (*argv[i - 1] != '-' || strchr(argv[i - 1], '='));
        char *word = keep ? copy_text(argv[i]) : without_folders(argv[i]);
        char *quoted = shell_quote(word);
        char *longer = format_text("%s %s", command, quoted);
        free(command);
        command = copy_as_utf8(longer);
        free(longer);
        free(quoted);
        free(word);
    }
    return command;
}

run_facts describe_run(int argc, char *const *argv) {
    char date[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    struct utsname system = {0};
    uname(&system);
    return (run_facts){
        .command = describe_command(argc, argv),
        .date = copy_text(date),
        .version = copy_text(fb_version()),
        .commit = copy_text(build_commit),
        .compiler = copy_text(BUILD_COMPILER),
        .flags = copy_text(BUILD_FLAGS),
        .cpu = describe_cpu(),
        .system =
            format_text("%s %.*s %s", system.sysname, (int)strspn(system.release, "0123456789."),
                        system.release, system.machine),
        .benchmark_version = copy_text(BUILD_BENCHMARK_VERSION),
        .opencv_version = copy_text(BUILD_OPENCV_VERSION),
        .default_variant = copy_text(fb_variant_default()->name),
        .cores = usable_cores(),
    };
}

void print_build(void) {
    printf("%s%s%s, %s %s\n", fb_version(), *build_commit ? ", commit " : "", build_commit,
           BUILD_COMPILER, BUILD_FLAGS);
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
    char *totals = read_whole_file("/proc/stat", NULL);
    char *field = totals && strncmp(totals, "cpu ", 4) == 0 ? totals + 4 : NULL;
    for (int i = 0; field && i < 5; i++) { /* user, nice, system, idle, waiting for I/O */
        double ticks = strtod(field, &field);
        reading.idle += i >= 3 ? ticks / (double)sysconf(_SC_CLK_TCK) : 0;
    }
    free(totals);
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
