/* What is done to a whole plan: a case for each seed, and the cut into shards. */
#include "bench/measure/sample.h"

void plan_repeat_for_seeds(plan *cases, const seed_list *seeds) {
    plan repeated = {0};
    for (size_t i = 0; i < cases->count; i++) {
        planned_case next = cases->cases[i];
        plan_add(&repeated, next);
        for (size_t k = 1; k < seeds->count && !next.file; k++) {
            next.facts.seed = seeds->items[k];
            plan_add(&repeated, next);
        }
    }
    g_free(cases->cases);
    cases->cases = repeated.cases;
    cases->count = repeated.count;
}

uint64_t plan_hash(const plan *cases) {
    uint64_t hash = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const result_case *facts = &cases->cases[i].facts;
        g_autofree char *title = case_title(facts), *place = place_in_sweep(facts, " ");
        g_autofree char *text = g_strdup_printf("%s %s %s %" G_GUINT64_FORMAT, title, facts->series,
                                                place, facts->seed);
        hash = hash_by_words(hash, text, strlen(text));
    }
    return hash;
}

/* Growth is a ratio between cases, and a contender that times out skips the larger sizes. */
static bool stays_with(const result_case *facts, const result_case *before) {
    return (facts->sweep == SWEEP_SIZE || facts->sweep == SWEEP_SCALING ||
            facts->sweep == SWEEP_WEAK) &&
           along_one_sweep(facts, before);
}

/* Cases are dealt in turn, since neighbours take about as long. */
void plan_keep_shard(plan *cases, uint32_t shard, uint32_t shard_count) {
    size_t kept = 0, dealt = 0;
    result_case before = {0};
    for (size_t i = 0; i < cases->count; i++) {
        planned_case next = cases->cases[i];
        dealt += i > 0 && !stays_with(&next.facts, &before);
        before = next.facts;
        next.facts.number = (uint32_t)i + 1;
        if (dealt % shard_count == shard - 1) {
            cases->cases[kept++] = next;
        }
    }
    cases->count = kept;
}
