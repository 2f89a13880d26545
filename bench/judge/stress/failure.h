/* What stress does with a failure: save it, shrink it within the time allowed, and report both. */
#ifndef FLOODBENCH_STRESS_FAILURE_H
#define FLOODBENCH_STRESS_FAILURE_H

#include "bench/judge/stress/groups.h"
#include "bench/judge/stress/options.h"

/* Shrinks the case in place, to none that has an avoided tag. Returns the path of the file that
 * holds the result, to be freed. */
char *pursue_failure(const stress_options *options, const subject *judged, failure *found,
                     tag_set avoided);

#endif
