/* Each group in full: its ranking, a heat map of inputs against contenders, and a mean for each
 * data set, as labelling papers give them. */
#include "bench/report/sections/sections.h"

#include "bench/report/drawing/scene.h"

static cell margin_cell(double margin, const standing *entry) {
    cell made = figure_cell(UNIT_RATIO, (estimate){margin, margin, margin});
    made.bound = entry->status_counts[RESULT_TIMEOUT] > 0 ? '<' : '\0';
    return made;
}

static cell cell_if(bool wanted, cell entry) {
    return wanted ? entry : (cell){0};
}

static void add_ranking_row(const survey *run, table *grid, const result_group *group,
                            const standing *entry) {
    bool timed = is_timed(entry);
    cell name = contender_cell(run, entry->contender_index);
    cell rank = exact_cell(UNIT_WHOLE, (double)entry->rank);
    cell time = bounded_cell(UNIT_NANOSECONDS, entry->time, entry);
    cell speedup = cell_if(timed, lead_cell(run, group, entry, OVER_BASELINE));
    cell slowest = without_interval(bounded_cell(UNIT_NANOSECONDS, entry->slowest_time, entry));
    rank.note = entry->tied ? "tied" : NULL;
    name.strong = time.strong = entry->rank == 1;
    slowest.note = timed ? input_of(run, entry->slowest_case) : NULL;
    start_row(grid, "name", name);
    put_cell(grid, "rank", cell_if(entry->rank > 0, rank));
    put_cell(grid, run->brief ? "geomean" : "time", time);
    put_cell(grid, "ns per cell", cell_if(!run->brief, per_cell_cell(entry)));
    put_cell(grid, "threads used",
             cell_if(contender_of(run, entry)->threads > 1,
                     used_threads_cell(run, entry->fewest_threads, entry->most_threads)));
    put_cell(grid,
             group->baseline == NO_INDEX ? "" : SAY(run, "vs %s", label_of(run, group->baseline)),
             run->brief ? without_interval(speedup) : speedup);
    put_cell(grid, "time / labels alone",
             interval_cell(UNIT_RATIO, cost_of_statistics(run->all, group, entry)));
    put_cell(grid, "time / floor",
             cell_if(timed, without_interval(bounded_cell(UNIT_RATIO, entry->over_floor, entry))));
    put_cell(grid, "first or tied on",
             cell_if(timed && !run->brief, exact_cell(UNIT_WHOLE, (double)entry->wins)));
    put_cell(grid, "slowest", cell_if(timed, slowest));
    judge_margins margins = margins_of(run->all, group, entry);
    put_cell(grid, "time limit / slowest", margin_cell(margins.time, entry));
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        put_cell(grid, metrics[id].title,
                 cell_if(timed && is_shown_in_rankings(id) && entry->most[id] > 0,
                         exact_cell(metrics[id].unit, entry->most[id])));
    }
    put_cell(grid, "memory limit / peak", margin_cell(margins.memory, entry));
    put_cell(grid, "without a time", text_cell(keep_text(run->page, missing_times(group, entry))));
}

void add_ranking(const survey *run, const result_group *group) {
    const char *inputs = count_inputs(run, group, group->case_count);
    table *grid = new_named_table(run, "rankings", title_of(run, group),
                                  SAY(run, "geometric means over %s", inputs));
    grid->caption = run->brief ? SAY(run, "%s: %s", grid->name, inputs) : grid->caption;
    for (size_t i = 0; i < group->standing_count; i++) {
        add_ranking_row(run, grid, group, &group->standings[i]);
    }
    add_table(run->page, grid);
}

#define BOLD_SENTENCE "The fastest of a row, and any tied with it, are in bold"

/* A time, coloured by its distance from the best of its row. */
static cell heat_cell(const table *grid, const standing *entry, cell time, double best,
                      bool leads) {
    if (best > 0 && time.unit != UNIT_NONE && !entry->does_less && !entry->failed) {
        time.heat = heat_colour(grid, time.figure.value / best);
    }
    time.strong = leads;
    return without_interval(time);
}

void add_heat_map(const survey *run, const result_group *group, const char *chart_file) {
    table *grid = new_named_table(run, "inputs", title_of(run, group),
                                  run->brief ? "median times" : "median times. " BOLD_SENTENCE);
    grid->picture = chart_file;
    for (size_t row = 0; row < group->case_count; row++) {
        size_t index = group->cases[row];
        char *thumbnail = run->brief ? NULL : pattern_thumbnail(&run->all->cases[index]);
        start_row(grid, "input",
                  (cell){input_of(run, index), .thumbnail = document_keep(run->page, thumbnail)});
        const measurement *best = fastest_on_case(run->all, group, index);
        for (size_t col = 0; col < group->standing_count; col++) {
            const standing *entry = &group->standings[col];
            cell time = measurement_cell(find_measurement(run->all, index, entry->contender_index));
            put_under(grid, contender_cell(run, entry->contender_index),
                      heat_cell(grid, entry, time, best ? best->time.value : 0,
                                leads_on_case(run->all, group, entry, index)));
        }
    }
    add_table(run->page, grid);
}

static void add_data_set_row(const survey *run, table *grid, const result_group *whole,
                             const result_group *set) {
    double best = set->standings[0].rank > 0 ? set->standings[0].time.value : 0;
    start_row(grid, "data set", text_cell(*set->data_set ? set->data_set : "all files"));
    put_cell(grid, "files", exact_cell(UNIT_WHOLE, (double)set->case_count));
    for (size_t i = 0; i < whole->standing_count; i++) {
        const standing *entry = find_standing(set, whole->standings[i].contender_index);
        cell time = {0};
        /* A mean over only some of the files can't stand beside the others. */
        if (entry && entry->complete) {
            time = heat_cell(grid, entry, bounded_cell(UNIT_NANOSECONDS, entry->time, entry), best,
                             entry->rank == 1);
        } else if (entry) {
            time = text_cell(keep_text(run->page, missing_times(set, entry)));
        }
        put_under(grid, contender_cell(run, whole->standings[i].contender_index), time);
    }
}

void add_data_set_means(const survey *run, const result_group *whole) {
    table *grid = new_named_table(run, "data-sets", title_of(run, whole),
                                  SAY(run, "the geometric mean of the time for a file%s",
                                      run->brief ? "" : ". " BOLD_SENTENCE));
    for (size_t i = 0; i < run->summary.group_count; i++) {
        if (is_part_of(&run->summary.groups[i], whole)) {
            add_data_set_row(run, grid, whole, &run->summary.groups[i]);
        }
    }
    add_data_set_row(run, grid, whole, whole);
    add_table(run->page, grid);
}

void add_data_sets(const survey *run) {
    add_section(run->page, "Data sets", "the mean time on each folder of files");
    for (size_t i = 0; i < run->headline.count; i++) {
        if (run->headline.groups[i]->data_set_count > 0) {
            add_data_set_means(run, run->headline.groups[i]);
        }
    }
    g_autofree const result_group **sets =
        g_new(const result_group *, run->summary.group_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < run->summary.group_count; i++) {
        const result_group *group = &run->summary.groups[i];
        if (*group->data_set && group->kind == run->headline.groups[0]->kind) {
            sets[count++] = group;
        }
    }
    add_block(run->page, BLOCK_FOLD, "A chart for each data set");
    add_time_chart(run, sets, count, "data-sets");
    add_block(run->page, BLOCK_FOLD_END, NULL);
}

/* Several data sets together have no rows of their own: each file is listed under its set. */
static void add_inputs(const survey *run, const result_group *group) {
    if (group->data_set_count <= 1) {
        add_heat_map(run, group, NULL);
    }
    add_block(run->page, BLOCK_FOLD_END, NULL);
}

static bool is_in_headline(const survey *run, const result_group *group) {
    for (size_t i = 0; i < run->headline.count; i++) {
        if (run->headline.groups[i] == group) {
            return true;
        }
    }
    return false;
}

static void add_main_group(const survey *run, const result_group *first) {
    bool in_headline = is_in_headline(run, first);
    add_block(run->page, BLOCK_SUBSECTION, title_of(run, first));
    if (in_headline && first->data_set_count == 0) {
        /* A described problem's name is a user's, and may not do for a file. */
        const char *name = run->all->described ? "described" : first->problem->info->name;
        add_heat_map(run, first,
                     SAY(run, "inputs-%s%s", name, is_of_volumes(first) ? "-volumes" : ""));
        add_ranking(run, first);
        return;
    }
    if (!in_headline) {
        add_conclusion(run, first);
    }
    add_ranking(run, first);
    add_block(run->page, BLOCK_FOLD, first->from_files ? "File by file" : "Input by input");
    add_inputs(run, first);
}

void add_problems(const survey *run, const group_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const result_group *first = list->groups[i];
        const result_group *volumes = NULL;
        add_main_group(run, first);
        for (size_t k = 0; k < run->summary.group_count; k++) {
            const result_group *group = &run->summary.groups[k];
            if (group == first || group->kind != first->kind || group->problem != first->problem) {
                continue;
            }
            if (is_in_headline(run, group) && group->data_set_count == 0) {
                volumes = group;
            } else {
                add_block(run->page, BLOCK_FOLD, title_of(run, group));
                add_conclusion(run, group);
                add_ranking(run, group);
                add_inputs(run, group);
            }
        }
        if (volumes) {
            add_main_group(run, volumes);
        }
    }
}
