/* What stress and hunt judge: an outside program, or variants. */
#ifndef FLOODBENCH_STRESS_SUBJECT_H
#define FLOODBENCH_STRESS_SUBJECT_H

#include "bench/judge/verdict.h"
#include "bench/subjects/plugins/roster.h"

/* One way to run a variant. */
typedef struct variant_setup {
    const roster_entry *entry;
    fb_isa isa;
    uint32_t threads;
} variant_setup;

typedef struct subject {
    const program *program; /* if NULL, each of the setups */
    const variant_setup *setups;
    size_t setup_count;
    run_limits limits; /* in place of the program's own */
    bool timed;        /* solve as a benchmark does, for the time, instead of in hostile buffers */
    bool trusted; /* timed variants: skip the check of the answer, which costs more than the rest */
} subject;

judgement judge_once(const subject *judged, const fb_case *instance);
/* The same, but a time limit that a busy machine could explain must happen twice. */
judgement judge_case(const subject *judged, const fb_case *instance);

/* judge_once for variants. */
judgement judge_variants(const subject *judged, const fb_case *instance);

#endif
