/* Choosing a few cases that stand for many, greedily. First come the fewest that fail every wrong
 * program. Then full-size cases get a quarter of the places. Each further case is the one whose
 * traits the chosen ones have least. */
#include "bench/judge/suite.h"

#include "bench/base/diagnostics.h"
#include "bench/judge/campaign.h"
#include "generators/cases/edit.h"
#include "generators/cases/tags.h"
#include "generators/cases/variety.h"

#include <math.h>

tag_set tags_named(fb_problem problem, const text_list *names) {
    tag_set tags = 0;
    for (size_t i = 0; i < names->count; i++) {
        size_t bit = 0;
        while (tag_name(problem, bit) && strcmp(tag_name(problem, bit), names->items[i]) != 0) {
            bit++;
        }
        if (!tag_name(problem, bit)) {
            die(EXIT_USAGE, "unknown tag '%s'; this problem's tags are %s", names->items[i],
                describe_tags(problem, ~(tag_set)0));
        }
        tags |= (tag_set)1 << bit;
    }
    return tags;
}

typedef enum trait_kind { KIND, TAG, ANSWER, ROWS, COLS, FEATURE, KILL } trait_kind;

static const double weights[] = {
    [KIND] = 2, [TAG] = 2, [ANSWER] = 2, [ROWS] = 1, [COLS] = 1, [FEATURE] = 2, [KILL] = 3};
/* The patterns that slow programs fail on come before any other full-size case. */
static const double hardest_weight = 100, most_rarity = 20;
enum { CENSUS = 4000 };

static case_trait trait_of(trait_kind kind, uint64_t value) {
    return (case_trait){random_mix(random_mix(value) + kind), weights[kind]};
}

static void add_trait(GArray *traits, trait_kind kind, uint64_t value) {
    const case_trait trait = trait_of(kind, value);
    g_array_append_val(traits, trait);
}

/* A class with another number of features has other features. Returns how many there are. */
static size_t feature_keys(const fb_case *instance, uint64_t keys[MOST_FEATURES]) {
    uint8_t features[MOST_FEATURES];
    const uint64_t count = class_features(instance, features);
    for (uint64_t i = 0; i < count; i++) {
        keys[i] = trait_of(FEATURE, count << 16 | i << 8 | features[i]).key;
    }
    return count;
}

static void count_use(GHashTable *counts, uint64_t key) {
    g_hash_table_insert(counts, g_memdup2(&key, sizeof key),
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, &key)) + 1));
}

/* How many of CENSUS random small cases have each feature. */
static GHashTable *count_features(const case_plan *plan) {
    GHashTable *counts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    random_stream random = random_start(plan->seed, CENSUS);
    for (size_t i = 0; i < CENSUS; i++) {
        fb_case instance;
        fb_error error;
        require_success(small_case(plan, &random, &instance, &error), NULL, &error);
        uint64_t keys[MOST_FEATURES];
        for (size_t j = feature_keys(&instance, keys); j-- > 0;) {
            count_use(counts, keys[j]);
        }
        fb_case_free(&instance);
    }
    return counts;
}

GArray *case_traits(const fb_case *instance, const case_name *kind, uint64_t answer_hash) {
    GArray *traits = g_array_new(FALSE, FALSE, sizeof(case_trait));
    add_trait(traits, KIND, hash_bytes(0, kind->text, strlen(kind->text)));
    for (const char *const *name = staging_of(instance->input.problem)->hardest; *name; name++) {
        g_autofree char *title = g_strconcat("pattern ", *name, NULL);
        if (kind->full_size && strcmp(kind->text, title) == 0) {
            g_array_index(traits, case_trait, 0).weight = hardest_weight;
        }
    }
    for (tag_set tags = case_tags(instance); tags; tags &= tags - 1) {
        add_trait(traits, TAG, tags & -tags);
    }
    add_trait(traits, ANSWER, answer_hash);
    add_trait(traits, ROWS, magnitude(instance->input.grid.rows));
    add_trait(traits, COLS, magnitude(instance->input.grid.cols));
    uint64_t keys[MOST_FEATURES];
    for (size_t i = feature_keys(instance, keys); i-- > 0;) {
        const case_trait feature = {keys[i], 0};
        g_array_append_val(traits, feature);
    }
    return traits;
}

typedef struct choice {
    set_case *cases;
    size_t count, program_count, wanted, kept, kept_full_size;
    GHashTable *uses, *census; /* how many kept cases, and random ones, have each trait's key */
} choice;

static unsigned uses_of(const choice *state, uint64_t key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(state->uses, &key));
}

/* A trait is worth less each time that it comes again. Almost any case finds a mistake in a common
 * feature, so a feature is worth as much as it is rare. One case with it may not show the mistake,
 * so it loses its worth more slowly than other traits. */
static double novelty(const choice *state, const set_case *candidate) {
    double sum = 0;
    for (guint i = 0; i < candidate->traits->len; i++) {
        const case_trait trait = g_array_index(candidate->traits, case_trait, i);
        const double turn = 1 + uses_of(state, trait.key);
        const double common = 1 + GPOINTER_TO_UINT(g_hash_table_lookup(state->census, &trait.key));
        sum += trait.weight > 0
                   ? trait.weight / (turn * turn * turn)
                   : weights[FEATURE] * MIN(sqrt((double)CENSUS / common), most_rarity) / turn;
    }
    return sum;
}

static size_t new_kills(const choice *state, const set_case *candidate) {
    size_t count = 0;
    for (size_t i = 0; i < state->program_count; i++) {
        count += is_rejection(candidate->verdicts[i]) && !uses_of(state, trait_of(KILL, i).key);
    }
    return count;
}

typedef enum preference { KILLERS, FULL_SIZE_CASES, SMALLER_CASES, ANY_CASE } preference;

/* False if there is no place left, or no such case. The earlier case wins a tie. */
static bool keep_best(choice *state, preference among) {
    set_case *best = NULL;
    size_t best_kills = 0;
    double best_novelty = -1;
    for (size_t j = 0; j < state->count; j++) {
        set_case *next = &state->cases[j];
        const size_t kills = new_kills(state, next);
        const bool fits = among == KILLERS    ? kills > 0
                          : among == ANY_CASE ? true
                                              : next->full_size == (among == FULL_SIZE_CASES);
        if (!next->kept && fits &&
            (kills > best_kills || (kills == best_kills && novelty(state, next) > best_novelty))) {
            best = next;
            best_kills = kills;
            best_novelty = novelty(state, next);
        }
    }
    if (!best || state->kept == state->wanted) {
        return false;
    }
    best->kept = true;
    state->kept++;
    state->kept_full_size += best->full_size;
    for (guint i = 0; i < best->traits->len; i++) {
        count_use(state->uses, g_array_index(best->traits, case_trait, i).key);
    }
    return true;
}

void choose_cases(const case_plan *plan, set_case *cases, size_t count, size_t program_count,
                  size_t wanted) {
    for (size_t j = 0; j < count; j++) {
        set_case *next = &cases[j];
        next->kept = false;
        for (size_t i = 0; i < program_count; i++) {
            if (is_rejection(next->verdicts[i])) {
                add_trait(next->traits, KILL, i);
            }
        }
    }
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) census = count_features(plan);
    choice state = {cases, count, program_count, wanted, .uses = uses, .census = census};
    while (keep_best(&state, KILLERS)) {
    }
    while (4 * state.kept_full_size < wanted && keep_best(&state, FULL_SIZE_CASES)) {
    }
    while (keep_best(&state, SMALLER_CASES) || keep_best(&state, ANY_CASE)) {
    }
}
