/* A test set while it is being made: its cases, the choice among them, and the wrong programs that
 * it is meant to fail. */
#ifndef FLOODBENCH_JUDGE_SUITE_H
#define FLOODBENCH_JUDGE_SUITE_H

#include "bench/judge/test_sets.h"
#include "bench/judge/verdict.h"

#include <glib.h>

/* ---- Choosing cases ---- */

/* Something that a case has, such as a tag or an answer. Cases that share few differ most. */
typedef struct case_trait {
    uint64_t key;
    double weight; /* 0 for a feature of a small case's structure, which counts by its rarity */
} case_trait;

typedef struct set_case {
    char *name; /* without an extension */
    bool full_size, kept;
    bool blank_answer;
    verdict *verdicts; /* for each wrong program: VERDICT_ACCEPTED unless it clearly failed */
    GArray *traits;    /* of case_trait; NULL if all cases are kept */
} set_case;

GArray *case_traits(const fb_case *instance, const case_name *kind, uint64_t answer_hash);
/* Sets `kept` in `wanted` of the cases, and clears it in the others. */
void choose_cases(const case_plan *plan, set_case *cases, size_t count, size_t program_count,
                  size_t wanted);

/* ---- The set ---- */

typedef struct wrong_program {
    program prepared;
    unsigned failures, time_limits; /* in the subtask that is being made */
    /* Once the cases are chosen: */
    char *killer;        /* the path of the first that it fails, or NULL */
    verdict verdict;     /* on that case */
    bool passes_subtask; /* it fails no case of some subtask */
} wrong_program;

/* The samples, or the secret cases of one size. */
typedef struct case_folder {
    char *path, *draft; /* the second is hidden inside the first */
    GArray *cases;      /* of set_case */
} case_folder;

typedef struct test_set {
    const suite_request *request;
    wrong_program *programs;
    size_t program_count;
    case_folder folders[1 + MOST_LISTED]; /* the samples first */
    size_t folder_count;
    GHashTable *seen; /* the hashes of the secret cases */
    size_t refused, refused_full_size, largest_answer;
    uint64_t tried;
} test_set;

static inline set_case *case_at(const case_folder *folder, size_t index) {
    return &g_array_index(folder->cases, set_case, index);
}

/* Where the cases of the size at `index` go: "secret", or "secret/subtask1". Free it. */
char *secret_folder_name(const suite_request *request, size_t index);

/* ---- The wrong programs ---- */

void prepare_programs(test_set *set);
/* Each one's verdict, to be freed. One that has failed is tried `again` only for a choice among the
 * cases. */
verdict *try_programs(test_set *set, const fb_case *instance, bool again);
/* Those that have failed no case since forget_failures. */
size_t count_survivors(const test_set *set);
void forget_failures(test_set *set);
/* Call it once the cases are chosen. */
void settle_fates(test_set *set);
/* Prints each one's fate, and returns whether all were killed. */
bool close_programs(test_set *set);

#endif
