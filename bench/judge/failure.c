/* Shrinking a failure under a deadline, and saving it before and after. */
#include "bench/judge/campaign.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/progress.h"
#include "bench/judge/shrink.h"
#include "bench/judge/test_sets.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/edit.h"

#include <glib.h>
#include <inttypes.h>

/* Shrinking walks right up to a limit, where a replay could go either way. So it holds candidates
 * to limits that are wider by these factors. */
static const double time_margin = 1.5, memory_margin = 1.2;
/* A time limit on so few cells is an endless loop, which a far shorter wait shows just as well. */
enum { MOST_CELLS_OF_A_HANG = 10000 };
static const double impatience = 10;
/* Where a failure comes and goes, a candidate gets the tries in which the first case would fail
 * this often. Where only a candidate shows that it does, those after it get FEW_TRIES. */
enum { EXPECTED_FAILURES = 3, FEW_TRIES = 8 };

typedef struct pursuit {
    subject judged; /* only the variant that failed */
    tag_set avoided;
    judgement failure; /* of the smallest case so far */
    uint64_t tries;    /* that a candidate gets to fail in */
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

/* `result` is that of the last try. */
static bool fails_again(pursuit *state, const fb_case *candidate, judgement *result) {
    for (uint64_t tries = 1;; tries++) {
        *result = judge_once(&state->judged, candidate);
        if (fails_alike(result, &state->failure)) {
            return true;
        }
        if (tries >= state->tries || must_stop(state)) {
            return false;
        }
    }
}

/* A candidate must fail twice, or luck would lead to cases that hardly ever fail. A steady limit is
 * spared that, as each try takes the whole wait. */
static shrink_reply try_case(void *user, const fb_case *candidate) {
    pursuit *state = user;
    double left = state->deadline - seconds_now();
    progress_update(&state->bar, 1 - left / state->seconds, "shrinking");
    if ((state->avoided && case_tags(candidate) & state->avoided) || !case_is_legal(candidate)) {
        return SHRINK_PASSES;
    }
    judgement result;
    bool fails = fails_again(state, candidate, &result);
    if (fails && (is_logic_error(&result) || state->tries > 1)) {
        fails = fails_again(state, candidate, &result);
        state->tries = MAX(state->tries, fails ? 1 : FEW_TRIES);
    }
    if (!fails) {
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
    require_success(case_copy(instance, &smaller, &error), NULL, &error);
    run_limits impatient = limits;
    impatient.seconds /= impatience;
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
    bool hangs = state->failure.verdict == VERDICT_TIME_LIMIT &&
                 case_cell_count(instance) <= MOST_CELLS_OF_A_HANG;
    bool minimal =
        hangs ? shrink_hang(state, given, instance) : shrink_within(state, wider, plan, instance);
    state->judged.limits = given;
    progress_clear(&state->bar);
    return minimal;
}

char *save_failure(const stress_request *request, const char *kind, const fb_case *instance) {
    g_autofree char *name = g_strdup_printf("%s/%s-%s-%010" PRIx64, request->folder,
                                            problem_of(request->chosen->problem)->file_name, kind,
                                            case_hash(instance) >> 24);
    g_autofree char *stem = g_strdup(name);
    for (unsigned copy = 2; !may_save_case(stem, instance); copy++) { /* the user has edited it */
        g_free(stem);
        stem = g_strdup_printf("%s-%u", name, copy);
    }
    fflush(stdout);
    make_folders(request->folder);
    save_case(stem, instance);
    printf("saved: %s.in and .ans\n", stem);
    fflush(stdout);
    return g_strdup_printf("%s.in", stem);
}

static void print_shrunk(const pursuit *state, const fb_case *instance, bool minimal) {
    g_autofree char *size = describe_size(instance);
    verdict kind = state->failure.verdict;
    printf("\nshrunk to: %s (%s)\n", size,
           minimal && state->tries > 1 ? "no smaller case failed as often"
           : minimal                   ? "nothing more can be dropped"
           : interrupted()             ? "interrupted"
                                       : "--shrink-seconds ran out");
    if (kind == VERDICT_WRONG_ANSWER || kind == VERDICT_CRASH) {
        printf("there: %s\n", state->failure.detail);
    }
    print_tries(&state->judged, &state->failure);
}

/* A failure on a corner case, such as one row, may have nothing to do with the corner. So this
 * speaks only if the subject passes some cases outside it. */
static void print_corner_hint(const stress_request *request, const subject *judged,
                              const fb_case *instance, tag_set corners) {
    const case_plan plan = plan_like(request->plans, instance);
    uint32_t passed = 0;
    for (uint32_t index = 0; corners && passed < PROBES && index < 20 * PROBES; index++) {
        fb_case probe;
        if (draw_probe(&plan, index, &probe) && !(case_tags(&probe) & corners)) {
            probe.input.connectivity = instance->input.connectivity;
            corners = judge_once(judged, &probe).verdict == VERDICT_ACCEPTED ? corners : 0;
            passed++;
        }
        fb_case_free(&probe);
    }
    if (corners && passed == PROBES) {
        g_autofree char *names = describe_tags(request->chosen->problem, corners);
        printf("hint: this is a corner case (%s); to look for other failures too, give "
               "--keep-going or --skip TAG\n",
               names);
    }
}

char *pursue_failure(const stress_request *request, const subject *judged, failure *found,
                     tag_set avoided) {
    fb_case *instance = &found->instance;
    pursuit state = {.judged = *judged, .avoided = avoided, .seconds = request->shrink_seconds};
    if (!judged->program) {
        state.judged.variants += found->result.variant;
        state.judged.variant_count = 1;
        found->result.variant = 0;
    }
    measure_failure_rate(&state.judged, instance, &found->result);
    print_verdict(&state.judged, &found->result, found->origin, instance);
    g_autofree char *tags = describe_tags(request->chosen->problem, found->tags);
    if (*tags) {
        printf("tags: %s\n", tags);
    }
    bool shrinks = request->shrink_seconds > 0 && !is_verbatim(instance);
    if (request->shrink_seconds > 0 && !shrinks) {
        puts("note: not shrunk, since a format program's output can't be turned back into a grid");
    }
    bool replay =
        !shrinks && request->chosen->inputs.count > 0; /* of a file that is saved already */
    char *path = replay ? g_strdup(found->origin) : save_failure(request, "original", instance);
    state.failure = found->result;
    state.bar = progress_start();
    state.deadline = state.bar.started + state.seconds;
    if (shrinks) {
        const judgement *first = &found->result;
        state.tries =
            comes_and_goes(first) ? EXPECTED_FAILURES * first->tries / first->failures + 1 : 1;
        bool minimal = shrink_failure(&state, request->plans, instance);
        if (state.failure.tries == 0 && (is_logic_error(first) || state.tries > 1)) {
            measure_failure_rate(&state.judged, instance, &state.failure);
        }
        if (interrupted() && comes_and_goes(first) && !comes_and_goes(&state.failure)) {
            state.failure.tries = first->tries; /* the best estimate that there is */
            state.failure.failures = first->failures;
        }
        print_shrunk(&state, instance, minimal);
        g_free(path);
        path = save_failure(request, "shrunk", instance);
    }
    print_small_case(judged, &state.failure, instance);
    print_errors(stdout, &state.failure);
    print_language_hint(judged, state.failure.verdict);
    if (!request->keep_going && request->chosen->inputs.count == 0 &&
        is_logic_error(&state.failure) && !comes_and_goes(&state.failure)) {
        print_corner_hint(request, &state.judged, instance,
                          found->tags & case_tags(instance) &
                              corner_tags(request->chosen->problem));
    }
    if (!replay || (comes_and_goes(&state.failure) && judged->repeat <= 1)) {
        print_replay(&state.judged, &state.failure, instance, path);
    }
    if (state.failure.verdict == VERDICT_WRONG_ANSWER) {
        found->result = state.failure; /* its detail names a place in the shrunk case */
    }
    return path;
}
