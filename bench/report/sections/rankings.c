/* Contenders side by side on one figure: their time, their distance to the floor, their memory. */
#include "bench/report/sections/sections.h"

typedef enum ranked_figure { BY_TIME, BY_SPEEDUP, BY_FLOOR } ranked_figure;

/* A row for each contender that has the figure on every input. */
static panel *add_ranking_panel(const survey *run, chart *figure, const result_group *group,
                                ranked_figure kind, const char *axis) {
    panel *part = add_panel(run->page, figure, PANEL_DOTS, group->standing_count);
    part->title = title_of(run, group);
    part->figure_axis = axis;
    part->reference = kind == BY_TIME ? 0 : 1;
    part->unit = kind == BY_TIME ? UNIT_NANOSECONDS : UNIT_RATIO;
    for (size_t i = 0; i < group->standing_count; i++) {
        const standing *entry = &group->standings[i];
        cell shown = kind == BY_SPEEDUP
                         ? lead_cell(run, group, entry, OVER_BASELINE)
                         : bounded_cell(part->unit,
                                        kind == BY_TIME ? entry->time : entry->over_floor, entry);
        if (shown.unit != UNIT_NONE && entry->complete && is_timed(entry)) {
            part->series[part->series_count++] = (series){
                .label = label_of(run, entry->contender_index),
                .style = style_of(run, entry->contender_index),
                .figure = shown,
                .worst = kind == BY_TIME && group->case_count > 1 ? entry->slowest_time.value : 0};
        }
    }
    return part;
}

void add_time_chart(const survey *run, const result_group *const *groups, size_t count,
                    const char *file) {
    chart figure = {.file = file};
    bool crosses = false;
    for (size_t i = 0; i < count; i++) {
        add_ranking_panel(run, &figure, groups[i], BY_TIME,
                          groups[i]->kind == TIMING_KERNEL ? "kernel time" : "wall time");
        crosses |= groups[i]->case_count > 1;
    }
    figure.caption = SAY(run, "Time by geometric mean; further left is faster.%s",
                         crosses ? " A cross marks the slowest of several inputs." : "");
    add_chart(run->page, figure);
}

/* Speed-ups if the baseline is ranked on every problem, and otherwise times. */
void add_headline_chart(const survey *run) {
    chart figure = {"headline", .caption =
                                    "Speed-up by geometric mean; further right is faster. A grey "
                                    "line spans the 95% interval."};
    for (size_t i = 0; i < run->headline.count; i++) {
        const result_group *group = run->headline.groups[i];
        const standing *baseline = find_standing(group, group->baseline);
        if (!baseline || baseline->rank == 0) {
            add_time_chart(run, run->headline.groups, run->headline.count, "headline");
            return;
        }
        add_ranking_panel(run, &figure, group, BY_SPEEDUP,
                          SAY(run, "speed-up over %s, mean of %s", label_of(run, group->baseline),
                              count_inputs(run, group, group->case_count)));
    }
    add_chart(run->page, figure);
}

void add_floor(const survey *run) {
    chart figure = {"floor",
                    .caption = "Time as a multiple of the floor's, which is the dashed line."};
    const char *distances[MOST_HEADLINE_GROUPS];
    size_t count = 0;
    for (size_t i = 0; i < run->kernels.count; i++) {
        const result_group *group = run->kernels.groups[i];
        const standing *first = &group->standings[0];
        if (first->rank > 0 && first->over_floor.value > 0) {
            distances[count++] =
                SAY(run, "%s on %s", with_interval(run->page, UNIT_RATIO, first->over_floor),
                    group->problem->info->name);
            add_ranking_panel(run, &figure, group, BY_FLOOR, "time / the floor's time");
        }
    }
    if (count > 0) {
        add_details(run->page, "Distance to the floor",
                    "how much faster any solver could still be");
        add_paragraph(run->page, NULL,
                      SAY(run, "As a multiple of the floor's time, the fastest takes %s.",
                          join_words(run, distances, count)));
        add_chart(run->page, figure);
    }
}

void add_memory(const survey *run) {
    table *grid = new_table(run->page, "memory",
                            "The resident memory that a first call adds to the input and the "
                            "answer, on the input that needs most.");
    for (size_t who = 0; who < run->all->contender_count; who++) {
        start_row(grid, "variant", contender_cell(run, who));
        for (size_t i = 0; i < run->kernels.count; i++) {
            const result_group *group = run->kernels.groups[i];
            const standing *entry = find_standing(group, who);
            cell bytes = {0};
            if (entry && is_timed(entry) && entry->most[METRIC_PEAK_MEMORY] > 0) {
                bytes = exact_cell(UNIT_BYTES, entry->most[METRIC_PEAK_MEMORY]);
                bytes.note = entry->rank == 0 ? "where it finished" : NULL;
            }
            put_cell(grid, title_of(run, group), bytes);
        }
    }
    add_details(run->page, "Peak memory", "what each variant allocates");
    add_table(run->page, grid);
}
