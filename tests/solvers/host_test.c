/* The shared library never hangs or ends a host that loads it late, unloads it, or leaves no room
 * for threads. Arguments: the library, and a scenario. Each trial is a process of its own. */
#include <floodbench.h>

#include <dirent.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 512, THREADS = 4, SECONDS_TO_A_HANG = 20, NOBODY = 65534 };
enum { SOLVED = 0, OUT_OF_MEMORY = 100 }; /* OpenMP exits with 1 */

#define ENSURE(condition)                                                                          \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

static const char *library_path;
static void *library;
static __typeof__(fb_solve) *solve;

static void load(void) {
    ENSURE((library = dlopen(library_path, RTLD_NOW)));
    ENSURE((*(void **)&solve = dlsym(library, "fb_solve")));
}

/* Every second column is a region, so all cross each seam. */
static int label_stripes(void) {
    static uint8_t cells[SIDE * SIDE];
    static uint32_t labels[SIDE * SIDE];
    for (size_t cell = 0; cell < sizeof cells; cell++) {
        cells[cell] = cell % 2;
    }
    fb_input input = {.problem = FB_LABEL,
                      .grid = {.cells = cells, .rows = SIDE, .cols = SIDE, .stride = SIDE}};
    fb_answer answer = {.labels = labels, .stride = SIDE};
    fb_options options = {.threads = THREADS, .flags = FB_FORCE_THREADS};
    fb_status status = solve(&input, &answer, &options, NULL, NULL);
    if (status == FB_ERROR_MEMORY) {
        return OUT_OF_MEMORY;
    }
    ENSURE(status == FB_OK && answer.regions == SIDE / 2 && labels[SIDE * SIDE - 1] == SIDE / 2);
    return SOLVED;
}

static int in_child(int (*trial)(size_t), size_t argument) {
    pid_t child = fork();
    ENSURE(child >= 0);
    if (child == 0) {
        alarm(SECONDS_TO_A_HANG);
        _exit(trial(argument));
    }
    int status = 0;
    ENSURE(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static int count_threads(void) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    ENSURE(tasks);
    for (const struct dirent *task = readdir(tasks); task; task = readdir(tasks)) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
}

static void run_own_team_of_two(void) {
    int members = 0;
#pragma omp parallel num_threads(2) reduction(+ : members)
    members++;
    ENSURE(members == 2);
}

static int load_and_solve(size_t least_threads) {
    load();
    ENSURE(label_stripes() == SOLVED && count_threads() >= (int)least_threads);
    return SOLVED;
}

static void load_after_fork(void) {
    ENSURE(in_child(load_and_solve, THREADS) == SOLVED); /* no threads yet, so none are lost */
    run_own_team_of_two();
    ENSURE(in_child(load_and_solve, 1) == SOLVED);
    load_and_solve(THREADS);
}

static void limit_memory(size_t spare_bytes) {
    char text[64] = "";
    FILE *sizes = fopen("/proc/self/statm", "r");
    ENSURE(sizes && fgets(text, sizeof text, sizes) && fclose(sizes) == 0);
    rlim_t bytes = strtoul(text, NULL, 10) * (size_t)getpagesize() + spare_bytes;
    ENSURE(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);
}

static int solve_in_little_memory(size_t spare_bytes) {
    limit_memory(spare_bytes);
    int outcome = label_stripes();
    return outcome == SOLVED ? label_stripes() : outcome;
}

static void run_out_of_memory(void) {
    load();
    for (size_t spare = 0; spare < 1 << 29; spare += spare / 8 + 16384) {
        int outcome = in_child(solve_in_little_memory, spare);
        ENSURE(outcome == SOLVED || (outcome == OUT_OF_MEMORY && spare < 6 << 20));
    }
}

/* The limit does not bind the superuser, who therefore becomes nobody where that is possible. */
static void limit_processes(size_t most) {
    if (getuid() == 0 && setuid(NOBODY) != 0) {
        puts("the limit on processes does not bind this user");
    }
    ENSURE(setrlimit(RLIMIT_NPROC, &(struct rlimit){most, most}) == 0);
}

static int solve_with_few_processes(size_t most) {
    limit_processes(most);
    return label_stripes();
}

/* The host's smaller team ends workers that the library had. */
static int solve_after_losing_workers(size_t most) {
    ENSURE(label_stripes() == SOLVED);
    run_own_team_of_two();
    for (int wait = 0; wait < 1000 && count_threads() > 2; wait++) {
        usleep(1000);
    }
    return solve_with_few_processes(most);
}

/* Workers that share one limit, and all start their teams when the pipe closes. */
static void solve_in_a_pool(size_t most) {
    enum { WORKERS = 6 };
    int gate[2], status = 0;
    ENSURE(pipe(gate) == 0);
    for (int i = 0; i < WORKERS; i++) {
        if (fork() == 0) {
            alarm(SECONDS_TO_A_HANG);
            limit_processes(most);
            ENSURE(close(gate[1]) == 0 && read(gate[0], &status, 1) == 0);
            _exit(label_stripes());
        }
    }
    usleep(3000);
    ENSURE(close(gate[0]) == 0 && close(gate[1]) == 0);
    for (int i = 0; i < WORKERS; i++) {
        ENSURE(wait(&status) > 0 && status == SOLVED);
    }
}

static void run_out_of_processes(void) {
    load();
    for (size_t round = 0; round < 40; round++) {
        ENSURE(in_child(solve_with_few_processes, round % (THREADS + 1)) == SOLVED);
    }
    for (size_t round = 0; round < 20; round++) {
        solve_in_a_pool(7 + round % 8);
    }
    ENSURE(in_child(solve_after_losing_workers, 0) == SOLVED);
}

/* A host that has no OpenMP of its own would unload that too, under its waiting workers. */
static void unload(void) {
    load_and_solve(THREADS);
    ENSURE(dlclose(library) == 0 && dlopen(library_path, RTLD_NOW | RTLD_NOLOAD));
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {{"late_load", load_after_fork},
                     {"little_memory", run_out_of_memory},
                     {"few_processes", run_out_of_processes},
                     {"unload", unload}};
    ENSURE(argc == 3);
    library_path = argv[1];
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(argv[2], scenarios[i].name) == 0) {
            scenarios[i].run();
            return 0;
        }
    }
    return 2;
}
