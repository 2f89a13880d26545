/* Each group in full: its ranking, and a heat map of inputs against contenders. */
#include "bench/report/sections/sections.h"

#include "bench/report/charts/thumbnail.h"

enum { WHO, RANK, TIME, SPEEDUP, OVER_FLOOR, WINS, SLOWEST, MARGIN, MEMORY, FAILURES, COLUMNS };

static const char *count_failures(const survey *run, const result_group *group,
                                  const standing *entry) {
    const char *parts[RESULT_STATUS_COUNT + 1];
    size_t count = 0, not_run = group->case_count;
    for (size_t status = 0; status < RESULT_STATUS_COUNT; status++) {
        not_run -= entry->status_counts[status];
        if (status != RESULT_OK && entry->status_counts[status] > 0) {
            parts[count++] = phrase(run->report, "%s on %zu", status_names[status],
                                    entry->status_counts[status]);
        }
    }
    if (not_run > 0) {
        parts[count++] = phrase(run->report, "not run on %zu", not_run);
    }
    return count > 0 ? join_words(run, parts, count) : NULL;
}

static double time_limit_ns(const result_group *group) {
    return fb_problem_describe(group->problem)->time_limit_ms * 1e6;
}

static void fill_ranking_row(const survey *run, const result_group *group, const standing *entry,
                             cell *row) {
    row[WHO] = contender_cell(run, entry->contender_index);
    if (entry->rank > 0) {
        row[RANK] = exact_cell(UNIT_WHOLE, (double)entry->rank);
        row[RANK].note = entry->tied ? "tied" : NULL;
    }
    row[TIME] = bounded_cell(UNIT_NANOSECONDS, entry->time, entry);
    row[WHO].strong = row[TIME].strong = entry->rank == 1;
    row[FAILURES].text = count_failures(run, group, entry);
    if (!is_timed(group, entry)) {
        return;
    }
    row[SPEEDUP] = speedup_cell(group, entry);
    row[OVER_FLOOR] = bounded_cell(UNIT_RATIO, entry->over_floor, entry);
    row[WINS] = exact_cell(UNIT_WHOLE, (double)entry->wins);
    row[SLOWEST] = bounded_cell(UNIT_NANOSECONDS, entry->slowest_time, entry);
    row[SLOWEST].note = input_of(run, entry->slowest_case);
    row[OVER_FLOOR].shows_interval = row[SLOWEST].shows_interval = false;
    if (group->kind == TIMING_PROCESS) {
        row[MARGIN] = exact_cell(UNIT_RATIO, time_limit_ns(group) / entry->slowest_time.value);
        row[MARGIN].bound = row[SLOWEST].bound ? '<' : '\0';
        row[MEMORY] =
            entry->peak_memory > 0 ? exact_cell(UNIT_BYTES, (double)entry->peak_memory) : (cell){0};
    }
}

static void add_ranking(const survey *run, const result_group *group) {
    const char *title = title_of(run, group);
    const char *caption = phrase(run->report, "%s: geometric means over %s, with 95%% intervals.",
                                 title, count_inputs(run, group, group->case_count));
    table *grid = new_table(run->report, "rankings", caption, group->standing_count, COLUMNS);
    grid->name = title;
    const char *const titles[COLUMNS] = {
        [WHO] = "name",
        [RANK] = "rank",
        [TIME] = "time",
        [SPEEDUP] = group->baseline == NO_INDEX
                        ? ""
                        : phrase(run->report, "vs %s", label_of(run, group->baseline)),
        [OVER_FLOOR] = "time / floor",
        [WINS] = "first or tied on",
        [SLOWEST] = "slowest",
        [MARGIN] = "time limit / slowest",
        [MEMORY] = "peak memory",
        [FAILURES] = "without a time"};
    for (size_t col = 0; col < COLUMNS; col++) {
        cell_at(grid, 0, col)->text = titles[col];
    }
    for (size_t i = 0; i < group->standing_count; i++) {
        fill_ranking_row(run, group, &group->standings[i], cell_at(grid, i + 1, 0));
    }
    add_table(run->report, grid);
}

static cell heat_cell(const result_group *group, const measurement *own, const measurement *best) {
    cell made = measurement_cell(own);
    if (own && best && made.unit != UNIT_NONE && own->contender_index != group->floor) {
        made.heat = heat_colour(made.figure.value / best->time.value);
        made.strong =
            own->status == RESULT_OK && (own == best || estimates_tied(own->time, best->time));
    }
    return made;
}

static void add_heat_map(const survey *run, const result_group *group, const char *picture) {
    const char *title = title_of(run, group);
    const char *caption =
        phrase(run->report,
               "%s: median times. The fastest of a row, and any tied with it, are in bold.", title);
    table *grid =
        new_table(run->report, "inputs", caption, group->case_count, group->standing_count + 1);
    grid->name = title;
    grid->picture = picture;
    cell_at(grid, 0, 0)->text = "input";
    for (size_t col = 0; col < group->standing_count; col++) {
        *cell_at(grid, 0, col + 1) = contender_cell(run, group->standings[col].contender_index);
    }
    for (size_t row = 0; row < group->case_count; row++) {
        size_t index = group->cases[row];
        *cell_at(grid, row + 1, 0) = (cell){
            .text = input_of(run, index),
            .thumbnail = document_keep(run->report, pattern_thumbnail(&run->all->cases[index]))};
        const measurement *best = fastest_on_case(run->all, index, group->kind);
        for (size_t col = 0; col < group->standing_count; col++) {
            size_t who = group->standings[col].contender_index;
            *cell_at(grid, row + 1, col + 1) =
                heat_cell(group, find_measurement(run->all, index, who), best);
        }
    }
    add_table(run->report, grid);
}

static void add_folded_group(const survey *run, const result_group *group) {
    add_block(run->report, BLOCK_FOLD, title_of(run, group));
    add_verdict(run, group);
    add_ranking(run, group);
    add_heat_map(run, group, NULL);
    add_block(run->report, BLOCK_FOLD_END, NULL);
}

/* The group that stands for a problem, then its others, folded. */
static void add_problem(const survey *run, const result_group *main_group) {
    const char *name = fb_problem_describe(main_group->problem)->name;
    add_block(run->report, BLOCK_SUBSECTION, title_of(run, main_group));
    if (main_group == group_of_problem(&run->headline, main_group->problem)) {
        add_heat_map(run, main_group, phrase(run->report, "inputs-%s", name));
        add_ranking(run, main_group);
    } else {
        add_verdict(run, main_group);
        add_ranking(run, main_group);
        add_block(run->report, BLOCK_FOLD, "Input by input");
        add_heat_map(run, main_group, NULL);
        add_block(run->report, BLOCK_FOLD_END, NULL);
    }
    for (size_t i = 0; i < run->summary.group_count; i++) {
        const result_group *group = &run->summary.groups[i];
        if (group != main_group && group->kind == main_group->kind &&
            group->problem == main_group->problem) {
            add_folded_group(run, group);
        }
    }
}

void add_kernel_details(const survey *run) {
    if (run->kernels.count > 0) {
        add_block(run->report, BLOCK_SECTION, "Input by input");
    }
    for (size_t i = 0; i < run->kernels.count; i++) {
        add_problem(run, run->kernels.groups[i]);
    }
}

void add_processes(const survey *run) {
    if (run->processes.count > 0) {
        add_block(run->report, BLOCK_SECTION, "Whole processes");
    }
    if (run->kernels.count > 0) {
        add_time_chart(run, &run->processes, "processes");
    }
    for (size_t i = 0; i < run->processes.count; i++) {
        add_problem(run, run->processes.groups[i]);
    }
}
