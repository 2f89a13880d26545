/* The samples of a test set: cases to print in a problem's statement. */
#ifndef FLOODBENCH_SUITE_SAMPLES_H
#define FLOODBENCH_SUITE_SAMPLES_H

#include "generators/cases/cases.h"

/* Returns how many it wrote: three, unless the problem has too few legal cases. */
size_t write_samples(const case_plan *plan, const char *folder);

#endif
