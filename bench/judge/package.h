/* The parts of a test set that suite.c puts together: its cases, the choice among them, and the
 * files that make it a problem package. */
#ifndef FLOODBENCH_JUDGE_PACKAGE_H
#define FLOODBENCH_JUDGE_PACKAGE_H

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

/* ---- The package ---- */

typedef struct wrong_program {
    program prepared;
    unsigned failures, time_limits; /* in the subtask that is being made */
    /* Once the cases are chosen: */
    char *killer;        /* the path of the first that it fails, or NULL */
    verdict verdict;     /* on that case */
    bool passes_subtask; /* it fails no case of some subtask */
} wrong_program;

/* Before any work: dies unless the problem can be packaged. */
void check_package(const suite_request *request);
/* Writes every file but the cases aside. Dies if one would replace a file of the user's. */
GArray *draft_package(const suite_request *request, const wrong_program *programs,
                      size_t largest_answer);
/* Moves them into place, adds their paths to `written`, and frees the draft. */
void publish_package(const suite_request *request, GArray *draft, GHashTable *written);

/* Where the cases of the size at `index` go: "secret", or "secret/subtask1". Free it. */
char *secret_folder_name(const suite_request *request, size_t index);
void append_validator_rules(GString *code, const problem_row *problem);

#endif
