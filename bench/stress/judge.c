/* What the two kinds of judge share. */
#include "bench/stress/judge.h"

#include <signal.h>
#include <stdarg.h>
#include <string.h>

const char *verdict_name(verdict kind) {
    static const char *const names[] = {"accepted",     "wrong answer", "crash",      "time limit",
                                        "memory limit", "output limit", "interrupted"};
    return names[kind];
}

void set_verdict(judgement *result, verdict kind, const char *format, ...) {
    result->verdict = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->detail, sizeof result->detail, format, arguments);
    va_end(arguments);
}

static const char *signal_name(int number) {
    static const char *const names[] = {
        [SIGILL] = "SIGILL, ",   [SIGTRAP] = "SIGTRAP, ", [SIGABRT] = "SIGABRT, ",
        [SIGBUS] = "SIGBUS, ",   [SIGFPE] = "SIGFPE, ",   [SIGKILL] = "SIGKILL, ",
        [SIGSEGV] = "SIGSEGV, ", [SIGPIPE] = "SIGPIPE, ", [SIGTERM] = "SIGTERM, "};
    return (size_t)number < COUNT_OF(names) && names[number] ? names[number] : "";
}

void set_crash(judgement *result, bool signaled, int code) {
    result->cause = signaled ? code : -code;
    if (signaled) {
        set_verdict(result, VERDICT_CRASH, "killed by signal %d (%s%s)", code, signal_name(code),
                    strsignal(code));
    } else {
        set_verdict(result, VERDICT_CRASH, "ended the process with exit status %d", code);
    }
}

judgement judge_once(const subject *judged, const fb_case *instance) {
    const run_limits *limits = &judged->limits;
    judgement result =
        judged->command ? judge_program(judged, instance) : judge_variants(judged, instance);
    if (result.verdict == VERDICT_TIME_LIMIT) {
        set_verdict(&result, VERDICT_TIME_LIMIT, "still running after %g s", limits->seconds);
    } else if (result.verdict == VERDICT_MEMORY_LIMIT) {
        set_verdict(&result, VERDICT_MEMORY_LIMIT, "reached %.1f MB, past the limit of %g MB",
                    result.memory_mb, limits->memory_mb);
    }
    return result;
}

judgement judge_case(const subject *judged, const fb_case *instance) {
    judgement result = judge_once(judged, instance);
    bool had_the_processor = result.cpu_seconds >= 0.9 * judged->limits.seconds;
    if (result.verdict == VERDICT_TIME_LIMIT && !had_the_processor) {
        result = judge_once(judged, instance);
    }
    return result;
}
