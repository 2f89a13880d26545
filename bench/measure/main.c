/* floodbench-bench: the helper behind bench, compare and race. */
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/programs.h"
#include "bench/measure/commands.h"
#include "bench/measure/machine.h"
#include "bench/measure/worker/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* `argv` starts at the word before the protocol's name. */
static _Noreturn void become_worker(char **argv) {
    char *worker = require_helper("floodbench-worker", NULL);
    if (!argv[2]) {
        free(worker);
        printf("%s ", argv[1]);
        print_build();
        exit(finish_output(EXIT_FINE));
    }
    argv[0] = worker;
    execv(argv[0], argv);
    die(EXIT_MACHINE, "cannot run %s: %s", argv[0], strerror(errno));
}

int main(int argc, char **argv) {
    clean_environment(argv, IDLE_THREADS_SPIN);
    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "bench") == 0) {
        if (argc > 2 && strcmp(argv[2], WORKER_PROTOCOL) == 0) {
            become_worker(argv + 1);
        }
        return bench_command(argc - 1, argv + 1);
    }
    if (strcmp(command, "compare") == 0) {
        return compare_command(argc - 1, argv + 1);
    }
    if (strcmp(command, "race") == 0) {
        return race_command(argc - 1, argv + 1);
    }
    die(EXIT_USAGE, "floodbench-bench is started by floodbench, for bench, compare or race");
}
