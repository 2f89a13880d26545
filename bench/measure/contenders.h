/* Which kernels a selection asks for. */
#ifndef FLOODBENCH_TIMING_CONTENDERS_H
#define FLOODBENCH_TIMING_CONTENDERS_H

#include "bench/measure/session.h"

#define ORACLE_VARIANT "naive"

/* Loads the plug-ins, and the peers if they are named or `peers_by_default`. Keeps the variants
 * that --variant or --baseline names, or all, and every plug-in. Fills in the default thread counts
 * and instruction set. */
roster choose_variants(selection *chosen, bool peers_by_default);

contender_role role_of(const roster_entry *entry);
contender kernel_contender(contender_role role, char *name, uint32_t threads);
/* The instruction sets that the variant gets for the chosen ones, each once: a plug-in never gets
 * one that it does not know. `isas` has room for FB_ISA_COUNT. Returns how many. */
size_t isas_handed_to(const selection *chosen, const fb_variant *variant, uint32_t *isas);
/* The variant's name, or "auto:avx2" if several instruction sets are chosen. It lasts for good. */
char *contender_name(const selection *chosen, const fb_variant *variant, fb_isa isa);
/* The contender that speed-ups are over. */
char *baseline_name(const selection *chosen, const roster *variants);
uint32_t most_threads(const selection *chosen);

/* Adds `model` for each of those instruction sets and each of the thread counts, as far as its
 * variant uses them. */
void add_kernels(lineup *list, const selection *chosen, entrant model, const uint32_t *threads,
                 size_t thread_count);

/* --time-limit if it was given; otherwise `usual` seconds, and more beyond 1500x1500. */
double time_limit_for(const selection *chosen, const result_case *facts, double usual);

#endif
