/* A full test set for a problem setter. */
#ifndef FLOODBENCH_SUITE_SUITE_H
#define FLOODBENCH_SUITE_SUITE_H

#include "bench/base/memory.h"

#include <floodbench.h>

typedef struct suite_request {
    fb_problem problem;
    const char *folder;
    uint64_t seed;
    text_list wrong_programs; /* sources or executables that the set must fail */
    double search_seconds;    /* for further cases, if some of them pass the usual ones */
} suite_request;

/* Writes .in and .ans pairs to FOLDER/sample and FOLDER/secret, as in the data folder of a Kattis
 * problem package, and says how many on standard output. Dies if it can't. Returns whether every
 * wrong program fails. */
bool write_suite(const suite_request *request);

#endif
