/* Several climbers each hold a recipe, and swap it for a changed one that is slower. A machine's
 * speed drifts, and the slowest of many timings is mostly luck, so a challenger must win again in a
 * fresh timing beside the holder. */
#include "bench/stress/search.h"

#include "bench/support/diagnostics.h"

#include <stdlib.h>

enum { PATTERN_CLIMBERS = 6, MOTIF_CLIMBERS = 2, CLIMBERS = PATTERN_CLIMBERS + MOTIF_CLIMBERS };
enum { RETIMED_PATTERNS = 8, TRIES_PER_REFRESH = 8 };
/* A smaller gain is not worth a longer recipe. */
static const double least_gain = 1.02;

bool make_case(const hunt *state, const recipe *steps, fb_case *result) {
    fb_error error;
    fb_status status = follow_recipe(&state->options->plan, steps, result, &error);
    if (status == FB_ERROR_MEMORY) {
        die_with(NULL, &error);
    }
    if (status != FB_OK) {
        fb_case_free(result);
    }
    result->input.connectivity = state->options->connectivity;
    return status == FB_OK;
}

double time_case(hunt *state, const recipe *steps, const fb_case *instance) {
    if (state->ending.verdict != VERDICT_ACCEPTED) {
        return 0;
    }
    state->last = *steps;
    state->ending = judge_case(&state->judged, instance);
    bool timed = state->ending.verdict == VERDICT_ACCEPTED && !state->ending.declined;
    return timed ? state->ending.seconds : 0;
}

static double time_recipe(hunt *state, const recipe *steps) {
    fb_case instance;
    if (state->ending.verdict != VERDICT_ACCEPTED || !make_case(state, steps, &instance)) {
        return 0;
    }
    double seconds = time_case(state, steps, &instance);
    fb_case_free(&instance);
    return seconds;
}

/* Noise only adds time, so the shorter of two timings is the truer. */
static void retime(hunt *state, timed_recipe *entry) {
    double seconds = time_recipe(state, &entry->steps);
    entry->seconds = seconds > 0 && seconds < entry->seconds ? seconds : entry->seconds;
}

static int slowest_first(const void *left, const void *right) {
    const timed_recipe *first = left, *second = right;
    return (first->seconds < second->seconds) - (first->seconds > second->seconds);
}

timed_recipe *survey_patterns(hunt *state) {
    const case_plan *plan = &state->options->plan;
    size_t count = planned_pattern_count(plan);
    timed_recipe *survey = allocate_zeroed(count, sizeof *survey);
    for (size_t i = 0; i < count; i++) {
        progress_update(&state->bar, 0, planned_pattern(plan, i));
        survey[i].steps = pattern_recipe(plan, planned_pattern(plan, i));
        survey[i].seconds = time_recipe(state, &survey[i].steps);
    }
    qsort(survey, count, sizeof *survey, slowest_first);
    for (size_t i = 0; i < count && i < RETIMED_PATTERNS; i++) {
        retime(state, &survey[i]);
    }
    qsort(survey, count, sizeof *survey, slowest_first);
    return survey;
}

static void challenge(hunt *state, timed_recipe *holder, const recipe *steps) {
    state->judged.trusted = true; /* most challengers get no further than this */
    timed_recipe challenger = {*steps, time_recipe(state, steps)};
    state->judged.trusted = false;
    if (challenger.seconds > holder->seconds * least_gain) {
        double held = holder->seconds > 0 ? time_recipe(state, &holder->steps) : 0;
        retime(state, &challenger);
        if (challenger.seconds > held * least_gain && !state->ending.verdict) {
            *holder = challenger;
        }
    } else if (state->tried % TRIES_PER_REFRESH == 0) {
        retime(state, holder);
    }
}

/* Mostly a change to the holder's recipe, and now and then a new start. */
static recipe propose(const case_plan *plan, const timed_recipe *holder, random_stream *random) {
    recipe steps = holder->steps;
    if (!steps.pattern && (holder->seconds == 0 || random_below(random, 4) == 0)) {
        return motif_recipe(plan, random);
    }
    if (steps.pattern && random_below(random, 5) == 0) {
        uint32_t index = random_below(random, (uint32_t)planned_pattern_count(plan));
        steps = pattern_recipe(plan, planned_pattern(plan, index));
    }
    for (uint32_t i = random_scale(random, 3); i > 0; i--) {
        mutate_recipe(plan, random, &steps);
    }
    return steps;
}

timed_recipe climb(hunt *state, const timed_recipe *survey, double deadline) {
    const case_plan *plan = &state->options->plan;
    timed_recipe climbers[CLIMBERS] = {0};
    for (size_t i = 0; i < CLIMBERS; i++) {
        climbers[i].steps.stretch_rows = climbers[i].steps.stretch_cols = 1;
        if (i < PATTERN_CLIMBERS) {
            climbers[i] = survey[i];
        }
    }
    random_stream random = random_start(plan->seed, 0);
    while (seconds_now() < deadline && state->ending.verdict == VERDICT_ACCEPTED) {
        double done = (seconds_now() - state->bar.started) / (deadline - state->bar.started);
        progress_update(&state->bar, done, "searching");
        /* All get their turn at first; towards the end, only the leaders. */
        uint32_t running = done < 1 ? 2 + (uint32_t)((CLIMBERS - 1) * (1 - done)) : 2;
        timed_recipe *holder = &climbers[random_below(&random, lesser(running + 1, CLIMBERS))];
        recipe steps = propose(plan, holder, &random);
        state->tried++;
        challenge(state, holder, &steps);
        qsort(climbers, CLIMBERS, sizeof *climbers, slowest_first);
    }
    return climbers[0];
}
