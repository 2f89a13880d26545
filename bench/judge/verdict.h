/* Judging a program, or some variants, on one case, and telling the user what came of it. */
#ifndef FLOODBENCH_JUDGE_VERDICT_H
#define FLOODBENCH_JUDGE_VERDICT_H

#include "bench/subjects/contender.h"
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
    VERDICT_NOT_JUDGED, /* there is no telling whose fault it was */
    /* Only a whole campaign ends in one of these. */
    VERDICT_INCOMPLETE,
    VERDICT_COMPILE_ERROR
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
    bool marginal;            /* a limit, which a slightly wider one would not be */
    uint64_t tries, failures; /* on this case, where they were counted */
    /* Where several variants were judged: the one that failed, and whether one said, as a plug-in
     * may, that it does not support the input. */
    size_t variant;
    bool declined;
} judgement;

typedef struct subject {
    const program *program; /* if NULL, each of the variants */
    const contender *variants;
    size_t variant_count;
    const program_rules *rules;
    run_limits limits; /* in place of the program's own */
    uint64_t repeat;   /* how often each case is tried; 0 is once */
    bool *answered;    /* if not NULL, each variant that gives an answer is marked here */
} subject;

/* A time or a memory within this share of its limit could fall on either side on another machine.
 */
#define MARGINAL_TIME 0.2
#define MARGINAL_MEMORY 0.1

const char *verdict_name(verdict kind);
bool is_rejection(verdict kind);
void set_verdict(judgement *result, verdict kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* For a process that ended by itself. */
void set_crash(judgement *result, const child_result *run);
/* By the way that the process ended alone: an exit with 0 is accepted. Dies with EXIT_MACHINE if
 * the machine ran out of memory. */
judgement judge_ending(const child_result *run, const run_limits *limits);

judgement judge_once(const subject *judged, const fb_case *instance);
/* judge_once for variants. */
judgement judge_variants(const subject *judged, const fb_case *instance);
/* The time of one sample of the first variant, as bench takes it; 0 if it declines. Its answer is
 * checked only if the time `counts`, since that costs more than the timing. */
judgement time_variant(const subject *judged, const fb_case *instance, bool counts);
/* Whether it was a time limit that a busy machine could explain. */
bool timed_out_idly(const subject *judged, const judgement *result);
/* As judge_once, but such a time limit must happen twice. */
judgement judge_case(const subject *judged, const fb_case *instance);
/* A run is stopped at its limit, so only another under wider limits can show that it was close. If
 * it was, this marks the result and says so in its detail. Returns that other run, which is
 * VERDICT_NOT_JUDGED if the failure was no limit. */
judgement find_margin(const subject *judged, const fb_case *instance, judgement *result);
/* The same verdict, and for a crash the same signal or status, and exception. */
bool fails_alike(const judgement *first, const judgement *second);

/* ---- Failures that come and go ---- */

/* judge_case, as often as the subject asks, or until a failure. Has the largest time and memory. */
judgement judge_repeatedly(const subject *judged, const fb_case *instance);
/* Tries a failed case again, for a few seconds at most, to learn how often it fails. A limit that
 * find_margin shows to be close is tried no more. */
void measure_failure_rate(const subject *judged, const fb_case *instance, judgement *result);
bool comes_and_goes(const judgement *result);
/* How many tries are all but sure to show the failure again. */
uint64_t tries_to_show(const subject *judged, const judgement *result);

/* ---- Words, on standard output. Free the texts. ---- */

/* "12x30", with the trip's length or an unusual connectivity where there is one. */
char *describe_size(const fb_case *instance);
/* "rowsweep (avx2, 3 threads)". */
char *describe_variant(const contender *chosen);

/* In colour on a terminal. */
void print_verdict_name(verdict kind);
/* Prints the compiler's words and returns false, or prints the limits of the program's language. */
bool announce_program(const program *prepared);
/* The verdict's line, the variant at fault if it was one, and the case, which `origin` names. */
void print_verdict(const subject *judged, const judgement *result, const char *origin,
                   const fb_case *instance);
/* "failed 3 of 20 tries", if the failure comes and goes or the user asked for several. */
void print_tries(const subject *judged, const judgement *result);
/* Standard error: whole if it is short, and otherwise its start and its end. */
void print_errors(FILE *stream, const judgement *result);
/* A small case in full, with its answer and a program's output; nothing for a large one. */
void print_small_case(const subject *judged, const judgement *result, const fb_case *instance);
/* After a limit that a language's allowance would have raised. */
void print_language_hint(const subject *judged, verdict kind);
/* The command that judges the saved case again, and no other. */
void print_replay(const subject *judged, const judgement *result, const fb_case *instance,
                  const char *path);

#endif
