/* Finding the terms on which two builds can meet: a method and instruction sets that both have. */
#ifndef FLOODBENCH_TIMING_COMPARE_TERMS_H
#define FLOODBENCH_TIMING_COMPARE_TERMS_H

#include "bench/measure/bench_lineup.h"

enum { BEFORE, AFTER, SIDES };

/* `sides` are two copies of one setup, each with its own `floodbench`. Asks both builds what they
 * can do, fits the setups to that, and prints the terms. `counted` says that instructions replace
 * times. Dies with EXIT_USAGE if one is no floodbench, or lacks what was asked for. */
void settle_terms(bench_setup sides[SIDES], bool counted);

#endif
