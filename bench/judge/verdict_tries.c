/* A race, or a read of memory that was never set, fails only now and then. So a failed case is
 * tried again, and the share of failures sets how often shrinking and the replay try a case. */
#include "bench/judge/verdict.h"

#include "bench/base/progress.h"

#include <glib.h>

/* So many failures in a row pass for a steady one. Otherwise the count goes on until it has enough
 * failures for an estimate, or very many tries. */
enum { STEADY_TRIES = 20, ENOUGH_FAILURES = 8, MOST_TRIES = 2000 };
static const double seconds_if_steady = 0.3, seconds_otherwise = 4;
/* The replay expects this many failures. It then misses once in 20,000 times even if the share was
 * overrated by a factor of two. It ends at the first, so the number costs little. */
enum { FAILURES_IN_REPLAY = 20 };

/* One idle time limit may be the machine's doing, or a rare deadlock. So the case is tried for as
 * long again, and counts as passed unless it fails once more. */
static judgement look_for_second_failure(const subject *judged, const fb_case *instance) {
    const double deadline = seconds_now() + MIN(judged->limits.seconds, seconds_otherwise);
    for (uint64_t tries = 2;; tries++) {
        judgement result = judge_once(judged, instance);
        if (result.verdict != VERDICT_ACCEPTED || tries == MOST_TRIES || seconds_now() > deadline) {
            result.tries = tries;
            result.failures = is_rejection(result.verdict) ? 2 : 0;
            return result;
        }
    }
}

judgement judge_repeatedly(const subject *judged, const fb_case *instance) {
    judgement result = judge_once(judged, instance);
    if (judged->repeat <= 1 && timed_out_idly(judged, &result)) {
        return look_for_second_failure(judged, instance);
    }
    uint64_t tries = 1;
    for (; tries < judged->repeat && result.verdict == VERDICT_ACCEPTED; tries++) {
        const judgement before = result;
        result = judge_once(judged, instance);
        result.seconds = MAX(result.seconds, before.seconds);
        result.memory_mb = MAX(result.memory_mb, before.memory_mb);
    }
    result.tries = tries;
    result.failures = is_rejection(result.verdict);
    return result;
}

bool comes_and_goes(const judgement *result) {
    return result->failures > 0 && result->failures < result->tries;
}

static bool has_counted_enough(const subject *judged, const judgement *result, double seconds) {
    if (result->tries < judged->repeat || result->tries < 2) {
        return result->tries > 1 && seconds > seconds_otherwise;
    }
    return comes_and_goes(result) ? result->failures >= ENOUGH_FAILURES ||
                                        result->tries >= MOST_TRIES || seconds > seconds_otherwise
                                  : result->tries >= STEADY_TRIES || seconds > seconds_if_steady;
}

/* A pass with half the limit to spare is no close call, but a failure that comes and goes. */
static void try_wider_limits(const subject *judged, const fb_case *instance, judgement *result) {
    judgement marked = *result;
    const judgement again = find_margin(judged, instance, &marked);
    const bool close = result->verdict == VERDICT_TIME_LIMIT
                           ? 2 * again.seconds > judged->limits.seconds
                           : 2 * again.memory_mb > judged->limits.memory_mb;
    if (marked.marginal && close) {
        *result = marked;
    } else {
        result->tries += marked.marginal || is_rejection(again.verdict);
        result->failures += is_rejection(again.verdict);
    }
}

void measure_failure_rate(const subject *judged, const fb_case *instance, judgement *result) {
    const double started = seconds_now();
    result->tries = MAX(result->tries, 1);
    result->failures = MAX(result->failures, 1);
    try_wider_limits(judged, instance, result);
    while (!result->marginal && !interrupted() &&
           !has_counted_enough(judged, result, seconds_now() - started)) {
        const verdict again = judge_once(judged, instance).verdict;
        result->tries += again != VERDICT_INTERRUPTED;
        result->failures += is_rejection(again);
    }
}

uint64_t tries_to_show(const subject *judged, const judgement *result) {
    const uint64_t needed =
        comes_and_goes(result)
            ? (FAILURES_IN_REPLAY * result->tries + result->failures - 1) / result->failures
            : 1;
    return MAX(needed, judged->repeat);
}
