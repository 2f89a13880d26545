/* The command lines of stress and hunt, and the subject that they name. */
#ifndef FLOODBENCH_STRESS_OPTIONS_H
#define FLOODBENCH_STRESS_OPTIONS_H

#include "bench/stress/judge.h"
#include "generators/cases/cases.h"

typedef struct stress_options {
    case_plan plan;
    subject judged;
    uint32_t connectivity; /* 0 unless given */
    double seconds;        /* 0 unless given */
    const char *out;       /* NULL unless given */

    /* Only stress has these. */
    uint64_t cases;              /* 0 unless given */
    uint64_t shard, shard_count; /* the shard counts from 0 */
    double shrink_seconds;
    text_list inputs;

    /* What the subject's contenders are made from. */
    text_list variant_names, plugins, thread_counts;
    fb_isa isa;
    roster variants;
    contender *contenders;
} stress_options;

/* argv[0] is the command's name. Both die on bad usage. */
stress_options parse_stress_options(int argc, char **argv);
stress_options parse_hunt_options(int argc, char **argv);
void stress_options_free(stress_options *options);

/* Loads the variants, unless there is a command, and makes them the subject. */
void choose_contenders(stress_options *options);

#endif
