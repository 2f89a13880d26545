/* Sorting a campaign's failures into groups that are likely to have one cause each. */
#ifndef FLOODBENCH_JUDGE_GROUPS_H
#define FLOODBENCH_JUDGE_GROUPS_H

#include "bench/judge/verdict.h"
#include "generators/cases/tags.h"

enum { MOST_TAGS = 8 * sizeof(tag_set) };

typedef struct failure {
    judgement result;
    fb_case instance;
    tag_set tags;
    char *origin; /* where the case came from */
} failure;

typedef struct failure_group {
    failure smallest;
    uint64_t count, counts_by_tag[MOST_TAGS];
    tag_set shared;  /* by all its cases */
    tag_set corner;  /* the tag that set it apart from others that fail alike, if one did */
    tag_set avoided; /* their corners, into which its case must not be shrunk */
} failure_group;

/* Start from zeros. The groups are in the order of their first failures. */
typedef struct failure_log {
    failure_group *groups;
    size_t group_count;
    uint64_t passed, failed;
    tag_set passed_tags; /* those that some passed case had */
} failure_log;

void failure_free(failure *found);

void log_pass(failure_log *log, tag_set tags);
/* Takes over the case and the origin. For now, each set of tags has a group of its own. */
void log_failure(failure_log *log, const failure *added);
/* Joins the groups that fail alike, but for corners: a tag with which every case failed, and too
 * many did for chance, keeps its cases apart. Call it once, after the last case. */
void join_groups(failure_log *log);
void failure_log_free(failure_log *log);

#endif
