/* What a results folder records about the machine, the build and the command. */
#ifndef FLOODBENCH_TIMING_MACHINE_H
#define FLOODBENCH_TIMING_MACHINE_H

#include "bench/results/results.h"

/* `argv` starts at the command's name. The caller fills in `mode`, `isa` and `hyperfine_version`.
 */
run_facts describe_run(int argc, char *const *argv);

/* The version, commit, compiler and flags, on a line of standard output. */
void print_build(void);

typedef struct load_reading {
    double wall, idle, own; /* seconds; the last two are summed over the CPUs */
} load_reading;

load_reading read_load(void);
/* The cores that were, on average, neither idle nor ours since `start`. */
double other_load_since(load_reading start);

#endif
