/* A campaign: one subject on case after case, until one fails or the time is up. */
#ifndef FLOODBENCH_JUDGE_CAMPAIGN_H
#define FLOODBENCH_JUDGE_CAMPAIGN_H

#include "bench/judge/groups.h"
#include "bench/subjects/inputs.h"
#include "generators/cases/schedule.h"

typedef struct stress_request {
    const selection *chosen; /* its inputs, if any, take the place of generated cases */
    const case_plan *plans;  /* one for each size; they take turns */
    size_t plan_count;
    bool for_programs;
    bool is_class;  /* several programs, none of which may end the others' run */
    double seconds; /* this and `cases` are 0 unless given */
    uint64_t cases;
    uint64_t repeat;             /* how often each case is tried */
    uint64_t shard, shard_count; /* the shard counts from 0 */
    bool keep_going;
    tag_set skipped_tags;
    double shrink_seconds;
    const char *folder; /* for failures */
} stress_request;

/* The cases that campaigns run: the user's files, or else the generated ones. */
typedef struct case_supply {
    const stress_request *request;
    case_schedule **schedules;
    input_list files;
    uint64_t opening; /* a whole campaign runs at least this many */
} case_supply;

/* Reads every file now, and holds the answer files beside them to our answers. */
case_supply supply_open(const stress_request *request);
void supply_close(case_supply *supply);

/* What came of one subject. It owns the texts that are not const, and any text may be NULL. */
typedef struct score {
    const char *language;
    verdict verdict;
    int exit_status;
    bool marginal;
    char *detail;
    char *case_size, *case_path, *shared_tags; /* of the first group of failures */
    char *other_verdicts;                      /* of the other groups */
    uint64_t passed, failed;
    double slowest_seconds, peak_memory_mb;
    run_limits limits;
} score;

/* Both run a campaign, shrink and save its failures, and tell of them on standard output. */
score stress_subject(const case_supply *supply, const subject *judged);
/* Frees the program. */
score stress_program(const case_supply *supply, program prepared);
void score_free(score *result);

/* "day-0, one-row". Free it. */
char *describe_tags(fb_problem problem, tag_set tags);

/* ---- Inside this folder ---- */

/* How many small cases are enough to show a habit. */
enum { PROBES = 12 };

typedef struct record {
    double amount;
    char *origin; /* with the size; NULL before the first case */
} record;

typedef struct coverage {
    uint64_t cases, full_size;
} coverage;

typedef struct campaign {
    const stress_request *request;
    const subject *judged;
    failure_log log;
    uint64_t next, opening; /* the index that it has reached, and that it should reach at least */
    uint64_t declined, skipped, spared; /* by a plug-in; by --skip; after too many time limits */
    uint64_t refused;                   /* by the problem's validator */
    uint64_t full_size_skipped, full_size_refused, full_size_due; /* due: all but the skipped */
    coverage *passed;        /* by each variant, or by the program */
    uint64_t undecided;      /* cases that could not be judged, */
    failure first_undecided; /* and the first of them */
    record slowest, largest;
    double seconds;
} campaign;

campaign run_campaign(const case_supply *supply, const subject *judged);
void campaign_free(campaign *state);

/* Shrinks the case in place, to none that has an avoided tag. Returns the path of the file that
 * holds the result, to be freed. */
char *pursue_failure(const stress_request *request, const subject *judged, failure *found,
                     tag_set avoided);
/* The file is named by its contents, so that no run and no shard replaces another's. Returns its
 * path, to be freed. */
char *save_failure(const stress_request *request, const char *kind, const fb_case *instance);

#endif
