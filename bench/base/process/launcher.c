/* floodbench-launcher: supervises an outside program. A child's ru_maxrss starts from its parent's
 * size, which here, unlike in a fork of the harness, is next to nothing. */
#include "bench/base/process/supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct command {
    const char *folder;
    char **environment, **argv; /* the one ends where the other begins */
} command;

static void execute(void *user, int starting) {
    (void)starting;
    const command *program = user;
    for (char **entry = program->environment; entry < program->argv; entry++) {
        putenv(*entry);
    }
    if (!*program->folder || chdir(program->folder) == 0) {
        /* A user's file that can't be run is an error. execvp would hand it to a shell. */
        (strchr(*program->argv, '/') ? execv : execvp)(*program->argv, program->argv);
    }
}

int main(int argc, char **argv) {
    launch_order order;
    if (recv(LAUNCHER_SOCKET, &order, sizeof order, MSG_WAITALL) != sizeof order ||
        (size_t)argc < 3 + order.environment_count) {
        fputs("floodbench-launcher is started by floodbench, not by hand\n", stderr);
        return 2;
    }
    command program = {argv[1], argv + 2, argv + 2 + order.environment_count};
    return supervise(&order, LAUNCHER_SOCKET, execute, &program);
}
