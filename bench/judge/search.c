/* Several climbers each hold a recipe, and swap it for a changed one that is slower. A machine's
 * speed drifts, and the slowest of many timings is mostly luck, so a challenger must win again in a
 * fresh timing beside the holder. */
#include "bench/judge/hunt.h"

#include "bench/base/diagnostics.h"
#include "bench/subjects/problems/problem.h"

#include <glib.h>
#include <stdlib.h>

enum { PATTERN_CLIMBERS = 6, MOTIF_CLIMBERS = 2, CLIMBERS = PATTERN_CLIMBERS + MOTIF_CLIMBERS };
enum { RETIMED_PATTERNS = 8, TRIES_PER_REFRESH = 8 };
/* A smaller gain is not worth a longer recipe. */
static const double least_gain = 1.02;

case_plan plan_of(const hunt *state, const sized_recipe *sized) {
    case_plan plan = state->request->plan;
    plan.size = sized->size;
    return plan;
}

bool make_case(const hunt *state, const sized_recipe *sized, fb_case *result) {
    fb_error error;
    const case_plan plan = plan_of(state, sized);
    fb_status status = follow_recipe(&plan, &sized->recipe, result, &error);
    if (status == FB_ERROR_MEMORY) {
        die_with(NULL, &error);
    }
    if (status != FB_OK || !case_is_legal(result)) {
        fb_case_free(result);
        return false;
    }
    result->input.connectivity = state->request->connectivity;
    return true;
}

double time_case(hunt *state, const sized_recipe *sized, const fb_case *instance, bool counts) {
    const subject *judged = &state->request->judged;
    if (state->ending.verdict != VERDICT_ACCEPTED) {
        return 0;
    }
    state->last = *sized;
    state->ending =
        judged->program ? judge_case(judged, instance) : time_variant(judged, instance, counts);
    return state->ending.verdict == VERDICT_ACCEPTED ? state->ending.seconds : 0;
}

static double time_recipe(hunt *state, const sized_recipe *sized, bool counts) {
    fb_case instance;
    if (state->ending.verdict != VERDICT_ACCEPTED || !make_case(state, sized, &instance)) {
        return 0;
    }
    double seconds = time_case(state, sized, &instance, counts);
    fb_case_free(&instance);
    return seconds;
}

/* Noise only adds time, so the shorter of two timings is the truer. */
static void retime(hunt *state, timed_recipe *entry) {
    double seconds = time_recipe(state, &entry->sized, true);
    entry->seconds = seconds > 0 && seconds < entry->seconds ? seconds : entry->seconds;
}

static int slowest_first(const void *left, const void *right) {
    const timed_recipe *first = left, *second = right;
    return (first->seconds < second->seconds) - (first->seconds > second->seconds);
}

timed_recipe *survey_patterns(hunt *state) {
    const case_plan *plan = &state->request->plan;
    size_t count = planned_pattern_count(plan);
    timed_recipe *survey = g_new0(timed_recipe, count);
    for (size_t i = 0; i < count; i++) {
        progress_update(&state->bar, 0, planned_pattern(plan, i));
        survey[i].sized =
            (sized_recipe){pattern_recipe(plan, planned_pattern(plan, i)), plan->size};
        survey[i].seconds = time_recipe(state, &survey[i].sized, true);
    }
    qsort(survey, count, sizeof *survey, slowest_first);
    for (size_t i = 0; i < count && i < RETIMED_PATTERNS; i++) {
        retime(state, &survey[i]);
    }
    qsort(survey, count, sizeof *survey, slowest_first);
    return survey;
}

static void challenge(hunt *state, timed_recipe *holder, const sized_recipe *sized) {
    timed_recipe challenger = {*sized, time_recipe(state, sized, false)}; /* most go no further */
    if (challenger.seconds > holder->seconds * least_gain) {
        double held = holder->seconds > 0 ? time_recipe(state, &holder->sized, false) : 0;
        retime(state, &challenger);
        if (challenger.seconds > held * least_gain && !state->ending.verdict) {
            *holder = challenger;
        }
    } else if (state->tried % TRIES_PER_REFRESH == 0) {
        retime(state, holder);
    }
}

/* As many cells as --size has, with a shorter side of any order of magnitude. A program is owed the
 * problem's limits, so for one the longer side is cut to them. */
static void change_aspect(const hunt *state, random_stream *random, sized_recipe *sized) {
    const case_plan *given = &state->request->plan;
    uint32_t cells = (uint32_t)fb_shape_cells(given->size), root = 1;
    while ((uint64_t)(root + 1) * (root + 1) <= cells) {
        root++;
    }
    uint32_t shorter = random_scale(random, root), longer = smaller(cells / shorter, FB_MAX_SIDE);
    bool wide = random_below(random, 2);
    case_plan plan = *given;
    plan.size = wide ? fb_flat_shape(shorter, longer) : fb_flat_shape(longer, shorter);
    if (state->request->judged.program) {
        const fb_shape most = judge_plan(plan.problem, plan.seed).size;
        plan.size.rows = smaller(plan.size.rows, MAX(most.rows, given->size.rows));
        plan.size.cols = smaller(plan.size.cols, MAX(most.cols, given->size.cols));
    }
    if (check_plan(&plan, NULL) == FB_OK) {
        sized->size = plan.size;
    }
}

/* Mostly a change to the holder's recipe, and now and then a new start. */
static sized_recipe propose(const hunt *state, const timed_recipe *holder, random_stream *random) {
    sized_recipe sized = holder->sized;
    if (state->request->any_aspect && random_below(random, 3) == 0) {
        change_aspect(state, random, &sized);
        if (holder->seconds > 0 && random_below(random, 2)) {
            return sized;
        }
    }
    const case_plan plan = plan_of(state, &sized);
    if (!sized.recipe.pattern && (holder->seconds == 0 || random_below(random, 4) == 0)) {
        sized.recipe = motif_recipe(&plan, random);
        return sized;
    }
    if (sized.recipe.pattern && random_below(random, 5) == 0) {
        uint32_t index = random_below(random, (uint32_t)planned_pattern_count(&plan));
        sized.recipe = pattern_recipe(&plan, planned_pattern(&plan, index));
    }
    for (uint32_t i = random_scale(random, 3); i > 0; i--) {
        mutate_recipe(&plan, random, &sized.recipe);
    }
    return sized;
}

timed_recipe climb(hunt *state, const timed_recipe *survey, double deadline) {
    const case_plan *plan = &state->request->plan;
    timed_recipe climbers[CLIMBERS] = {0};
    for (size_t i = 0; i < CLIMBERS; i++) {
        climbers[i].sized = (sized_recipe){{.stretch_rows = 1, .stretch_cols = 1}, plan->size};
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
        timed_recipe *holder = &climbers[random_below(&random, smaller(running + 1, CLIMBERS))];
        sized_recipe sized = propose(state, holder, &random);
        state->tried++;
        challenge(state, holder, &sized);
        qsort(climbers, CLIMBERS, sizeof *climbers, slowest_first);
    }
    return climbers[0];
}
