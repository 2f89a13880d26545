/* Taking one sample of one contender on the prepared case. */
#ifndef FLOODBENCH_TIMING_SAMPLE_H
#define FLOODBENCH_TIMING_SAMPLE_H

#include "bench/base/process/child.h"
#include "bench/measure/prepared_case.h"
#include "bench/subjects/plugins/roster.h"

#include <jansson.h>

/* A contender, how to run it, and what it has shown on this case so far. All is borrowed, but for
 * `command`. */
typedef struct entrant {
    contender who;
    double limit_seconds; /* for one call or one run */
    unsigned most_rounds; /* 0: all */

    /* A kernel: */
    const roster_entry *entry; /* NULL for the floor */
    const char *setting;       /* one more parameter for a plug-in, or NULL */
    const char *floodbench;    /* another build to take it from, or NULL */
    fb_isa isa;
    bool warm, statistics;
    bool phases; /* the sample also has these, and is no longer fit to rank */
    const struct counter_source *counters; /* the sample has counts in place of a time; or NULL */
    bool cold, prefaults;                  /* what its samples have shown that it needs */
    size_t heap_growth;

    /* A process: */
    char *command;                      /* for sh. Unless it is ROLE_COMMAND, just quoted words */
    uint64_t memory_limit, stack_limit; /* bytes; 0: a generous one, and ours */
    unsigned runs;                      /* in a sample */

    bool tried;           /* it has passed the run under checks that comes before its samples */
    uint64_t peak_memory; /* of that run */
} entrant;

enum { MOST_SAMPLE_PHASES = 16 };

typedef struct sample {
    result_status status;
    double figures[METRIC_COUNT]; /* 0 where it has none */
    struct {
        char name[64];
        double nanoseconds;
    } phases[MOST_SAMPLE_PHASES];
    size_t phase_count;
    uint32_t strips;   /* of a projection */
    json_t *record;    /* the tool's own, if it is ok and the tool gave its time */
    char detail[256];  /* otherwise why not, fit for a results folder */
    char message[256]; /* the last line of its standard error, which may hold private paths */
} sample;

/* The result means nothing once interrupted() is true. The first chooses between the other two. */
sample take_sample(entrant *runner, prepared_case *current);
sample sample_kernel(entrant *runner, prepared_case *current);
sample sample_process(entrant *runner, prepared_case *current);

/* One sample of a variant, just as `bench --input` takes it. Unless it is `checked`, the
 * trial and the look at its answer are left out. It holds nothing to free. */
sample time_on_case(const roster_entry *entry, fb_isa isa, uint32_t threads, const fb_input *input,
                    double limit_seconds, bool checked);

/* Dies, naming what to install, unless hyperfine is there and works. "1.15.0". */
const char *require_hyperfine(void);

/* For a child that did not exit with 0. The second is for one under no memory limit of its own: if
 * it runs out, that is the machine's fault and no crash. */
sample failed_sample(const child_result *child, double limit_seconds);
sample failed_own_sample(const child_result *child, double limit_seconds);
sample sample_with_status(result_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
