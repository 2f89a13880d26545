/* floodbench-stress: the helper behind `floodbench stress` and `floodbench hunt`. */
#include "bench/process/child.h"
#include "bench/stress/commands.h"
#include "bench/support/diagnostics.h"
#include "bench/support/programs.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* stress runs more threads than there are cores, and workers that spin then hold up the one that
 * has work. OpenMP reads its settings as it loads, so changing one takes a fresh start. A process
 * that OpenMP has pinned would start on one CPU, and is left alone. */
static void restart_with_sleeping_workers(char **argv) {
    if (getenv("OMP_WAIT_POLICY") || getenv("OMP_PROC_BIND") || getenv("OMP_PLACES")) {
        return;
    }
    char *self = find_helper("floodbench-stress");
    if (self && setenv("OMP_WAIT_POLICY", "passive", 1) == 0) {
        execv(self, argv);
    }
    free(self);
}

int main(int argc, char **argv) {
    bool hunting = argc > 1 && strcmp(argv[1], "hunt") == 0;
    if (!hunting && (argc < 2 || strcmp(argv[1], "stress") != 0)) {
        die(EXIT_USAGE, "this helper is run as `floodbench stress` or `floodbench hunt`");
    }
    stress_options options =
        hunting ? parse_hunt_options(argc - 1, argv + 1) : parse_stress_options(argc - 1, argv + 1);
    if (!hunting && !options.judged.command) {
        restart_with_sleeping_workers(argv);
    }
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, no child's status can be had */
    choose_contenders(&options);
    warn_of_small_stack((uint64_t)(options.judged.limits.stack_mb * MEGABYTE));
    catch_interrupts();
    int exit_status = hunting ? run_hunt(&options) : run_campaign(&options);
    stress_options_free(&options);
    exit_if_interrupted();
    return finish_output(exit_status);
}
