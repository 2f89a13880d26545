/* The two commands of floodbench-stress. Each returns its exit status. */
#ifndef FLOODBENCH_STRESS_COMMANDS_H
#define FLOODBENCH_STRESS_COMMANDS_H

#include "bench/judge/stress/options.h"

int run_stress(const stress_options *options);
int run_hunt(const stress_options *options);

#endif
