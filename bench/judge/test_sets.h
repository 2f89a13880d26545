/* Cases in files, each an input with its answer beside it: saving and checking them, and
 * writing a whole set. */
#ifndef FLOODBENCH_JUDGE_TEST_SETS_H
#define FLOODBENCH_JUDGE_TEST_SETS_H

#include "bench/subjects/inputs.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/schedule.h"
#include "generators/cases/tags.h"

/* ---- Saving. These die on a failure. ---- */

/* Makes the folder. Better to learn before a search than after it that a find has nowhere to go. */
void require_writable_folder(const char *folder);
/* Writes STEM.in and STEM.ans. At no moment does the one stand beside an older other. After an
 * interrupt, a case that only a program can answer is saved without its answer. */
void save_case(const char *stem, const fb_case *instance);
/* Whether that would replace no file of the user's. */
bool may_save_case(const char *stem, const fb_case *instance);

case_schedule *require_schedule(case_schedule *schedule);
fb_case scheduled_case(case_schedule *schedule, uint64_t index, case_name *name);

/* Dies with EXIT_USAGE on a name that is no tag of the problem's. */
tag_set tags_named(fb_problem problem, const text_list *names);

/* ---- Checking ---- */

/* NULL, unless the input has an answer file that differs from the right output. Then that file's
 * name and the first difference, to be freed. */
char *answer_disagreement(const char *path, const fb_case *instance);

typedef struct set_check {
    fb_problem problem;
    uint32_t
        connectivities[2]; /* that an answer may have. Zeros: either, but one for a whole set */
    bool quiet;            /* prints only faults */
    size_t cases, faulty, answered;
    int exit_status;
} set_check;

/* `paths` are one folder, or else files. Holds each input to the exact format, and its answer to
 * ours; if one has an answer, all must. Prints a line for each, and adds to the counts. */
void check_set(set_check *check, const text_list *paths);

/* ---- Writing a set ---- */

typedef struct suite_request {
    fb_problem problem;
    const char *folder;
    uint64_t seed;
    text_list wrong_programs; /* sources or executables that the set must fail */
    double search_seconds;    /* for further cases, if some of them pass the usual ones */
    uint64_t cases;           /* how many secret ones to keep; 0 for all */
    tag_set skipped_tags;
    size_list sizes; /* from the least; several make subtasks, and none is the judge's largest */
    bool package;    /* the set goes into FOLDER/data, and FOLDER is a whole problem package */
} suite_request;

/* Writes .in and .ans pairs to FOLDER/sample and FOLDER/secret, as in the data folder of a Kattis
 * problem package, and says how many on standard output. If it can't, it dies and changes none.
 * Returns the exit status. */
int write_suite(const suite_request *request);

enum { SAMPLE_COUNT = 3 };
/* Cases to print in a problem's statement. Returns how many: fewer if too few are legal. */
size_t choose_samples(const case_plan *plan, tag_set skipped, fb_case chosen[SAMPLE_COUNT]);

#endif
