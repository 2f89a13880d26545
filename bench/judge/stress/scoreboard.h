/* A row for each program that stress has judged, as a table and as verdicts.csv. */
#ifndef FLOODBENCH_STRESS_SCOREBOARD_H
#define FLOODBENCH_STRESS_SCOREBOARD_H

#include "bench/judge/verdict.h"

/* It owns the texts that are not const. Any but `name` and `path` may be NULL. */
typedef struct score_row {
    const char *name, *path, *language;
    verdict verdict;
    char *detail;
    char *case_size, *case_path, *shared_tags; /* of the first group of failures */
    char *other_verdicts;                      /* of the other groups */
    uint64_t passed, failed;
    double slowest_seconds, peak_memory_mb;
    run_limits limits;
} score_row;

void score_row_free(score_row *row);

void print_scoreboard(const score_row *rows, size_t count);
void save_scoreboard(const char *path, const score_row *rows, size_t count);

#endif
