/* Judging one case, on an outside program or on variants. */
#ifndef FLOODBENCH_STRESS_JUDGE_H
#define FLOODBENCH_STRESS_JUDGE_H

#include "bench/support/roster.h"

#include <floodbench.h>

#define MEGABYTE 1048576.0

typedef enum verdict {
    VERDICT_ACCEPTED,
    VERDICT_WRONG_ANSWER,
    VERDICT_CRASH,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_INTERRUPTED
} verdict;

/* 0 is no limit, and for the stack it keeps ours. */
typedef struct run_limits {
    double seconds, memory_mb, stack_mb;
} run_limits;

typedef struct contender {
    const roster_entry *entry;
    fb_isa isa;
    uint32_t threads;
} contender;

/* What is judged: a command or, if that is NULL, each of the contenders. */
typedef struct subject {
    char *const *command;
    const contender *contenders;
    size_t contender_count;
    run_limits limits;
    bool timed;   /* solve as a benchmark does, for the time, instead of in hostile buffers */
    bool trusted; /* timed variants: skip the check of the answer, which costs more than the rest */
} subject;

typedef struct judgement {
    verdict verdict;
    int cause;        /* of a crash: the signal, or the exit status negated */
    size_t contender; /* the one that failed */
    size_t declined;  /* how many said, as a plug-in may, that they don't support the input */
    double seconds, cpu_seconds, memory_mb;
    char detail[320];
    char error_tail[2048];
} judgement;

const char *verdict_name(verdict kind);

judgement judge_once(const subject *judged, const fb_case *instance);
/* The same, but a time limit that a busy machine could explain must happen twice. */
judgement judge_case(const subject *judged, const fb_case *instance);

/* For the two kinds of judge. */
judgement judge_program(const subject *judged, const fb_case *instance);
judgement judge_variants(const subject *judged, const fb_case *instance);
void set_verdict(judgement *result, verdict kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void set_crash(judgement *result, bool signaled, int code);

#endif
