/* The command lines of stress and hunt, and the subjects that they name. */
#ifndef FLOODBENCH_STRESS_OPTIONS_H
#define FLOODBENCH_STRESS_OPTIONS_H

#include "bench/base/input_file.h"
#include "bench/judge/stress/subject.h"
#include "generators/cases/cases.h"
#include "generators/cases/tags.h"

typedef struct stress_options {
    case_plan plan;
    input_options reading; /* its connectivity is for generated cases too */
    double seconds;        /* 0 unless given */
    const char *out;       /* NULL unless given */

    /* What is judged: the command, or else the sources, or else the variants. */
    char *const *command;
    text_list sources;
    bool is_class; /* several sources, or a folder of them */
    program_rules rules;
    subject variants;

    /* Only stress has these. */
    uint64_t cases;              /* 0 unless given */
    uint64_t shard, shard_count; /* the shard counts from 0 */
    double shrink_seconds;
    text_list inputs;
    bool keep_going;
    text_list skipped_names;
    tag_set skipped_tags;

    bool any_aspect; /* only hunt */

    /* What the variants' setups are made from. */
    text_list variant_names, plugins, thread_counts;
    fb_isa isa;
    roster known_variants;
    variant_setup *setups;
} stress_options;

/* argv[0] is the command's name. Both die on bad usage. */
stress_options parse_stress_options(int argc, char **argv);
stress_options parse_hunt_options(int argc, char **argv);
void stress_options_free(stress_options *options);

bool judges_programs(const stress_options *options);
/* stress's --out. */
const char *failures_folder(const stress_options *options);

/* Loads the variants, and fills in `options->variants`. */
void choose_setups(stress_options *options);

#endif
