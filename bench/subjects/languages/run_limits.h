/* The time, memory and stack that a program is allowed. */
#ifndef FLOODBENCH_LANGUAGES_RUN_LIMITS_H
#define FLOODBENCH_LANGUAGES_RUN_LIMITS_H

#include "bench/base/process/child.h"
#include "bench/subjects/languages/language.h"

#include <floodbench.h>

#define MEGABYTE 1048576.0
#define MOST_MEGABYTES 1e7 /* that a user may give as a limit */

/* 0 is no limit, and for the stack it keeps ours. */
typedef struct run_limits {
    double seconds, memory_mb, stack_mb;
} run_limits;

typedef struct program_rules {
    const language *language; /* --language, or NULL */
    run_limits base;          /* the problem's, before a language's allowances */
    run_limits given;         /* the user's, which are final; 0 where there is none */
} program_rules;

run_limits base_limits(const fb_problem_info *problem);
/* The limits in force for a program in this language, which may be NULL. */
run_limits limits_for(const language *lang, const program_rules *rules);

/* Sets the three limits of a request. */
void apply_limits(const run_limits *limits, child_request *request);
/* "5 s, 528 MB", and the stack if that differs from the memory. Free it. */
char *describe_limits(const run_limits *limits);

#endif
