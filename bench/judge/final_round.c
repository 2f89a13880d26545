/* Timing the finalists, and deciding by a sign test. */
#include "bench/judge/hunt.h"

#include "bench/base/diagnostics.h"
#include "generators/cases/edit.h"

#include <stdlib.h>
#include <string.h>

/* By chance alone, the find would be slower than a pattern in all but two of 15 rounds once in 270
 * hunts, and in all of 7 once in 128. */
enum { FIND = 0, FEW_FINALISTS = 3, LOSSES_IN_MANY_ROUNDS = 2, FEW_ROUNDS = 7 };
static const double longest_time_for_many_rounds = 0.05;

static int ascending(const void *left, const void *right) {
    const double *first = left, *second = right;
    return (*first > *second) - (*first < *second);
}

static double median_seconds(const double *seconds, size_t rounds) {
    double sorted[MANY_ROUNDS];
    memcpy(sorted, seconds, rounds * sizeof *sorted);
    qsort(sorted, rounds, sizeof *sorted, ascending);
    return sorted[rounds / 2];
}

static void time_finalists(hunt *state, final_round *final) {
    for (size_t round = 0; round < final->rounds; round++) {
        progress_update(&state->bar, 1, "timing afresh");
        for (size_t turn = 0; turn < final->finalist_count; turn++) {
            finalist *next = &final->finalists[(round + turn) % final->finalist_count];
            next->seconds[round] = time_case(state, &next->sized, &next->instance, round == 0);
        }
    }
    for (size_t i = 0; i < final->finalist_count; i++) {
        final->finalists[i].median = median_seconds(final->finalists[i].seconds, final->rounds);
    }
}

static void decide(final_round *final) {
    const finalist *find = &final->finalists[FIND], *worst = find + 1;
    bool is_pattern = false;
    for (const finalist *rival = find + 1; rival < find + final->finalist_count; rival++) {
        is_pattern |= case_hash(&rival->instance) == case_hash(&find->instance);
        worst = rival->median > worst->median ? rival : worst;
    }
    for (size_t round = 0; round < final->rounds; round++) {
        final->wins += find->seconds[round] > worst->seconds[round];
    }
    size_t needed = final->rounds - (final->rounds == MANY_ROUNDS ? LOSSES_IN_MANY_ROUNDS : 0);
    final->worst_pattern = worst;
    final->slowest = !is_pattern && final->wins >= needed ? find : worst;
}

static void time_baseline(const hunt *state, final_round *final) {
    hunt_request request = *state->request;
    request.judged.variants =
        &(contender){.name = "bfs", .threads = 1, .variant = fb_variant_find("bfs")};
    hunt baseline = {.request = &request};
    double seconds[MANY_ROUNDS] = {0};
    for (size_t round = 0; round < final->rounds; round++) {
        seconds[round] =
            time_case(&baseline, &final->slowest->sized, &final->slowest->instance, false);
    }
    final->baseline_seconds = baseline.ending.verdict ? 0 : median_seconds(seconds, final->rounds);
}

bool hold_final(hunt *state, const timed_recipe *find, const timed_recipe *survey,
                final_round *final) {
    bool quick = find->seconds < longest_time_for_many_rounds;
    *final = (final_round){.finalist_count = quick ? MANY_FINALISTS : FEW_FINALISTS,
                           .rounds = quick ? MANY_ROUNDS : FEW_ROUNDS};
    while (survey[final->finalist_count - 2].seconds == 0) { /* a pattern that could not be timed */
        final->finalist_count--;
    }
    for (size_t i = 0; i < final->finalist_count; i++) {
        finalist *next = &final->finalists[i];
        next->sized = i == FIND ? find->sized : survey[i - 1].sized;
        if (!make_case(state, &next->sized, &next->instance)) {
            exit_if_interrupted();
            die(EXIT_USAGE, "hunt: the patterns don't fit this size");
        }
    }
    time_finalists(state, final);
    if (state->ending.verdict != VERDICT_ACCEPTED) {
        return false;
    }
    decide(final);
    if (!state->request->judged.program) {
        time_baseline(state, final);
    }
    return true;
}

void final_round_free(final_round *final) {
    for (size_t i = 0; i < final->finalist_count; i++) {
        fb_case_free(&final->finalists[i].instance);
    }
}
