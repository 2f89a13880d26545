/* The row of the problem that a file describes. A process has one at most. */
#ifndef FLOODBENCH_PROBLEMS_DESCRIBED_H
#define FLOODBENCH_PROBLEMS_DESCRIBED_H

#include "bench/subjects/problems/problem.h"

/* Dies with EXIT_USAGE on a faulty description. */
problem_row open_described_problem(const char *path);

#endif
