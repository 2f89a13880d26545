/* Forks for each case, and watches the child's time and memory. */
#include "bench/stress/isolation.h"

#include "bench/process/child.h"
#include "bench/process/launcher/descendants.h"
#include "bench/process/tail.h"
#include "bench/support/diagnostics.h"
#include "bench/support/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 20 };
/* A longer gap between two looks means that we were suspended, and it is not held against anyone.
 */
static const double longest_tick_seconds = 0.25;

typedef struct watch {
    pid_t child;
    int messages;
    trial *shared;
    judgement seen; /* the limit passed, the memory reached, the end of the messages */
} watch;

static void prepare_child(const run_limits *limits, int messages) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    dup2(messages, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    struct rlimit stack;
    if (limits->stack_mb > 0 && getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = (rlim_t)(limits->stack_mb * MEGABYTE);
        setrlimit(RLIMIT_STACK, &stack);
    }
}

static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static verdict watch_child(watch *state, const run_limits *limits) {
    struct pollfd messages = {state->messages, POLLIN, 0};
    judgement *seen = &state->seen;
    unsigned solves = 0;
    double looked = seconds_now() - waiting_seconds(state->child), spent = 0;
    while (!state->shared->finished && !has_ended(state->child)) {
        if (poll(&messages, 1, messages.fd < 0 ? 1 : TICK_MS) > 0 &&
            read_tail(messages.fd, seen->error_tail, sizeof seen->error_tail) == 0) {
            messages.fd = -1;
        }
        double now = seconds_now() - waiting_seconds(state->child);
        unsigned solves_now = state->shared->solves;
        spent += now - looked < longest_tick_seconds ? now - looked : longest_tick_seconds;
        spent = solves_now == solves && solves % 2 ? spent : 0;
        looked = now;
        solves = solves_now;
        if (interrupted()) {
            return VERDICT_INTERRUPTED;
        }
        if (spent > limits->seconds) {
            return VERDICT_TIME_LIMIT;
        }
        if (limits->memory_mb > 0 && solves % 2) {
            seen->memory_mb = (double)resident_bytes(state->child) / MEGABYTE;
            if (seen->memory_mb > limits->memory_mb) {
                return VERDICT_MEMORY_LIMIT;
            }
        }
    }
    return VERDICT_ACCEPTED;
}

/* Returns the child's wait status. */
static int end_child(watch *state) {
    kill(-state->child, SIGKILL);
    kill(state->child, SIGKILL);
    int status = 0;
    while (waitpid(state->child, &status, 0) < 0 && errno == EINTR) {
    }
    fcntl(state->messages, F_SETFL, O_NONBLOCK);
    while (read_tail(state->messages, state->seen.error_tail, sizeof state->seen.error_tail) > 0) {
    }
    close(state->messages);
    return status;
}

judgement run_isolated(trial_work *work, const subject *judged, const fb_case *instance) {
    trial *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    fflush(NULL);
    pid_t child = shared != MAP_FAILED && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0) {
        die(EXIT_MACHINE, "cannot start a process for the variants: %s", strerror(errno));
    }
    if (child == 0) {
        prepare_child(&judged->limits, ends[1]);
        work(judged, instance, shared);
        shared->finished = true;
        _exit(EXIT_FINE);
    }
    close(ends[1]);
    watch state = {.child = child, .messages = ends[0], .shared = shared};
    verdict stopped = watch_child(&state, &judged->limits);
    int status = end_child(&state);

    judgement result = shared->result;
    memcpy(result.error_tail, state.seen.error_tail, sizeof result.error_tail);
    bool signaled = WIFSIGNALED(status);
    if (stopped != VERDICT_ACCEPTED) {
        result.verdict = stopped;
        result.memory_mb = state.seen.memory_mb;
    } else if (!shared->finished && !signaled && shared->solves % 2 == 0) {
        die(EXIT_MACHINE, "the process for the variants gave up: %s", result.error_tail);
    } else if (!shared->finished) {
        set_crash(&result, signaled, signaled ? WTERMSIG(status) : WEXITSTATUS(status));
    }
    munmap(shared, sizeof *shared);
    return result;
}
