/* Telling the user, on standard output, what failed. Free the texts. */
#ifndef FLOODBENCH_STRESS_FINDINGS_H
#define FLOODBENCH_STRESS_FINDINGS_H

#include "bench/judge/stress/options.h"

/* "12x30", with the trip's length or 8-connectivity where there is one. */
char *describe_size(const fb_case *instance);
/* "rowsweep (avx2, 3 threads)". */
char *describe_setup(const variant_setup *chosen);
/* "day-0, one-row". */
char *describe_tags(fb_problem problem, tag_set tags);

/* In colour on a terminal. */
void print_verdict_name(verdict kind);
/* The limits that a language gave the program, if it has one. */
void print_limits(const program *prepared);
void print_compile_error(const program *prepared);

/* The verdict's line, the variant at fault if it was one, and the case, which `origin` names. */
void print_verdict(const subject *judged, const judgement *result, const char *origin,
                   const fb_case *instance);
/* Standard error: whole if it is short, and otherwise its start and its end. */
void print_errors(FILE *stream, const judgement *result);
/* A small case in full, with its answer and a program's output; nothing for a large one. */
void print_small_case(const subject *judged, const judgement *result, const fb_case *instance);
/* After a limit that a language's allowance would have raised. */
void print_language_hint(const stress_options *options, const subject *judged, verdict kind);
/* The command that judges the saved case again, and no other. */
void print_replay(const stress_options *options, const subject *judged, const judgement *result,
                  const fb_case *instance, const char *path);

#endif
