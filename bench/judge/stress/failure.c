/* Shrinking a failure under a deadline, and saving it before and after. */
#include "bench/judge/stress/failure.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/progress.h"
#include "bench/judge/stress/findings.h"
#include "bench/judge/stress/shrink.h"
#include "bench/judge/suite/saved_cases.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/edit.h"

#include <inttypes.h>
#include <stdlib.h>

/* Shrinking walks right up to a limit, where a replay could go either way. So it holds candidates
 * to limits that are wider by these factors. */
static const double time_margin = 1.5, memory_margin = 1.2;
/* A time limit on so few cells is an endless loop, which a far shorter wait shows just as well. */
enum { MOST_CELLS_OF_A_HANG = 10000, IMPATIENCE = 10 };

typedef struct pursuit {
    subject judged; /* only the variant that failed */
    tag_set avoided;
    judgement failure; /* of the smallest case so far */
    double seconds, deadline;
    progress bar;
} pursuit;

static bool is_logic_error(const judgement *result) {
    return result->verdict != VERDICT_TIME_LIMIT && result->verdict != VERDICT_MEMORY_LIMIT;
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
    if ((state->avoided && case_tags(candidate) & state->avoided) || !case_is_legal(candidate)) {
        return SHRINK_PASSES;
    }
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
    const shrink_request request = {try_case, must_stop, state,
                                    is_logic_error(&state->failure) ? plan : NULL};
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
    const char *folder = failures_folder(options);
    char *stem =
        format_text("%s/%s-%s-%010" PRIx64, folder, problem_of(options->plan.problem)->file_name,
                    kind, case_hash(instance) >> 24);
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

static void print_tags(const stress_options *options, const failure *found) {
    char *names = describe_tags(options->plan.problem, found->tags);
    if (*names) {
        printf("tags: %s\n", names);
    }
    free(names);
}

static void print_corner_hint(fb_problem problem, tag_set tags) {
    char *corners = describe_tags(problem, tags & corner_tags(problem));
    if (*corners) {
        printf("hint: to look past a harmless corner (%s), give --skip TAG or --keep-going\n",
               corners);
    }
    free(corners);
}

char *pursue_failure(const stress_options *options, const subject *judged, failure *found,
                     tag_set avoided) {
    fb_case *instance = &found->instance;
    print_verdict(judged, &found->result, found->origin, instance);
    print_tags(options, found);
    bool shrinks = options->shrink_seconds > 0;
    bool replay = !shrinks && options->inputs.count > 0; /* of a file that is saved already */
    char *path = replay ? copy_text(found->origin) : save_failure(options, "original", instance);
    pursuit state = {.judged = *judged,
                     .avoided = avoided,
                     .failure = found->result,
                     .seconds = options->shrink_seconds,
                     .deadline = seconds_now() + options->shrink_seconds,
                     .bar = progress_start()};
    if (!judged->program) {
        state.judged.setups += found->result.setup;
        state.judged.setup_count = 1;
        state.failure.setup = 0;
    }
    if (shrinks) {
        bool minimal = shrink_failure(&state, &options->plan, instance);
        print_shrunk(&state, instance, minimal);
        free(path);
        path = save_failure(options, "shrunk", instance);
    }
    print_small_case(judged, &state.failure, instance);
    print_errors(stdout, &state.failure);
    print_language_hint(options, judged, state.failure.verdict);
    if (!options->keep_going && options->inputs.count == 0 && is_logic_error(&state.failure)) {
        print_corner_hint(options->plan.problem, found->tags);
    }
    if (!replay) {
        print_replay(options, &state.judged, &state.failure, instance, path);
    }
    if (state.failure.verdict == VERDICT_WRONG_ANSWER) {
        found->result = state.failure; /* its detail names a place in the shrunk case */
    }
    return path;
}
