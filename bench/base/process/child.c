/* The harness's side of running a program: starts the supervisor, and waits for its report. */
#include "bench/base/process/child.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "bench/base/process/supervisor.h"
#include "bench/base/programs.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Indexed by the launcher's descriptors. */
enum { CHANNEL_COUNT = LAUNCHER_SOCKET + 1 };
typedef struct channels {
    int ours[CHANNEL_COUNT], theirs[CHANNEL_COUNT];
} channels;

/* Moves a descriptor above the numbers that the launcher's are copied to. */
static int out_of_the_way(int descriptor) {
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, CHANNEL_COUNT);
    if (moved < 0) {
        die(EXIT_MACHINE, "cannot open a channel to a program: %s", strerror(errno));
    }
    close(descriptor);
    return moved;
}

/* Bytes go into a file with no name, so that nothing is left of it however we end. A pipe would not
 * do: fast solutions map their input, or ask for its size. */
static int open_input(const child_request *request) {
    if (!request->input) {
        const char *path = request->input_path ? request->input_path : "/dev/null";
        int file = open(path, O_RDONLY | O_CLOEXEC);
        if (file < 0) {
            die(EXIT_MACHINE, "cannot read %s: %s", path, strerror(errno));
        }
        return file;
    }
    int file = memfd_create("input", MFD_CLOEXEC);
    for (size_t done = 0; file < 0 || done < request->input_size;) {
        ssize_t added =
            file < 0 ? -1
                     : pwrite(file, request->input + done, request->input_size - done, (off_t)done);
        if (added < 0) {
            die(EXIT_MACHINE, "cannot make a file for the input: %s", strerror(errno));
        }
        done += (size_t)added;
    }
    return file;
}

static channels open_channels(const child_request *request) {
    channels ends = {.ours = {-1}, .theirs = {out_of_the_way(open_input(request))}};
    for (int channel = STDOUT_FILENO; channel < CHANNEL_COUNT; channel++) {
        int pair[2];
        if (channel == LAUNCHER_SOCKET ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair)
                                       : pipe2(pair, O_CLOEXEC)) {
            die(EXIT_MACHINE, "cannot open a channel to a program: %s", strerror(errno));
        }
        ends.ours[channel] = pair[0];
        ends.theirs[channel] = out_of_the_way(pair[1]);
    }
    fcntl(ends.ours[STDOUT_FILENO], F_SETFL, O_NONBLOCK);
    fcntl(ends.ours[STDERR_FILENO], F_SETFL, O_NONBLOCK);
    return ends;
}

static size_t add_words(text_list *list, char *const *words) {
    size_t count = 0;
    for (; words && words[count]; count++) {
        text_list_add(list, words[count]);
    }
    return count;
}

/* It gets a process group of its own, so that a signal to ours leaves it alive to clean up. */
static pid_t spawn_launcher(char *const *words, const channels *ends) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        posix_spawn_file_actions_adddup2(&actions, ends->theirs[channel], channel);
    }
    sigset_t every_signal;
    sigfillset(&every_signal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &every_signal);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    pid_t launcher;
    int failure = posix_spawn(&launcher, words[0], &actions, &attributes, words, environ);
    if (failure) {
        die(EXIT_MACHINE, "cannot start %s: %s", words[0], strerror(failure));
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return launcher;
}

static void write_order(const child_request *request, launch_order *order) {
    memset(order, 0, sizeof *order); /* its padding is sent too */
    order->time_limit = request->time_limit;
    order->memory_limit = request->memory_limit;
    order->stack_limit = request->stack_limit;
    order->file_limit = request->file_limit;
    order->excuse_waiting = request->excuse_waiting;
}

static pid_t start_launcher(const child_request *request, const channels *ends) {
    static char *launcher_path;
    if (!launcher_path) {
        launcher_path = require_helper("floodbench-launcher", NULL);
    }
    launch_order order;
    write_order(request, &order);
    text_list words = {0};
    text_list_add(&words, launcher_path);
    text_list_add(&words, request->folder ? request->folder : "");
    order.environment_count = add_words(&words, request->environment);
    add_words(&words, request->argv);
    if (send(ends->ours[LAUNCHER_SOCKET], &order, sizeof order, MSG_NOSIGNAL) != sizeof order) {
        die(EXIT_MACHINE, "cannot write to the launcher: %s", strerror(errno));
    }
    pid_t launcher = spawn_launcher(words.items, ends);
    text_list_free(&words);
    return launcher;
}

typedef struct call {
    child_work *work;
    void *user;
} call;

static void make_call(void *user, int starting) {
    const call *called = user;
    close(starting);
    int status = called->work(called->user);
    fflush(NULL);
    _exit(status);
}

/* Leaves the copy as spawn_launcher leaves the launcher. */
static pid_t fork_supervisor(const child_request *request, call *called, const channels *ends) {
    fflush(NULL);
    pid_t supervisor = fork();
    if (supervisor < 0) {
        die(EXIT_MACHINE, "cannot start a process: %s", strerror(errno));
    }
    if (supervisor > 0) {
        return supervisor;
    }
    setpgid(0, 0);
    static const int handled[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};
    for (size_t i = 0; i < COUNT_OF(handled); i++) {
        signal(handled[i], SIG_DFL);
    }
    for (int channel = STDOUT_FILENO; channel < CHANNEL_COUNT; channel++) {
        close(ends->ours[channel]);
    }
    for (int stream = 0; stream < LAUNCHER_SOCKET; stream++) {
        dup2(ends->theirs[stream], stream);
    }
    launch_order order;
    write_order(request, &order);
    order.spans = request->spans;
    _exit(supervise(&order, ends->theirs[LAUNCHER_SOCKET], make_call, called));
}

/* How many processes the kernel has killed for want of memory, here or in any cgroup. */
static uint64_t out_of_memory_kills(void) {
    char *text = read_whole_file("/proc/vmstat", NULL);
    const char *line = text ? strstr(text, "\noom_kill ") : NULL;
    uint64_t kills = line ? strtoull(strchr(line, ' '), NULL, 10) : 0;
    free(text);
    return kills;
}

static uint64_t most_stack(void) {
    struct rlimit stack;
    return getrlimit(RLIMIT_STACK, &stack) == 0 ? stack.rlim_max : UINT64_MAX;
}

static void await_supervisor(const child_request *request, pid_t supervisor, channels ends,
                             child_result *result) {
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        close(ends.theirs[channel]);
    }
    uint64_t kills_before = out_of_memory_kills();
    const child_streams streams = {ends.ours[STDOUT_FILENO], ends.ours[STDERR_FILENO],
                                   ends.ours[LAUNCHER_SOCKET]};
    shut_on_interrupt(request->finishes ? -1 : ends.ours[LAUNCHER_SOCKET]);
    bool flooded = !capture_streams(streams, request, result);
    shut_on_interrupt(-1);

    launch_report report;
    if (recv(ends.ours[LAUNCHER_SOCKET], &report, sizeof report, MSG_WAITALL) != sizeof report) {
        /* Something killed the supervisor, and the kernel then killed the program. */
        report = (launch_report){.outcome = CHILD_SIGNALED, .code = SIGKILL};
    }
    for (int channel = STDOUT_FILENO; channel < CHANNEL_COUNT; channel++) {
        close(ends.ours[channel]);
    }
    while (waitpid(supervisor, NULL, 0) < 0 && errno == EINTR) {
    }
    result->outcome = interrupted() && !request->finishes ? CHILD_INTERRUPTED
                      : flooded                           ? CHILD_OUTPUT_LIMIT
                                                          : report.outcome;
    result->code = report.code;
    result->machine_out_of_memory = result->outcome == CHILD_SIGNALED && report.code == SIGKILL &&
                                    out_of_memory_kills() > kills_before;
    result->machine_stack_short = result->outcome == CHILD_SIGNALED &&
                                  (report.code == SIGSEGV || report.code == SIGABRT) &&
                                  most_stack() < request->stack_limit;
    result->wall_seconds = report.wall_seconds;
    result->cpu_seconds = report.cpu_seconds;
    result->peak_memory = report.peak_memory;
}

child_result child_run(const child_request *request) {
    child_result result = {.outcome = CHILD_INTERRUPTED, .output = allocate_zeroed(1, 1)};
    if (interrupted() && !request->finishes) {
        return result;
    }
    channels ends = open_channels(request);
    await_supervisor(request, start_launcher(request, &ends), ends, &result);
    return result;
}

child_result child_call(const child_request *request, child_work *work, void *user) {
    child_result result = {.outcome = CHILD_INTERRUPTED, .output = allocate_zeroed(1, 1)};
    if (!interrupted()) {
        channels ends = open_channels(request);
        call called = {work, user};
        await_supervisor(request, fork_supervisor(request, &called, &ends), ends, &result);
    }
    if (result.outcome == CHILD_NOT_STARTED) {
        die(EXIT_MACHINE, "cannot start a process: %s", strerror(result.code));
    }
    return result;
}

void child_result_free(child_result *result) {
    free(result->output);
    result->output = NULL;
    result->output_size = 0;
}
