/* One contender on one case in two builds: sampling both in turn, and saying what changed. */
#ifndef FLOODBENCH_TIMING_COMPARE_DUEL_H
#define FLOODBENCH_TIMING_COMPARE_DUEL_H

#include "bench/measure/compare/changes.h"
#include "bench/measure/compare/terms.h"

typedef struct duel {
    size_t case_index;
    entrant sides[SIDES];
    measurement tallies[SIDES]; /* their samples are of the metric that is compared */
    bool settled;
} duel;

/* The first look, of that many pairs. It settles the duel unless a suspicion remains. */
void screen_duel(duel *pair, prepared_case *current, gate rule, size_t pairs, change *entry);
/* Samples a suspect afresh, as one of that many. */
void confirm_duel(duel *pair, prepared_case *current, gate rule, size_t suspects, change *entry);
/* The machine could not take a sample, so neither build is at fault. */
bool machine_failed(const duel *pair);
void duel_free(duel *pair);

#endif
