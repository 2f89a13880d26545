/* floodbench-stress: the helper behind `floodbench stress` and `floodbench hunt`. */
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/judge/stress/commands.h"

#include <signal.h>
#include <string.h>

int main(int argc, char **argv) {
    bool hunting = argc > 1 && strcmp(argv[1], "hunt") == 0;
    if (!hunting && (argc < 2 || strcmp(argv[1], "stress") != 0)) {
        die(EXIT_USAGE, "this helper is run as `floodbench stress` or `floodbench hunt`");
    }
    stress_options options =
        hunting ? parse_hunt_options(argc - 1, argv + 1) : parse_stress_options(argc - 1, argv + 1);
    /* stress runs more threads than there are cores, and workers that spin then hold up the one
     * that has work. */
    bool crowded = !hunting && !judges_programs(&options);
    clean_environment(argv, crowded ? IDLE_THREADS_SLEEP : IDLE_THREADS_SPIN);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, no child's status can be had */
    if (!judges_programs(&options)) {
        choose_setups(&options);
    }
    catch_interrupts();
    int exit_status = hunting ? run_hunt(&options) : run_stress(&options);
    stress_options_free(&options);
    exit_if_interrupted();
    return finish_output(exit_status);
}
