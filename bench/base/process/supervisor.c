/* Starting a program, watching its time and memory, and ending all its processes. */
#include "bench/base/process/supervisor.h"

#include "bench/base/process/descendants.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The program's own size is cheap to read; that of all its descendants takes a scan of /proc. */
enum { POLL_MS = 10, POLLS_PER_SCAN = 10, LONGEST_POLL_MS = 60000 };

/* A longer gap between two looks at a span means that the whole job was suspended. */
static const double longest_gap_seconds = 0.25;

typedef struct launch {
    launch_order order;
    launch_report report;
    pid_t program;
    int socket, signals; /* the second is a signalfd */
    thread_times busiest;
    unsigned span;
    double looked, started, waited_before; /* the last two are of the program, or of its span */
} launch;

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void set_soft_limit(unsigned resource, uint64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
        setrlimit(resource, &limit);
    }
}

static void prepare_program(const launch *run) {
    close(run->socket);
    close(run->signals);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    set_soft_limit(RLIMIT_CORE, 0);
    if (run->order.stack_limit) {
        /* AddressSanitizer can't start on a stack that is not whole pages. */
        const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
        set_soft_limit(RLIMIT_STACK, ((run->order.stack_limit - 1) / page + 1) * page);
    }
    if (run->order.file_limit) {
        set_soft_limit(RLIMIT_FSIZE, run->order.file_limit);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Returns 0, or the errno of a failed start, which comes through a pipe that exec closes. */
static int start_program(launch *run, launch_start *start, void *user) {
    int failure_pipe[2];
    if (pipe2(failure_pipe, O_CLOEXEC) != 0) {
        return errno;
    }
    run->started = run->looked = clock_seconds();
    /* With no fork handlers: a sanitizer's thread here would make the library's take the child for
     * the copy of a threaded process, and run it on one thread. */
    run->program = _Fork();
    int failure = run->program < 0 ? errno : 0;
    if (run->program == 0) {
        close(failure_pipe[0]);
        prepare_program(run);
        start(user, failure_pipe[1]);
        failure = errno;
        _exit(write(failure_pipe[1], &failure, sizeof failure) < 0 ? 126 : 127);
    }
    close(failure_pipe[1]);
    if (!failure && read(failure_pipe[0], &failure, sizeof failure) != sizeof failure) {
        failure = 0;
    }
    close(failure_pipe[0]);
    return failure;
}

/* The program stays a zombie, so that its process group's number can't be reused yet. */
static bool program_ended(launch *run) {
    for (;;) {
        siginfo_t info = {0};
        if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
            return false;
        }
        if (info.si_pid == run->program) {
            run->report.outcome = info.si_code == CLD_EXITED ? CHILD_EXITED : CHILD_SIGNALED;
            run->report.code = info.si_status;
            return true;
        }
        waitpid(info.si_pid, NULL, 0);
    }
}

/* Sleeps until a child ends or the next check is due. True if we are to stop. */
static bool wait_for_news(const launch *run) {
    double wait_ms = run->order.memory_limit || run->order.spans ? POLL_MS : LONGEST_POLL_MS;
    double left_ms = (run->order.time_limit - run->report.wall_seconds) * 1000 + 1;
    if (run->order.time_limit > 0 && left_ms < wait_ms) {
        wait_ms = left_ms;
    }
    struct pollfd watched[] = {{run->socket, POLLIN, 0}, {run->signals, POLLIN, 0}};
    poll(watched, 2, (int)wait_ms);
    struct signalfd_siginfo info;
    if (watched[1].revents && read(run->signals, &info, sizeof info) == sizeof info &&
        info.ssi_signo != SIGCHLD) {
        return true;
    }
    return watched[0].revents != 0;
}

static bool over_memory(launch *run, bool scan) {
    uint64_t limit = run->order.memory_limit;
    uint64_t bytes = scan ? descendants_resident_bytes(limit) : resident_bytes(run->program);
    if (bytes > limit) {
        run->report.peak_memory = bytes;
    }
    return bytes > limit;
}

/* Restarts the clock unless the span that ran at the last look is still running. */
static void follow_spans(launch *run, double now) {
    unsigned span = *run->order.spans;
    if (span != run->span || span % 2 == 0) {
        run->started = now;
        run->waited_before = run->busiest.waiting;
    } else if (now - run->looked > longest_gap_seconds) {
        run->started += now - run->looked - longest_gap_seconds;
    }
    run->span = span;
    run->looked = now;
}

/* A program can crowd the CPUs itself, so no more than nine tenths of its time is excused. */
static double counted_seconds(launch *run) {
    double now = clock_seconds();
    if (run->order.excuse_waiting) {
        find_busiest_thread(run->program, &run->busiest);
    }
    if (run->order.spans) {
        follow_spans(run, now);
    }
    double elapsed = now - run->started, waited = run->busiest.waiting - run->waited_before;
    return waited <= 0 ? elapsed : waited < 0.9 * elapsed ? elapsed - waited : 0.1 * elapsed;
}

static void watch_program(launch *run) {
    launch_report *report = &run->report;
    for (unsigned polls = 1;; polls++) {
        bool stop = wait_for_news(run);
        report->wall_seconds = counted_seconds(run);
        bool ended = program_ended(run);
        if (run->order.time_limit > 0 && report->wall_seconds > run->order.time_limit) {
            report->outcome = CHILD_TIME_LIMIT;
        } else if (stop && !ended) {
            report->outcome = CHILD_INTERRUPTED;
        } else if (!ended &&
                   !(run->order.memory_limit && over_memory(run, polls % POLLS_PER_SCAN == 0))) {
            continue;
        }
        return;
    }
}

/* Orphans come to us, so having no child means having no descendant. */
static void end_all_processes(pid_t program) {
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, NULL, 0);
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped == 0) {
            if (!kill_descendants()) {
                return;
            }
            poll(NULL, 0, 1);
        }
    }
}

static void add_usage(launch *run) {
    launch_report *report = &run->report;
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    report->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
    uint64_t peak = (uint64_t)usage.ru_maxrss * 1024;
    report->peak_memory = peak > report->peak_memory ? peak : report->peak_memory;
    if (run->order.memory_limit && report->peak_memory > run->order.memory_limit &&
        report->outcome != CHILD_NOT_STARTED) {
        report->outcome = CHILD_MEMORY_LIMIT;
    }
}

static int open_signals(void) {
    static const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        sigaddset(&set, numbers[i]);
    }
    sigprocmask(SIG_SETMASK, &set, NULL);
    return signalfd(-1, &set, SFD_CLOEXEC);
}

int supervise(const launch_order *order, int socket, launch_start *start, void *user) {
    launch run = {.order = *order, .socket = socket, .signals = open_signals()};
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int failure = run.signals < 0 ? errno : start_program(&run, start, user);
    if (failure) {
        run.report = (launch_report){.outcome = CHILD_NOT_STARTED, .code = failure};
    } else {
        watch_program(&run);
    }
    if (run.program > 0) {
        end_all_processes(run.program);
    }
    add_usage(&run);
    return send(socket, &run.report, sizeof run.report, MSG_NOSIGNAL) < 0 ? 3 : 0;
}
