/* From the way that a process ended, and what it printed, to a verdict in words. */
#include "bench/judge/verdict.h"

#include "bench/base/diagnostics.h"
#include "bench/subjects/problems/description.h"
#include "generators/cases/edit.h"

#include <glib.h>
#include <sys/resource.h>

/* A program may print twice the right output, and this much more. A wrong answer can be far longer
 * than the right one, as when it has many regions for one. */
enum { OUTPUT_ALLOWANCE = 4 << 20, OUTPUT_PER_INPUT_BYTE = 16 };
/* A right program may recurse once for each cell, with frames of up to this size. */
enum { LARGE_FRAME = 256 };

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

bool is_rejection(verdict kind) {
    return (kind >= VERDICT_WRONG_ANSWER && kind <= VERDICT_OUTPUT_LIMIT) ||
           kind == VERDICT_COMPILE_ERROR;
}

void set_verdict(judgement *result, verdict kind, const char *format, ...) {
    result->verdict = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->detail, sizeof result->detail, format, arguments);
    va_end(arguments);
}

/* Keeps the first word like StackOverflowError or NullPointerException. */
static bool find_exception(const char *text, judgement *result) {
    g_auto(GStrv) parts = g_regex_split_simple(
        "(?<![A-Za-z])([A-Z][A-Za-z]*(?:Error|Exception))(?![A-Za-z])", text, G_REGEX_RAW, 0);
    g_strlcpy(result->exception, parts[0] && parts[1] ? parts[1] : "", sizeof result->exception);
    return *result->exception;
}

void set_crash(judgement *result, const child_result *run) {
    if (run->outcome == CHILD_SIGNALED) {
        const char *name = sigabbrev_np(run->code);
        result->cause = run->code;
        set_verdict(result, VERDICT_CRASH, "killed by signal %d (SIG%s, %s)", run->code,
                    name ? name : "RT", strsignal(run->code));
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

/* Whether a stack that `ulimit -Hs` has cut may be too small for this case. */
static bool may_need_more_stack(const fb_case *instance) {
    struct rlimit stack;
    return getrlimit(RLIMIT_STACK, &stack) == 0 &&
           stack.rlim_max / LARGE_FRAME < case_cell_count(instance);
}

static judgement judge_program(const program *prepared, const fb_case *instance) {
    size_t input_size, expected_size;
    g_autofree char *expected = right_output(instance, &expected_size);
    if (!expected) {
        return (judgement){.verdict = VERDICT_INTERRUPTED};
    }
    g_autofree char *input = case_text(instance, &input_size);
    child_result run =
        program_run(prepared, input, input_size,
                    2 * expected_size + OUTPUT_PER_INPUT_BYTE * input_size + OUTPUT_ALLOWANCE);
    judgement result = judge_ending(&run, &prepared->limits);
    const description *form = problem_of(instance->input.problem)->form;
    fb_difference difference;
    if (result.verdict == VERDICT_OUTPUT_LIMIT) {
        set_verdict(&result, VERDICT_OUTPUT_LIMIT,
                    "printed more than %zu bytes, where the answer takes %zu", run.output_size,
                    expected_size);
    } else if (run.machine_stack_short && may_need_more_stack(instance)) {
        set_verdict(&result, VERDICT_NOT_JUDGED,
                    "it crashed, but `ulimit -Hs` kept it from the stack that it is due; raise "
                    "that, or give --stack-limit");
    } else if (result.verdict == VERDICT_ACCEPTED && prepared->files.input &&
               !wrote_output_file(prepared)) {
        set_verdict(&result, VERDICT_WRONG_ANSWER,
                    "wrote no file %s; it must read %s, and write that, in the current folder",
                    prepared->files.output, prepared->files.input);
    } else if (result.verdict == VERDICT_ACCEPTED && is_blank(expected) && !is_blank(run.output) &&
               !(form && form->checker)) {
        set_verdict(&result, VERDICT_NOT_JUDGED,
                    "the reference printed nothing, and the program did; either may be at fault");
    } else if (result.verdict == VERDICT_ACCEPTED &&
               output_is_wrong(instance,
                               (output_pair){expected, expected_size, run.output, run.output_size},
                               &difference)) {
        set_verdict(&result, interrupted() ? VERDICT_INTERRUPTED : VERDICT_WRONG_ANSWER, "%s",
                    difference.text);
    }
    child_result_free(&run);
    return result;
}

judgement judge_once(const subject *judged, const fb_case *instance) {
    if (!judged->program) {
        return judge_variants(judged, instance);
    }
    program limited = *judged->program;
    limited.limits = judged->limits;
    return judge_program(&limited, instance);
}

bool timed_out_idly(const subject *judged, const judgement *result) {
    return result->verdict == VERDICT_TIME_LIMIT &&
           result->cpu_seconds < 0.9 * judged->limits.seconds;
}

judgement judge_case(const subject *judged, const fb_case *instance) {
    judgement result = judge_once(judged, instance);
    return timed_out_idly(judged, &result) ? judge_once(judged, instance) : result;
}

judgement find_margin(const subject *judged, const fb_case *instance, judgement *result) {
    bool slow = result->verdict == VERDICT_TIME_LIMIT;
    if (!slow && result->verdict != VERDICT_MEMORY_LIMIT) {
        return (judgement){.verdict = VERDICT_NOT_JUDGED};
    }
    subject lenient = *judged;
    lenient.limits.seconds *= 1 + MARGINAL_TIME;
    lenient.limits.memory_mb *= 1 + MARGINAL_MEMORY;
    const judgement again = judge_once(&lenient, instance);
    result->marginal = again.verdict == VERDICT_ACCEPTED;
    if (result->marginal) {
        g_autofree char *words =
            g_strdup_printf(slow ? "; marginal: given more time, it passed in %.2f s"
                                 : "; marginal: given more memory, it passed with %.1f MB",
                            slow ? again.seconds : again.memory_mb);
        g_strlcat(result->detail, words, sizeof result->detail);
    }
    return again;
}

bool fails_alike(const judgement *first, const judgement *second) {
    return first->verdict == second->verdict && first->cause == second->cause &&
           strcmp(first->exception, second->exception) == 0;
}
