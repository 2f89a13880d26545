/* The results of bench and race, for the terminal. */
#ifndef FLOODBENCH_TIMING_TABLES_H
#define FLOODBENCH_TIMING_TABLES_H

#include "bench/results/summary.h"

/* With `each_case`, every group is followed by the time on each of its cases. */
void print_tables(const results *all, bool each_case);
/* Nothing unless the machine was noisy. */
void print_noise_note(const char *subject, const results *all);

#endif
