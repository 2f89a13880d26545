/* Judging an outside program by its standard input and output. */
#include "bench/stress/judge.h"

#include "bench/process/child.h"
#include "bench/process/output_check.h"
#include "bench/support/diagnostics.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* A program may print twice the right output, and this much more. */
enum { OUTPUT_ALLOWANCE = 4 << 20 };

/* A file with no name, so that nothing is left of it however we end. */
static FILE *input_in_memory(const fb_case *instance) {
    int descriptor = memfd_create("input", MFD_CLOEXEC);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream) {
        die(EXIT_MACHINE, "cannot make a file for the input: %s", strerror(errno));
    }
    fb_error error;
    if (fb_write_case(stream, instance, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    return stream;
}

static child_result run_program(const subject *judged, const fb_case *instance,
                                size_t output_limit) {
    FILE *input = input_in_memory(instance);
    char *path = format_text("/proc/self/fd/%d", fileno(input));
    const child_request request = {.argv = judged->command,
                                   .input_path = path,
                                   .time_limit = judged->limits.seconds,
                                   .memory_limit = (uint64_t)(judged->limits.memory_mb * MEGABYTE),
                                   .stack_limit = (uint64_t)(judged->limits.stack_mb * MEGABYTE),
                                   .output_limit = output_limit,
                                   .excuse_waiting = true};
    child_result run = child_run(&request);
    free(path);
    fclose(input);
    return run;
}

static _Noreturn void reject_command(const char *name, int cause) {
    const char *hint = "";
    if (cause == ENOENT && strchr(name, ' ')) {
        hint = " (no shell is used: give each argument as a word of its own)";
    } else if (cause == ENOENT && !strchr(name, '/')) {
        hint = " (a name without a slash is looked up on PATH; a file here needs ./)";
    }
    die(cause == ENOMEM || cause == EAGAIN ? EXIT_MACHINE : EXIT_USAGE, "cannot run '%s': %s%s",
        name, strerror(cause), hint);
}

judgement judge_program(const subject *judged, const fb_case *instance) {
    size_t expected_size;
    char *expected = expected_output(&instance->input, &expected_size);
    child_result run = run_program(judged, instance, 2 * expected_size + OUTPUT_ALLOWANCE);
    judgement result = {.seconds = run.wall_seconds,
                        .cpu_seconds = run.cpu_seconds,
                        .memory_mb = (double)run.peak_memory / MEGABYTE};
    snprintf(result.error_tail, sizeof result.error_tail, "%s", run.error_tail);
    output_difference difference;
    switch (run.outcome) {
    case CHILD_NOT_STARTED:
        reject_command(judged->command[0], run.code);
    case CHILD_INTERRUPTED:
        result.verdict = VERDICT_INTERRUPTED;
        break;
    case CHILD_TIME_LIMIT:
        result.verdict = VERDICT_TIME_LIMIT;
        break;
    case CHILD_MEMORY_LIMIT:
        result.verdict = VERDICT_MEMORY_LIMIT;
        break;
    case CHILD_OUTPUT_LIMIT:
        set_verdict(&result, VERDICT_OUTPUT_LIMIT,
                    "printed more than %zu bytes, where the answer takes %zu", run.output_size,
                    expected_size);
        break;
    default:
        if (run.code != 0) {
            set_crash(&result, run.outcome == CHILD_SIGNALED, run.code);
        } else if (!outputs_match(instance->input.problem, expected, expected_size, run.output,
                                  run.output_size, &difference)) {
            set_verdict(&result, VERDICT_WRONG_ANSWER, "%s", difference.text);
        }
    }
    child_result_free(&run);
    free(expected);
    return result;
}
