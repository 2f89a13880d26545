/* What stress does with a failure: save it, shrink it within the time allowed, and report both. */
#include "bench/stress/findings.h"

#include "bench/process/child.h"
#include "bench/stress/case_files.h"
#include "bench/stress/shrink.h"
#include "bench/support/diagnostics.h"
#include "bench/support/files.h"
#include "bench/support/progress.h"
#include "generators/cases/edit.h"

#include <inttypes.h>
#include <stdlib.h>

/* Shrinking walks right up to a limit, where a replay could go either way. So it holds candidates
 * to limits that are wider by these factors. */
static const double time_margin = 1.5, memory_margin = 1.2;
/* A time limit on so few cells is an endless loop, which a far shorter wait shows just as well. */
enum { MOST_CELLS_OF_A_HANG = 10000, IMPATIENCE = 10 };

typedef struct pursuit {
    subject judged;    /* only the contender that failed */
    judgement failure; /* of the smallest case so far */
    double seconds, deadline;
    progress bar;
} pursuit;

static bool fails_alike(const judgement *first, const judgement *second) {
    return first->verdict == second->verdict && first->cause == second->cause;
}

static bool must_stop(void *user) {
    const pursuit *state = user;
    bool waits = state->failure.verdict == VERDICT_TIME_LIMIT;
    double left = state->deadline - seconds_now();
    return interrupted() || left < (waits ? state->judged.limits.seconds : 0);
}

static shrink_reply try_case(void *user, const fb_case *candidate) {
    pursuit *state = user;
    double left = state->deadline - seconds_now();
    progress_update(&state->bar, 1 - left / state->seconds, "shrinking");
    judgement result = judge_once(&state->judged, candidate);
    if (!fails_alike(&result, &state->failure)) {
        return result.verdict == VERDICT_INTERRUPTED ? SHRINK_STOP : SHRINK_PASSES;
    }
    state->failure = result;
    return SHRINK_FAILS;
}

/* Returns whether the shrinking ran to its end. */
static bool shrink_within(pursuit *state, run_limits limits, const case_plan *plan,
                          fb_case *instance) {
    verdict kind = state->failure.verdict;
    bool logic_error = kind != VERDICT_TIME_LIMIT && kind != VERDICT_MEMORY_LIMIT;
    const shrink_request request = {try_case, must_stop, state, logic_error ? plan : NULL};
    state->judged.limits = limits;
    return shrink_case(&request, instance);
}

static bool shrink_hang(pursuit *state, run_limits limits, fb_case *instance) {
    fb_case smaller;
    fb_error error;
    if (case_copy(instance, &smaller, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    run_limits impatient = limits;
    impatient.seconds /= IMPATIENCE;
    state->deadline -= 1.1 * limits.seconds; /* kept for the full wait below */
    bool minimal = shrink_within(state, impatient, NULL, &smaller);
    state->deadline += 1.1 * limits.seconds;
    state->judged.limits = limits;
    if (case_hash(&smaller) == case_hash(instance) ||
        (!must_stop(state) && try_case(state, &smaller) == SHRINK_FAILS)) {
        fb_case_free(instance);
        *instance = smaller;
        return minimal;
    }
    fb_case_free(&smaller);
    return shrink_within(state, limits, NULL, instance);
}

static bool shrink_failure(pursuit *state, const case_plan *plan, fb_case *instance) {
    const run_limits given = state->judged.limits;
    run_limits wider = {given.seconds * time_margin, given.memory_mb * memory_margin,
                        given.stack_mb * memory_margin};
    const fb_grid *grid = &instance->input.grid;
    bool hangs = state->failure.verdict == VERDICT_TIME_LIMIT &&
                 grid->rows * grid->cols <= MOST_CELLS_OF_A_HANG;
    bool minimal =
        hangs ? shrink_hang(state, given, instance) : shrink_within(state, wider, plan, instance);
    state->judged.limits = given;
    progress_clear(&state->bar);
    return minimal;
}

/* A file is named by its contents, so that no run and no shard overwrites another's. Returns the
 * path of the input, to be freed. */
static char *save_failure(const stress_options *options, const char *kind,
                          const fb_case *instance) {
    const char *folder = options->out ? options->out : "floodbench-failures";
    char *stem = format_text("%s/%s-%s-%010" PRIx64, folder,
                             fb_problem_describe(options->plan.problem)->name, kind,
                             case_hash(instance) >> 24);
    fflush(stdout);
    make_folders(folder);
    save_case(stem, instance);
    printf("saved: %s.in and .ans\n", stem);
    fflush(stdout);
    char *path = format_text("%s.in", stem);
    free(stem);
    return path;
}

static void print_shrunk(const pursuit *state, const fb_case *instance, bool minimal) {
    char *size = describe_size(instance);
    verdict kind = state->failure.verdict;
    printf("\nshrunk to: %s (%s)\n", size,
           minimal         ? "nothing more can be dropped"
           : interrupted() ? "interrupted"
                           : "--shrink-seconds ran out");
    if (kind == VERDICT_WRONG_ANSWER || kind == VERDICT_CRASH) {
        printf("there: %s\n", state->failure.detail);
    }
    free(size);
}

void pursue_failure(const stress_options *options, const judgement *result, const char *origin,
                    fb_case *instance) {
    print_verdict(&options->judged, result, origin, instance);
    bool shrinks = options->shrink_seconds > 0;
    if (!shrinks && options->inputs.count > 0) {
        print_error_tail(result); /* a replay, of a file that is saved already */
        return;
    }
    char *path = save_failure(options, "original", instance);
    pursuit state = {options->judged, *result, options->shrink_seconds,
                     seconds_now() + options->shrink_seconds, progress_start()};
    if (!state.judged.command) {
        state.judged.contenders += result->contender;
        state.judged.contender_count = 1;
    }
    if (shrinks) {
        bool minimal = shrink_failure(&state, &options->plan, instance);
        print_shrunk(&state, instance, minimal);
        free(path);
        path = save_failure(options, "shrunk", instance);
    }
    print_small_case(instance);
    print_error_tail(&state.failure);
    print_replay(&options->judged, result, instance, path);
    free(path);
}
