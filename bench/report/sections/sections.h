/* The parts of the report and of the terminal's tables. Each adds to the document only what the run
 * has data for, and words only what is true of it. compose.c puts them in order. */
#ifndef FLOODBENCH_REPORT_SECTIONS_H
#define FLOODBENCH_REPORT_SECTIONS_H

#include "bench/base/memory.h"
#include "bench/report/document.h"
#include "bench/report/report.h"
#include "bench/results/breakdown.h"
#include "bench/results/names.h"
#include "bench/results/summary_view.h"

/* What a project's own README quotes: a row for each problem. NULL if nothing was measured. */
const table *compose_report(const results *all, const report_request *request, document *page);
void compose_terminal(const results *all, bool each_case, document *page);

/* ---- survey.c: a run as the sections see it, and the wording that they share ---- */

typedef struct group_list {
    const result_group *groups[MOST_HEADLINE_GROUPS];
    size_t count;
} group_list;

typedef struct survey {
    document *page;
    results_view *view;
    const results *all;  /* the view's model */
    size_t hidden_count; /* of the run's contenders, which are not in the view */
    const char *subject; /* the name that the headline is about */
    bool brief;          /* for a terminal: fewer columns, and titles in place of captions */
    summary summary;
    sweep_list sweeps;
    /* For each problem that has one, the group nearest to the judge's largest case. */
    group_list kernels, processes;
    group_list headline; /* of kernels, or else of processes; with the data sets */
} survey;

survey survey_create(const results *all, const report_request *request, document *page);
/* The same run, as view_sweep_means gives it. It has no groups. */
survey survey_of_means(const survey *run);
void survey_free(survey *run);

#define SAY(run, ...) phrase((run)->page, __VA_ARGS__)

/* NULL if the list has no group of that problem. */
const result_group *group_of_problem(const group_list *list, const fb_problem_descriptor *problem);
/* It has a time, and does as much as the others. */
bool is_timed(const standing *entry);
bool has_role(const survey *run, contender_role role);

/* As named_standing. */
const standing *subject_standing(const survey *run, const result_group *group, uint32_t threads);
bool is_about_default(const survey *run);

const contender *contender_of(const survey *run, const standing *entry);
const char *title_of(const survey *run, const result_group *group);
const char *title_of_sweep(const survey *run, const sweep *swept);
const char *label_of(const survey *run, size_t contender_index);
const char *rivals_name(const survey *run, timing_kind timed, rivalry kind);
/* A file's name comes with its size, unless the survey is brief. */
const char *input_of(const survey *run, size_t case_index);
/* "1 file", "22 patterns" */
const char *count_of(const survey *run, size_t count, const char *noun);
const char *count_inputs(const survey *run, const result_group *group, size_t count);
const char *join_words(const survey *run, const char *const *words, size_t count);
/* A table that shares its file with others of its kind. */
table *new_named_table(const survey *run, const char *file, const char *name, const char *content);

/* Colours that stay apart, for any number. */
rgb palette_colour(size_t number);
/* A built-in variant has the same colour in every report. */
series_style style_of(const survey *run, size_t contender_index);
cell contender_cell(const survey *run, size_t contender_index);
/* The time or else the status; a timeout shows its limit. `measured` may be NULL. */
cell measurement_cell(const measurement *measured);
/* With its interval, and noted as a tie if that holds 1. */
cell ratio_cell(estimate ratio);
/* With its interval, or marked as a lower bound if the contender has timeouts. */
cell bounded_cell(figure_unit unit, estimate figure, const standing *entry);
cell per_cell_cell(const standing *entry);
/* The threads that were really used: "2", "1 to 2", or empty if that is unknown. */
cell used_threads_cell(const survey *run, uint32_t fewest, uint32_t most);
cell without_interval(cell entry);
/* The mean of advantage_against. Empty if `entry` is NULL or has no such rival. */
cell lead_cell(const survey *run, const result_group *group, const standing *entry, rivalry kind);
/* Its least against the baseline and the peers, with the input. */
cell least_lead_cell(const survey *run, const result_group *group, const standing *entry);

/* ---- overview.c and terms.c ---- */

/* The first screen: what was run, each problem's picture, one chart and the winners. */
void add_overview(const survey *run);
/* For a run of sweeps alone, which has no winners: repeats its first picture after that block. */
void add_first_picture(const survey *run, block *after);
/* A paragraph for each headline group, unless the subject is the default variant. */
void add_subject_verdicts(const survey *run);
/* Defines each term after the block that first uses it on a page. */
void define_terms(const survey *run);

/* ---- answer.c and conclusion.c ---- */

void add_answer(const survey *run);
const table *short_headline(const survey *run);
/* The screen that a run of several problems ends with. scripts/run shows only this. */
void add_winners(const survey *run);
/* A paragraph: who is fastest, by how much, and where others win. */
void add_conclusion(const survey *run, const result_group *group);

/* ---- ratios.c ---- */

void add_ratios(const survey *run);
/* Lines for under a ranking: the default variant against its rivals, and the gain from threads. */
void add_leads(const survey *run, const result_group *group);

/* ---- groups.c ---- */

void add_ranking(const survey *run, const result_group *group);
/* Inputs against contenders. It also becomes a chart if `chart_file` names one. */
void add_heat_map(const survey *run, const result_group *group, const char *chart_file);
void add_data_set_means(const survey *run, const result_group *whole);
void add_data_sets(const survey *run);
/* Each group that stands for a problem, then the problem's others, folded. */
void add_problems(const survey *run, const group_list *list);

/* ---- rankings.c ---- */

void add_time_chart(const survey *run, const result_group *const *groups, size_t count,
                    const char *file);
void add_headline_chart(const survey *run);
void add_floor(const survey *run);
void add_memory(const survey *run);

/* ---- sweeps.c ---- */

void add_sweeps(const survey *run);
/* With `each_point`, every time; otherwise what they come to. */
void add_brief_sweeps(const survey *run, bool each_point);
/* A panel with a curve for each contender: its time, or a counter per cell. */
void add_sweep_panel(const survey *run, chart *figure, const sweep *swept, metric_id id);

void add_sweep_times(const survey *run, const sweep *swept);

/* ---- parameters.c, threads.c, machines.c and own_counters.c ---- */

/* Of a parameter, or crossed with another. */
bool is_tuning(const survey *run, const sweep *swept);
/* Charts, heat maps and the best values. A terminal gets only the tables. */
void add_parameter_sweeps(const survey *run);
/* The gains from threads, and strong and weak scaling. */
void add_threads(const survey *run);
/* The floor's gain on the threads of that contender, over the group's inputs; or empty. */
cell copy_gain_cell(const survey *run, const result_group *group, uint32_t threads);
void add_machines(const survey *run, const report_request *request);
void add_own_counters(const survey *run, bool each_case);

/* ---- breakdowns.c ---- */

void add_breakdowns(const survey *run);
/* A table of phases and one of counters, if there are any. */
void add_group_breakdown(const survey *run, const result_group *group, bool each_case);
void add_sweep_breakdown(const survey *run, const sweep *swept);
/* NULL if the run has none. */
const char *explain_phases(const survey *run);
const char *explain_counters(const survey *run);
/* "instructions", or "simulated instructions" */
const char *counter_title(const survey *run, metric_id id);

/* ---- method.c ---- */

/* "A CPU, 2 cores, avx2, GNU 12, 2026-01-31." and whether the run was disturbed. */
const char *machine_in_a_line(const survey *run);
const char *method_in_a_line(const survey *run);
/* " of first calls", " of warm calls", or "" if the run has no kernels or does not say. */
const char *of_calls(const survey *run);
/* Sentences that each start with a space: whom ratios are against, and what the marks mean. */
const char *explain_rivals(const survey *run);
const char *explain_marks(const survey *run);
/* Of the machine and the build. A value that is unknown is empty. */
enum { MACHINE_FACT_COUNT = 14 };
typedef struct fact {
    const char *name, *value;
} fact;
const fact *machine_facts(const survey *run);
void add_cautions(const survey *run);
/* "a typical sample lay 1.0% from its median, and other programs kept 0.10 cores busy" */
char *noise_in_words(const results *all);
void add_failures(const survey *run);
void add_left_out(const survey *run);
void add_method(const survey *run);

#endif
