/* The end of a hunt: its find is timed afresh against the slowest patterns, in rounds that
 * alternate them. No time from the search enters the claim. */
#ifndef FLOODBENCH_STRESS_FINAL_ROUND_H
#define FLOODBENCH_STRESS_FINAL_ROUND_H

#include "bench/judge/stress/search.h"

enum { MANY_FINALISTS = 5, MANY_ROUNDS = 15 };

typedef struct finalist {
    sized_recipe sized;
    fb_case instance;
    double seconds[MANY_ROUNDS], median;
} finalist;

typedef struct final_round {
    finalist finalists[MANY_FINALISTS]; /* the find comes first */
    size_t finalist_count, rounds, wins;
    const finalist *worst_pattern;
    const finalist *slowest; /* the find only if it is clearly slower than that pattern */
    double baseline_seconds; /* of bfs on the slowest; 0 for a program */
} final_round;

/* False if the hunt ended meanwhile. Free the round either way. */
bool hold_final(hunt *state, const timed_recipe *find, const timed_recipe *survey,
                final_round *final);
void final_round_free(final_round *final);

#endif
