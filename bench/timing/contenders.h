/* Which kernels a selection asks for. */
#ifndef FLOODBENCH_TIMING_CONTENDERS_H
#define FLOODBENCH_TIMING_CONTENDERS_H

#include "bench/support/roster.h"
#include "bench/timing/session.h"

#define ORACLE_VARIANT "naive"

/* Loads the plug-ins, and the peers if they are named or `peers_by_default`. Keeps the variants
 * that --variant names, or all, and every plug-in. Fills in the default thread counts. */
roster choose_variants(selection *chosen, bool peers_by_default);

contender_role role_of(const roster_entry *entry);
/* Adds an entrant for each of the thread counts, or just one if the variant uses no threads. */
void add_kernels(lineup *list, const roster_entry *entry, entrant model, const uint32_t *threads,
                 size_t thread_count);

/* --time-limit if it was given; otherwise `usual` seconds, and more beyond 1500x1500. */
double time_limit_for(const selection *chosen, const result_case *facts, double usual);

#endif
