/* The parts of the report. Each adds itself to the document only if the run has data for it. */
#ifndef FLOODBENCH_REPORT_SECTIONS_H
#define FLOODBENCH_REPORT_SECTIONS_H

#include "bench/report/sections/survey.h"

/* What a project's own README quotes. Both belong to the document. */
typedef struct headline {
    const table *table; /* NULL if nothing was measured */
    const char *method;
} headline;

/* The whole report. */
headline compose_report(const results *all, document *report);

const table *add_answer(const survey *run);
void add_ratios(const survey *run);
void add_kernel_details(const survey *run);
void add_sweeps(const survey *run);
void add_floor(const survey *run);
void add_processes(const survey *run);
void add_memory(const survey *run);
void add_failures(const survey *run);
void add_method(const survey *run);

/* ---- Shared between sections ---- */

const char *method_in_a_line(const survey *run);
void add_cautions(const survey *run);
/* A paragraph: who is fastest, by how much, and where others win. */
void add_verdict(const survey *run, const result_group *group);
/* A chart with a panel for each group: mean and worst times. */
void add_time_chart(const survey *run, const group_list *list, const char *file);
/* A row for each contender that has the figure; `figure_of` returns an empty cell for the rest. */
panel *add_ranking_panel(const survey *run, chart *figure, const result_group *group,
                         panel_kind kind,
                         cell (*figure_of)(const result_group *, const standing *));

typedef enum rivalry { AGAINST_PEER, AGAINST_BASELINE, WORST_AGAINST_BOTH } rivalry;

/* How many times faster `entry` is than those rivals, each at its best thread count on each input.
 * Empty if `entry` is NULL or has no rival. */
cell lead_cell(const survey *run, const result_group *group, const standing *entry, rivalry kind);
/* "opencv", "bfs", or "the faster of bfs and opencv" */
const char *rivals_name(const survey *run, rivalry kind);

#endif
