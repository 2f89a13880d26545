/* The opening: the verdicts, the headline table and chart, and each contender's worst case. */
#include "bench/report/sections/sections.h"

enum { SUBJECT, WHO, TIME, OVER_BASELINE, OVER_PEER, WORST, WHOLE_PROCESS, HEADLINE_COLUMNS };

/* The default variant even where it loses; in a run without it, the winner. */
static const standing *featured(const survey *run, const result_group *group) {
    const standing *entry = default_standing(run, group);
    return entry ? entry : group->standings[0].rank == 1 ? &group->standings[0] : NULL;
}

/* Why a contender has no time. */
static const char *worst_status(const standing *entry) {
    const size_t *counts = entry->status_counts;
    return status_names[counts[RESULT_WRONG]     ? RESULT_WRONG
                        : counts[RESULT_CRASH]   ? RESULT_CRASH
                        : counts[RESULT_TIMEOUT] ? RESULT_TIMEOUT
                                                 : RESULT_UNSUPPORTED];
}

static void fill_headline_row(const survey *run, const result_group *group, cell *row) {
    const standing *entry = featured(run, group);
    row[SUBJECT].text = title_of(run, group);
    if (!entry) {
        row[WHO].text = "none ranked";
        return;
    }
    row[WHO] = contender_cell(run, entry->contender_index);
    row[WHO].note =
        entry->tied && entry->rank == 1 && !default_standing(run, group) ? "tied" : NULL;
    row[TIME] = entry->time.value > 0 ? bounded_cell(UNIT_NANOSECONDS, entry->time, entry)
                                      : (cell){.text = worst_status(entry)};
    row[OVER_BASELINE] = lead_cell(run, group, entry, AGAINST_BASELINE);
    row[OVER_PEER] = lead_cell(run, group, entry, AGAINST_PEER);
    row[WORST] = lead_cell(run, group, entry, WORST_AGAINST_BOTH);
    const result_group *process = group_of_problem(&run->processes, group->problem);
    if (process && process != group && entry == default_standing(run, group) &&
        process->rows == group->rows && process->cols == group->cols) {
        row[WHOLE_PROCESS] =
            lead_cell(run, process, default_standing(run, process), AGAINST_BASELINE);
    }
    for (size_t col = 0; col < HEADLINE_COLUMNS; col++) {
        row[col].shows_interval = false;
    }
}

static const table *add_headline_table(const survey *run) {
    document *report = run->report;
    bool kernels = run->kernels.count > 0;
    table *grid = new_table(report, "headline",
                            "Geometric means over the inputs. A ratio says how many times as fast.",
                            run->headline.count, HEADLINE_COLUMNS);
    cell *header = cell_at(grid, 0, 0);
    header[SUBJECT].text = "problem";
    header[WHO].text = kernels ? "variant" : "program";
    header[TIME].text = kernels ? "kernel time" : "time";
    header[OVER_BASELINE].text = kernels ? "vs " BASELINE_VARIANT : "vs contest program";
    header[OVER_PEER].text = phrase(report, "vs %s", rivals_name(run, AGAINST_PEER));
    header[WORST].text = phrase(report, "worst input, vs %s",
                                kernels ? rivals_name(run, WORST_AGAINST_BOTH) : "contest program");
    header[WHOLE_PROCESS].text = "whole process, vs contest program";
    for (size_t i = 0; i < run->headline.count; i++) {
        fill_headline_row(run, run->headline.groups[i], cell_at(grid, i + 1, 0));
    }
    add_table(report, grid);
    return grid;
}

static bool all_have_speedups(const group_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const standing *baseline = find_standing(list->groups[i], list->groups[i]->baseline);
        if (!baseline || baseline->rank == 0) {
            return false;
        }
    }
    return true;
}

static void add_speedup_chart(const survey *run) {
    chart *figure = new_chart(run->report, "headline",
                              "Speed-up by geometric mean; longer is faster. A grey line spans the "
                              "95% interval.",
                              run->headline.count);
    for (size_t i = 0; i < run->headline.count; i++) {
        const result_group *group = run->headline.groups[i];
        panel *part = add_ranking_panel(run, figure, group, PANEL_BARS, speedup_cell);
        part->figure_axis =
            phrase(run->report, "speed-up over %s, mean of %s", label_of(run, group->baseline),
                   count_inputs(run, group, group->case_count));
    }
    add_chart(run->report, figure);
}

static cell worst_case_cell(const survey *run, const result_group *group, size_t contender_index) {
    const standing *entry = find_standing(group, contender_index);
    if (!entry || contender_index == group->floor) {
        return (cell){0};
    }
    if (entry->slowest_case == NO_INDEX) {
        return (cell){.text = worst_status(entry)};
    }
    cell worst = bounded_cell(UNIT_NANOSECONDS, entry->slowest_time, entry);
    size_t timeouts = entry->status_counts[RESULT_TIMEOUT];
    worst.shows_interval = false;
    worst.note = timeouts > 1 ? phrase(run->report, "%zu timeouts", timeouts)
                              : input_of(run, entry->slowest_case);
    return worst;
}

static void add_worst_cases(const survey *run) {
    const group_list *list = &run->headline;
    table *grid = new_table(run->report, "worst-cases", "The slowest input of each, and its time.",
                            run->all->contender_count, list->count + 1);
    cell_at(grid, 0, 0)->text = run->kernels.count > 0 ? "variant" : "program";
    for (size_t col = 0; col < list->count; col++) {
        cell_at(grid, 0, col + 1)->text = title_of(run, list->groups[col]);
        for (size_t who = 0; who < run->all->contender_count; who++) {
            *cell_at(grid, who + 1, 0) = contender_cell(run, who);
            *cell_at(grid, who + 1, col + 1) = worst_case_cell(run, list->groups[col], who);
        }
    }
    add_table(run->report, grid);
}

const table *add_answer(const survey *run) {
    if (run->headline.count == 0) {
        return NULL;
    }
    add_block(run->report, BLOCK_SECTION, "Who wins where");
    for (size_t i = 0; i < run->headline.count; i++) {
        add_verdict(run, run->headline.groups[i]);
    }
    const table *quoted = add_headline_table(run);
    if (all_have_speedups(&run->headline)) {
        add_speedup_chart(run);
    } else {
        add_time_chart(run, &run->headline, "headline");
    }
    add_worst_cases(run);
    return quoted;
}
