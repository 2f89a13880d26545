/* The options that stress and hunt have. */
#ifndef FLOODBENCH_STRESS_SYNTAX_H
#define FLOODBENCH_STRESS_SYNTAX_H

#include "bench/base/input_file.h"

enum {
    OPTION_CASES = 256,
    OPTION_SHARD,
    OPTION_INPUT,
    OPTION_SHRINK_SECONDS,
    OPTION_KEEP_GOING,
    OPTION_SKIP,
    OPTION_SIZE,
    OPTION_SECONDS,
    OPTION_SEED,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_STACK_LIMIT,
    OPTION_OUT,
    OPTION_BINARY,
    OPTION_VARIANT,
    OPTION_PLUGIN,
    OPTION_THREADS,
    OPTION_ISA,
    OPTION_LANGUAGE,
    OPTION_ANY_ASPECT
};

extern const command_syntax stress_syntax, hunt_syntax;

#endif
