/* What floodbench list was asked for, shared by its text and JSON forms. */
#ifndef FLOODBENCH_CLI_LIST_H
#define FLOODBENCH_CLI_LIST_H

#include "bench/subjects/plugins/roster.h"
#include "generators/patterns.h"

typedef enum list_topic { LIST_PROBLEMS, LIST_VARIANTS, LIST_PATTERNS } list_topic;

typedef struct list_request {
    list_topic topic;
    fb_problem problems[FB_PROBLEM_COUNT]; /* the one named, or all */
    size_t problem_count;
    roster variants;
} list_request;

/* A name whose claim or presets differ between problems is an entry for each. */
typedef struct pattern_entry {
    pattern_info info;
    text_list problems;
} pattern_entry;

/* Calls `visit` for each pattern of the request's problems. */
void list_each_pattern(const list_request *request,
                       void (*visit)(const pattern_entry *entry, void *user), void *user);
/* Of the request's problems, the names of those that `variant` solves. */
text_list list_solved_problems(const list_request *request, const fb_variant *variant);
/* "built-in", "peer" or "plug-in". */
const char *list_origin(const roster_entry *entry);

void list_as_text(const list_request *request);
void list_as_json(const list_request *request);

#endif
