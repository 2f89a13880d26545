/* From the way that a process ended, and what it printed, to a verdict in words. */
#include "bench/judge/verdict.h"

#include "bench/base/diagnostics.h"
#include "bench/subjects/problems/problem.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* A program may print twice the right output, and this much more. A wrong answer can be far longer
 * than the right one, as when it has many regions for one. */
enum { OUTPUT_ALLOWANCE = 4 << 20, OUTPUT_PER_INPUT_BYTE = 16 };

const char *verdict_name(verdict kind) {
    static const char *const names[] = {[VERDICT_ACCEPTED] = "accepted",
                                        [VERDICT_WRONG_ANSWER] = "wrong answer",
                                        [VERDICT_CRASH] = "crash",
                                        [VERDICT_TIME_LIMIT] = "time limit",
                                        [VERDICT_MEMORY_LIMIT] = "memory limit",
                                        [VERDICT_OUTPUT_LIMIT] = "output limit",
                                        [VERDICT_INTERRUPTED] = "interrupted",
                                        [VERDICT_INCOMPLETE] = "incomplete",
                                        [VERDICT_COMPILE_ERROR] = "compile error",
                                        [VERDICT_NOT_JUDGED] = "not judged"};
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

/* Keeps the first word like StackOverflowError or NullPointerException. */
static bool find_exception(const char *text, judgement *result) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    static const char *const endings[] = {"Error", "Exception"};
    for (size_t length; *text; text += length ? length : 1) {
        length = strspn(text, letters);
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            size_t ending = strlen(endings[i]);
            if (length > ending && *text <= 'Z' &&
                strncmp(text + length - ending, endings[i], ending) == 0) {
                snprintf(result->exception, sizeof result->exception, "%.*s", (int)length, text);
                return true;
            }
        }
    }
    return false;
}

void set_crash(judgement *result, const child_result *run) {
    if (run->outcome == CHILD_SIGNALED) {
        result->cause = run->code;
        set_verdict(result, VERDICT_CRASH, "killed by signal %d (%s%s)", run->code,
                    signal_name(run->code), strsignal(run->code));
        return;
    }
    bool named = find_exception(run->error_head, result) || find_exception(run->error_tail, result);
    result->cause = -run->code;
    set_verdict(result, VERDICT_CRASH, "ended the process with exit status %d%s%s", run->code,
                named ? ", after " : "", result->exception);
}

judgement judge_ending(const child_result *run, const run_limits *limits) {
    if (run->machine_out_of_memory) {
        die(EXIT_MACHINE, "out of memory: the system killed the process that was being judged");
    }
    judgement result = {.seconds = run->wall_seconds,
                        .cpu_seconds = run->cpu_seconds,
                        .memory_mb = (double)run->peak_memory / MEGABYTE,
                        .output_size = run->output_size,
                        .error_size = run->error_size};
    memcpy(result.error_head, run->error_head, sizeof result.error_head);
    memcpy(result.error_tail, run->error_tail, sizeof result.error_tail);
    for (size_t i = 0; i < run->output_size && i + 1 < sizeof result.output; i++) {
        result.output[i] = (char)(run->output[i] ? run->output[i] : '?');
    }
    if (run->outcome == CHILD_INTERRUPTED) {
        result.verdict = VERDICT_INTERRUPTED;
    } else if (run->outcome == CHILD_TIME_LIMIT) {
        set_verdict(&result, VERDICT_TIME_LIMIT, "still running after %g s", limits->seconds);
    } else if (run->outcome == CHILD_MEMORY_LIMIT) {
        set_verdict(&result, VERDICT_MEMORY_LIMIT,
                    result.memory_mb > limits->memory_mb
                        ? "reached %.1f MB, past the limit of %g MB"
                        : "ran out of heap at %.1f MB, under a limit of %g MB",
                    result.memory_mb, limits->memory_mb);
    } else if (run->outcome == CHILD_OUTPUT_LIMIT) {
        set_verdict(&result, VERDICT_OUTPUT_LIMIT, "printed more than %zu bytes", run->output_size);
    } else if (run->code != 0) {
        set_crash(&result, run);
    }
    return result;
}

judgement judge_program(const program *prepared, const fb_case *instance) {
    size_t input_size, expected_size;
    char *expected = right_output(instance, &expected_size);
    if (!expected) {
        return (judgement){.verdict = VERDICT_INTERRUPTED};
    }
    char *input = case_text(instance, &input_size);
    child_result run =
        program_run(prepared, input, input_size,
                    2 * expected_size + OUTPUT_PER_INPUT_BYTE * input_size + OUTPUT_ALLOWANCE);
    judgement result = judge_ending(&run, &prepared->limits);
    fb_difference difference;
    if (result.verdict == VERDICT_OUTPUT_LIMIT) {
        set_verdict(&result, VERDICT_OUTPUT_LIMIT,
                    "printed more than %zu bytes, where the answer takes %zu", run.output_size,
                    expected_size);
    } else if (result.verdict == VERDICT_ACCEPTED &&
               fb_describe_output_difference(problem_of(instance->input.problem)->descriptor,
                                             expected, expected_size, run.output, run.output_size,
                                             &difference)) {
        set_verdict(&result, VERDICT_WRONG_ANSWER, "%s", difference.text);
    }
    child_result_free(&run);
    free(input);
    free(expected);
    return result;
}

bool fails_alike(const judgement *first, const judgement *second) {
    return first->verdict == second->verdict && first->cause == second->cause &&
           strcmp(first->exception, second->exception) == 0;
}

bool deserves_another_try(const judgement *result, const run_limits *limits) {
    return result->verdict == VERDICT_TIME_LIMIT && result->cpu_seconds < 0.9 * limits->seconds;
}
