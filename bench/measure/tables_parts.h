/* The parts that print_tables puts together. */
#ifndef FLOODBENCH_TIMING_TABLES_PARTS_H
#define FLOODBENCH_TIMING_TABLES_PARTS_H

#include "bench/measure/columns.h"
#include "bench/results/breakdown.h"
#include "bench/results/names.h"
#include "bench/results/text.h"

/* The time, or else the status. `measured` may be NULL. */
void add_outcome(columns *table, const measurement *measured);
/* `bound` is ">" or "<" where timeouts make the figure one. No figure leaves the cell empty. */
void add_figure(columns *table, const char *bound, short_text figure);

/* The sentences under a group's table. */
void print_group_notes(const results *all, const result_group *group);
/* A table of phases and one of counters, where there are any. `place` heads the rows' places. Frees
 * the breakdown. */
void print_breakdown(const results *all, breakdown parts, const char *place);
void print_breakdown_legend(const results *all);
/* With `each_point`, every time; otherwise what they come to. */
void print_sweeps(const results *all, bool each_point);
/* The screen that a run of several problems ends with. */
void print_winners(const results *all, const summary *groups);

#endif
