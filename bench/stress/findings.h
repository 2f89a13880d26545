/* Telling the user, on standard output, what failed. */
#ifndef FLOODBENCH_STRESS_FINDINGS_H
#define FLOODBENCH_STRESS_FINDINGS_H

#include "bench/stress/options.h"

/* "12x30", with the trip's length or 8-connectivity where there is one. Free it. */
char *describe_size(const fb_case *instance);
/* "rowsweep (avx2, 3 threads)". Free it. */
char *describe_contender(const contender *chosen);

/* The verdict's line, the variant at fault if it was one, and the case, which `origin` names. */
void print_verdict(const subject *judged, const judgement *result, const char *origin,
                   const fb_case *instance);
void print_error_tail(const judgement *result);
/* A small case in full, with its answer; nothing for a large one. */
void print_small_case(const fb_case *instance);
/* The command that judges the saved case again, and no other. */
void print_replay(const subject *judged, const judgement *result, const fb_case *instance,
                  const char *path);

/* All of the above for stress: saves the case, shrinks it in place, and saves it again. */
void pursue_failure(const stress_options *options, const judgement *result, const char *origin,
                    fb_case *instance);

#endif
