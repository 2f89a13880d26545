/* Sweeps of parameters: curves for numbers, strips for words, a heat map for two that cross, and
 * the best value. The files of a data set are averaged first. */
#include "bench/report/sections/sections.h"

#include <math.h>
#include <string.h>

static const result_case *first_case(const survey *run, const sweep *swept) {
    return &run->all->cases[swept->cases[0]];
}

bool is_tuning(const survey *run, const sweep *swept) {
    return swept->kind == SWEEP_PARAMETER ||
           (*first_case(run, swept)->cross_parameter && !varies_threads(swept));
}

static const sweep *sweeps_end(const survey *run) {
    return run->sweeps.sweeps + run->sweeps.count;
}

/* The next sweep that differs from `first` only in the crossing value, from `from` on; or NULL. */
static const sweep *in_series(const survey *run, const sweep *first, const sweep *from) {
    while (from < sweeps_end(run) && !same_series(run->all, first, from)) {
        from++;
    }
    return from < sweeps_end(run) ? from : NULL;
}

static const char *value_of(const survey *run, const sweep *swept, const sweep_point *point) {
    return keep_text(run->page, position_label(run->all, swept, point));
}

static void add_word_panel(const survey *run, chart *figure, const sweep *swept) {
    panel *part = add_panel(run->page, figure, PANEL_STRIPS, swept->curve_count);
    part->title = title_of_sweep(run, swept);
    part->unit = UNIT_NANOSECONDS;
    part->figure_axis = "kernel time";
    part->position_axis = SAY(run, "%s", sweep_subject(run->all, swept));
    part->layers = document_allocate(run->page, swept->case_count, sizeof *part->layers);
    for (size_t i = 0; i < swept->curve_count; i++) {
        size_t who = swept->curves[i].contender_index;
        part->series[part->series_count++] = (series){
            label_of(run, who), style_of(run, who),
            .points = document_allocate(run->page, swept->case_count, sizeof(chart_point))};
    }
    for (const sweep_point *at = next_position(swept, NULL); at; at = next_position(swept, at)) {
        for (size_t i = 0; i < swept->curve_count; i++) {
            const measurement *measured = measured_at(&swept->curves[i], at->position);
            series *line = &part->series[i];
            line->points[line->point_count++] =
                (chart_point){(double)part->layer_count, measured ? measured->time : (estimate){0}};
        }
        part->layers[part->layer_count++].label =
            SAY(run, "%s=%s", part->position_axis, value_of(run, swept, at));
    }
}

static const sweep_curve *curve_of(const sweep *swept, size_t who) {
    for (size_t i = 0; i < swept->curve_count; i++) {
        if (swept->curves[i].contender_index == who) {
            return &swept->curves[i];
        }
    }
    return NULL;
}

/* One contender's extremes over a series. */
typedef struct extremes {
    const sweep *swept;
    const sweep_point *best; /* NULL if it has no time */
    estimate worst;
    size_t count, tied; /* of its settings with a time; `tied` leaves out the best one */
} extremes;

static extremes find_extremes(const survey *run, const sweep *first, size_t who) {
    extremes found = {0};
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    for (const sweep *swept = first; swept; swept = in_series(run, first, swept + 1)) {
        const sweep_curve *curve = curve_of(swept, who);
        for (size_t i = 0; curve && i < curve->point_count; i++) {
            const estimate *time = &curve->points[i].measured->time;
            if (time->value == 0) {
                continue;
            }
            if (!found.best || time->value < found.best->measured->time.value) {
                found.swept = swept;
                found.best = &curve->points[i];
            }
            found.worst = time->value > found.worst.value ? *time : found.worst;
            g_ptr_array_add(timed, (void *)time);
        }
    }
    found.count = timed->len;
    for (guint i = 0; found.best && i < timed->len; i++) {
        const estimate *time = timed->pdata[i], *best = &found.best->measured->time;
        found.tied += time != best && !clearly_faster(*best, *time);
    }
    return found;
}

static const char *title_of_series(const survey *run, const sweep *swept) {
    return keep_text(run->page, series_title(run->all, swept));
}

static void add_best_value(const survey *run, table *grid, const sweep *first, size_t who,
                           extremes found) {
    const result_case *keys = first_case(run, first);
    cell value = text_cell(
        SAY(run, "%s=%s%s", sweep_subject(run->all, first), value_of(run, found.swept, found.best),
            *keys->cross_parameter ? SAY(run, ", %s=%s", keys->cross_parameter,
                                         keep_text(run->page, cross_label(run->all, found.swept)))
                                   : ""));
    value.note =
        found.tied > 0 ? SAY(run, "tied with %s", count_of(run, found.tied, "other")) : NULL;
    start_row(grid, "input", text_cell(title_of_series(run, first)));
    put_cell(grid, "name", contender_cell(run, who));
    put_cell(grid, "best value", value);
    put_cell(grid, "time", interval_cell(UNIT_NANOSECONDS, found.best->measured->time));
    put_cell(grid, "slowest / best",
             figure_cell(UNIT_RATIO, estimate_ratio(found.worst, found.best->measured->time)));
}

/* A row of a heat map: a contender in one sweep. */
typedef struct map_row {
    const char *name;
    const sweep_curve *curve; /* or NULL */
} map_row;

static estimate time_at(const map_row *row, const sweep_point *at) {
    const measurement *measured = row->curve ? measured_at(row->curve, at->position) : NULL;
    return measured ? measured->time : (estimate){0};
}

/* The colours span this table's own range, but no less than twofold, lest noise look like more. */
static void add_map(const survey *run, const sweep *first, const char *who, const char *row_key,
                    const GArray *rows, size_t *maps) {
    const map_row *top = (void *)rows->data, *end = top + rows->len;
    const char *key = sweep_subject(run->all, first);
    estimate best = {0};
    double worst = 0;
    for (const sweep_point *at = next_position(first, NULL); at; at = next_position(first, at)) {
        for (const map_row *row = top; row < end; row++) {
            estimate time = time_at(row, at);
            best = time.value > 0 && (best.value == 0 || time.value < best.value) ? time : best;
            worst = fmax(worst, time.value);
        }
    }
    if (worst == 0) {
        return;
    }
    table *grid =
        new_named_table(run, "crossed", SAY(run, "%s on %s", who, title_of_series(run, first)),
                        SAY(run, "kernel time by %s and %s%s", key, row_key,
                            run->brief ? "" : ". The best, and any tied with it, are in bold"));
    grid->picture = SAY(run, "crossed-%zu", ++*maps);
    grid->hottest = exp2(fmax(1, ceil(log2(settle(worst / best.value)))));
    grid->heat_key = "time over the table's best";
    for (const map_row *row = top; row < end; row++) {
        start_row(grid, row_key, text_cell(row->name));
        for (const sweep_point *at = next_position(first, NULL); at;
             at = next_position(first, at)) {
            cell time = measurement_cell(row->curve ? measured_at(row->curve, at->position) : NULL);
            if (time_at(row, at).value > 0) {
                time.heat = heat_colour(grid, time.figure.value / best.value);
                time.strong = !clearly_faster(best, time.figure);
            }
            put_cell(grid, SAY(run, "%s=%s", key, value_of(run, first, at)), time);
        }
    }
    add_table(run->page, grid);
}

static void add_crossed_map(const survey *run, const sweep *first, size_t who, size_t *maps) {
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(map_row));
    for (const sweep *swept = first; swept; swept = in_series(run, first, swept + 1)) {
        map_row row = {keep_text(run->page, cross_label(run->all, swept)), curve_of(swept, who)};
        g_array_append_val(rows, row);
    }
    add_map(run, first, label_of(run, who), first_case(run, first)->cross_parameter, rows, maps);
}

/* A variant's thread counts cross the sweep too. Its curve on the most threads stands for all. */
static void add_threads_map(const survey *run, const sweep *swept, size_t who, size_t *maps) {
    const char *name = run->all->contenders[who].name;
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(map_row));
    for (size_t i = 0; i < swept->curve_count; i++) {
        const sweep_curve *curve = &swept->curves[i];
        const contender *other = &run->all->contenders[curve->contender_index];
        map_row row = {SAY(run, "%u", other->threads), curve};
        if (strcmp(other->name, name) == 0) {
            g_array_append_val(rows, row);
        }
    }
    if (rows->len > 1 && named_curve(run->all, swept, name) == curve_of(swept, who)) {
        add_map(run, swept, name, "threads", rows, maps);
    }
}

static void add_findings(const survey *run, bool with_threads_maps) {
    table *best = new_table(run->page, "best-values", "The fastest of the values that were tried.");
    chart figure = {"parameter",
                    .caption = "Kernel time as a parameter varies. Lines through the marks span "
                               "95% intervals; a timeout has no point."};
    size_t maps = 0;
    bool averaged = false;
    for (const sweep *swept = run->sweeps.sweeps; swept < sweeps_end(run); swept++) {
        const result_case *keys = first_case(run, swept);
        if (!is_tuning(run, swept)) {
            continue;
        }
        averaged |= *keys->data_set != '\0';
        bool opens_series = swept == in_series(run, swept, run->sweeps.sweeps);
        for (size_t who = 0; who < run->all->contender_count && opens_series; who++) {
            extremes found = find_extremes(run, swept, who);
            if (!found.best || found.count < 2 || run->all->contenders[who].role == ROLE_FLOOR) {
                continue;
            }
            add_best_value(run, best, swept, who, found);
            if (*keys->cross_parameter) {
                add_crossed_map(run, swept, who, &maps);
            } else if (with_threads_maps) {
                add_threads_map(run, swept, who, &maps);
            }
        }
        if (*keys->word) {
            add_word_panel(run, &figure, swept);
        } else {
            add_sweep_panel(run, &figure, swept, METRIC_TIME);
        }
    }
    best->caption = SAY(run, "%s%s", best->caption,
                        averaged ? " A data set's time is the geometric mean over its files." : "");
    add_table(run->page, best);
    if (maps > 0) {
        add_block(run->page, BLOCK_FOLD, "The same as charts");
    }
    add_chart(run->page, figure);
    if (maps > 0) {
        add_block(run->page, BLOCK_FOLD_END, NULL);
    }
}

void add_parameter_sweeps(const survey *run) {
    survey means = survey_of_means(run);
    if (!run->brief) {
        add_findings(&means, run->summary.group_count == 0);
    }
    add_block(run->page, BLOCK_FOLD, "The times as text");
    for (const sweep *swept = means.sweeps.sweeps; swept < sweeps_end(&means); swept++) {
        if (is_tuning(&means, swept) && *first_case(&means, swept)->data_set) {
            add_sweep_times(&means, swept);
        }
    }
    for (const sweep *swept = run->sweeps.sweeps; swept < sweeps_end(run) && !run->brief; swept++) {
        if (is_tuning(run, swept)) {
            add_sweep_times(run, swept);
        }
    }
    add_block(run->page, BLOCK_FOLD_END, NULL);
    if (run->brief) {
        add_findings(&means, false);
    }
    survey_free(&means);
}
