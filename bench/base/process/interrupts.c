/* Putting off a signal to end until the children are gone and the findings are saved. */
#include "bench/base/process/supervisor.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

static volatile sig_atomic_t caught_signal, running_socket = -1;

static void on_interrupt(int number) {
    int saved = errno;
    caught_signal = number;
    if (running_socket >= 0) {
        shutdown(running_socket, SHUT_WR); // NOLINT(bugprone-signal-handler): POSIX allows it
    }
    errno = saved;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { /* nohup */
        sigaction(SIGHUP, &action, NULL);
    }
}

bool interrupted(void) {
    return caught_signal != 0;
}

static void end_by_caught_signal(void) {
    if (caught_signal) {
        fflush(NULL);
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
}

/* Registered first, so that it runs after every other exit handler. */
__attribute__((constructor)) static void register_last_exit_handler(void) {
    atexit(end_by_caught_signal);
}

void exit_if_interrupted(void) {
    if (caught_signal) {
        exit(128 + caught_signal);
    }
}

void shut_on_interrupt(int socket) {
    running_socket = socket;
}
