/* What both kinds of sample share: mostly, putting a failure into words. */
#include "bench/measure/sample.h"

#include "bench/base/environment.h"
#include "bench/results/text.h"

#include <errno.h>
#include <signal.h>

sample take_sample(sampler *runner, prepared_case *current, json_t *record) {
    bool placed = runner->placed && runner->who.threads > 0;
    if (placed) {
        run_on_first(runner->placed, runner->who.threads);
    }
    const sample taken = (runner->who.kind == TIMING_KERNEL ? sample_kernel : sample_process)(
        runner, current, record);
    if (placed) {
        restore_affinity();
    }
    return taken;
}

void add_sample(measurement *measured, double figure) {
    measured->samples = g_renew(double, measured->samples, measured->sample_count + 1);
    measured->samples[measured->sample_count++] = figure;
}

sample sample_with_status(result_status status, const char *format, ...) {
    sample taken = {.status = status};
    va_list values;
    va_start(values, format);
    vsnprintf(taken.detail, sizeof taken.detail, format, values);
    va_end(values);
    return taken;
}

static sample describe_end(const child_result *child, double limit_seconds) {
    switch (child->outcome) {
    case CHILD_TIME_LIMIT:
        return sample_with_status(RESULT_TIMEOUT, "stopped after %s",
                                  format_time(limit_seconds * 1e9).text);
    case CHILD_OUTPUT_LIMIT:
        return sample_with_status(RESULT_WRONG, "far more output than the answer has");
    case CHILD_MEMORY_LIMIT:
        return sample_with_status(RESULT_CRASH, "stopped at %s of memory",
                                  format_memory(child->peak_memory).text);
    case CHILD_SIGNALED:
        if (child->machine_stack_short) {
            return sample_with_status(
                RESULT_OUT_OF_MEMORY,
                "the stack is held by `ulimit -Hs`; raise that, or give --stack-limit");
        }
        return sample_with_status(RESULT_CRASH, "signal %d (%s)", child->code,
                                  strsignal(child->code));
    case CHILD_NOT_STARTED:
        return sample_with_status(RESULT_CRASH, "could not start: %s", strerror(child->code));
    default:
        return sample_with_status(RESULT_CRASH, "exit status %d", child->code);
    }
}

/* Unless a solver returns FB_ERROR_MEMORY, the only signs are the system's SIGKILL, and the last
 * words of floodbench, libgomp, the C++ library or the loader. */
static bool ran_out_of_memory(const child_result *child) {
    static const char *const last_words[] = {"out of memory", "Cannot allocate memory", "bad_alloc",
                                             "Thread creation failed", "failed to map segment"};
    bool ended = child->outcome == CHILD_EXITED || child->outcome == CHILD_SIGNALED;
    for (size_t i = 0; ended && i < COUNT_OF(last_words); i++) {
        if (strcasestr(child->error_tail, last_words[i])) {
            return true;
        }
    }
    return child->machine_out_of_memory ||
           (child->outcome == CHILD_NOT_STARTED && child->code == ENOMEM);
}

sample failed_own_sample(const child_result *child, double limit_seconds) {
    sample taken = failed_sample(child, limit_seconds);
    taken.status = ran_out_of_memory(child) ? RESULT_OUT_OF_MEMORY : taken.status;
    return taken;
}

/* A scheduler signals a job's processes one by one. If ours is about to come, this is no crash. */
static void await_own_signal(const child_result *child) {
    if (child->outcome == CHILD_SIGNALED &&
        (child->code == SIGUSR1 || child->code == SIGTERM || child->code == SIGKILL)) {
        g_usleep(G_USEC_PER_SEC / 5);
    }
}

sample failed_sample(const child_result *child, double limit_seconds) {
    await_own_signal(child);
    sample taken = describe_end(child, limit_seconds);
    g_autofree char *tail = g_strchomp(g_strdup(child->error_tail));
    const char *newline = strrchr(tail, '\n');
    g_strlcpy(taken.message, newline ? newline + 1 : tail, sizeof taken.message);
    return taken;
}
