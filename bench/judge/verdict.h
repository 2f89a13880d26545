/* Judging one run of a program on one case. */
#ifndef FLOODBENCH_JUDGE_VERDICT_H
#define FLOODBENCH_JUDGE_VERDICT_H

#include "bench/subjects/languages/program.h"

#include <floodbench.h>

typedef enum verdict {
    VERDICT_ACCEPTED,
    VERDICT_WRONG_ANSWER,
    VERDICT_CRASH,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_INTERRUPTED,
    /* Only a whole campaign ends in one of these. */
    VERDICT_INCOMPLETE,
    VERDICT_COMPILE_ERROR,
    VERDICT_NOT_JUDGED
} verdict;

typedef struct judgement {
    verdict verdict;
    int cause;          /* of a crash: the signal, or the exit status negated */
    char exception[64]; /* of a crash: the one that standard error names, if any */
    double seconds, cpu_seconds, memory_mb;
    char detail[320];
    char output[4096]; /* the start of it, with '?' for a NUL */
    size_t output_size;
    char error_head[ERROR_END_SIZE], error_tail[ERROR_END_SIZE]; /* as in child_result */
    size_t error_size;
    /* Where several variants were judged: the one that failed, whether one said, as a plug-in
     * may, that it does not support the input, and whether any gave an answer. */
    size_t setup;
    bool declined, answered;
} judgement;

const char *verdict_name(verdict kind);
void set_verdict(judgement *result, verdict kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* For a process that ended by itself. */
void set_crash(judgement *result, const child_result *run);

/* By the way that the process ended alone: an exit with 0 is accepted. Dies with EXIT_MACHINE if
 * the machine ran out of memory. */
judgement judge_ending(const child_result *run, const run_limits *limits);
judgement judge_program(const program *prepared, const fb_case *instance);

/* The same verdict, and for a crash the same signal or status, and exception. */
bool fails_alike(const judgement *first, const judgement *second);
/* A time limit with so little of it spent on a CPU that a busy machine could explain it. */
bool deserves_another_try(const judgement *result, const run_limits *limits);

#endif
