/* Counts from callgrind, which runs the program on a simulated CPU, one thread at a time. They
 * repeat exactly on a busy machine. The process drives callgrind through client requests, and
 * reads the profile that it asks for. */
#include "bench/measure/counters/counters.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if !__has_include(<valgrind/callgrind.h>)
#define UNAVAILABLE "this build cannot simulate counters; install valgrind and build again"
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define UNAVAILABLE "callgrind cannot run a build with a sanitizer"
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define UNAVAILABLE "callgrind cannot run a build with a sanitizer"
#endif
#endif

#ifdef UNAVAILABLE

static char *obstacle(void) {
    return copy_text(UNAVAILABLE);
}

static void open_counters(char **argv, const char *folder) {
    (void)argv, (void)folder;
    die(EXIT_MACHINE, UNAVAILABLE);
}

const counter_source simulated_counters = {
    .name = "simulation", .obstacle = obstacle, .open = open_counters};

#else

#include <valgrind/callgrind.h>

/* The caches are fixed, or they would be this machine's: 32 KiB for code and for data, then 1 MiB,
 * about what a core has to itself. Each is bytes, ways and bytes a line. */
static const char *const callgrind_options[] = {
    "--command-line-only=yes", "--tool=callgrind",  "--quiet",         "--vgdb=no",
    "--instr-atstart=no",      "--branch-sim=yes",  "--cache-sim=yes", "--I1=32768,8,64",
    "--D1=32768,8,64",         "--LL=1048576,16,64"};

/* Callgrind's events, and the counter that each adds to. */
static const struct {
    const char *name;
    counter sum;
} events[] = {{"Ir", COUNTER_INSTRUCTIONS},   {"Bcm", COUNTER_BRANCH_MISSES},
              {"Bim", COUNTER_BRANCH_MISSES}, {"ILmr", COUNTER_CACHE_MISSES},
              {"DLmr", COUNTER_CACHE_MISSES}, {"DLmw", COUNTER_CACHE_MISSES}};

/* Callgrind takes each byte of a `rep stosb` or `rep movsb` for an instruction, so one memset could
 * outweigh a whole solver. With these, glibc uses its vector loops at every size. */
static const char vector_loops[] =
    "glibc.cpu.x86_rep_stosb_threshold=0x1000000000:glibc.cpu.x86_rep_movsb_threshold=0x1000000000";

static char *profile_path;

static char *obstacle(void) {
    return NULL;
}

/* Valgrind would expand a % in the folder's name, but not in a variable that holds it. */
static _Noreturn void restart_under_callgrind(char **argv, const char *folder) {
    text_list words = {0};
    text_list_add(&words, simulated_counters.tool);
    for (size_t i = 0; i < COUNT_OF(callgrind_options); i++) {
        text_list_add(&words, callgrind_options[i]);
    }
    text_list_add(&words, "--callgrind-out-file=%q{FLOODBENCH_PROFILES}/callgrind");
    char *self = realpath("/proc/self/exe", NULL);
    if (self && setenv("FLOODBENCH_PROFILES", folder, 1) == 0 &&
        setenv("GLIBC_TUNABLES", vector_loops, 1) == 0) {
        text_list_add(&words, self);
        for (char **word = argv + 1; *word; word++) {
            text_list_add(&words, *word);
        }
        execvp(words.items[0], words.items);
    }
    die(EXIT_MACHINE, "cannot run valgrind: %s", strerror(errno));
}

static void report_unknown_instruction(int signal_number) {
    static const char text[] = "callgrind does not know an instruction in this code. It knows no "
                               "AVX-512, which -march=native may bring\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
    _exit(EXIT_MACHINE);
}

/* Simulating from here on lets the warm-up train the caches and the branch predictor. */
static void open_counters(char **argv, const char *folder) {
    if (!RUNNING_ON_VALGRIND) {
        restart_under_callgrind(argv, folder);
    }
    profile_path = format_text("%s/callgrind.1", folder);
    signal(SIGILL, report_unknown_instruction);
    CALLGRIND_START_INSTRUMENTATION;
}

/* A process's folder of tasks has two links, and one more for each thread. */
static bool has_several_threads(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3;
}

/* Callgrind runs threads in turn, so the library takes the cores for busy during the warm-up, and
 * would solve the counted call on one thread. Its longest rest from teams is a quarter second. */
static void start(void) {
    if (has_several_threads()) {
        nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    }
    CALLGRIND_ZERO_STATS;
}

/* The rest of the line that starts with `key`, as a copy. */
static char *profile_line(const char *profile, const char *key) {
    const char *line = strstr(profile, key);
    if (!line) {
        die(EXIT_MACHINE, "callgrind's profile has no line '%s'", key + 1);
    }
    line += strlen(key);
    return format_text("%.*s", (int)strcspn(line, "\n"), line);
}

/* "events:" names the columns of "totals:", which leaves out zeros at its end. */
static event_counts read_totals(const char *profile) {
    char *names = profile_line(profile, "\nevents: "),
         *totals = profile_line(profile, "\ntotals: ");
    event_counts counted = {0};
    for (char *rest = names, *number = totals; rest;) {
        const char *name = strsep(&rest, " ");
        uint64_t total = strtoull(number, &number, 10);
        for (size_t i = 0; i < COUNT_OF(events); i++) {
            counted.events[events[i].sum] += strcmp(name, events[i].name) == 0 ? total : 0;
        }
    }
    free(totals);
    free(names);
    return counted;
}

static event_counts stop(void) {
    CALLGRIND_DUMP_STATS;
    CALLGRIND_STOP_INSTRUMENTATION;
    char *profile = read_whole_file(profile_path, NULL);
    if (!profile) {
        die(EXIT_MACHINE, "cannot read callgrind's profile %s: %s", profile_path, strerror(errno));
    }
    event_counts counted = read_totals(profile);
    unlink(profile_path);
    free(profile);
    return counted;
}

const counter_source simulated_counters = {.name = "simulation",
                                           .slowdown = 200,
                                           .unknown_isa = "avx512",
                                           .tool = "valgrind",
                                           .obstacle = obstacle,
                                           .open = open_counters,
                                           .start = start,
                                           .stop = stop};

#endif
