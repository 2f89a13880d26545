/* The sweeps: a chart for each kind, its numbers folded below, and what is fitted to them. */
#include "bench/report/sections/sections.h"

#include <math.h>

typedef struct sweep_wording {
    const char *heading, *axis, *caption;
} sweep_wording;

static const sweep_wording wordings[SWEEP_KIND_COUNT] = {
    [SWEEP_SIZE] = {"Size", "side of a square with as many cells", "Kernel time as the grid grows"},
    [SWEEP_DENSITY] = {"Density", "density (share of cells that are open)",
                       "Kernel time as the density rises"},
    [SWEEP_GRAIN] = {"Grain", "side of a grain (cells)", "Kernel time as the grain coarsens"},
    [SWEEP_THREADS] = {"Strong scaling", "threads", "Kernel time on more threads"},
    [SWEEP_SCALING] = {"Ten times the cells", "cells", NULL},
    [SWEEP_STRIP] = {"A grid of one row", "cells", NULL},
    [SWEEP_ASPECT] = {"Aspect ratio", "columns / rows",
                      "Kernel time on as many cells, from tall grids on the left to wide ones"},
    [SWEEP_PARAMETER] = {"Parameters", NULL, "Kernel time as a parameter varies"},
    [SWEEP_WEAK] = {"Weak scaling", "threads", "Kernel time as the cells grow with the threads"}};

static double position_of(const sweep *swept, const sweep_point *point) {
    return swept->kind == SWEEP_SIZE ? sqrt(fmax(point->position, 0)) : point->position;
}

/* A parameter's values get a logarithmic axis if they crowd at the low end of a linear one. */
static bool has_log_positions(const sweep *swept) {
    if (swept->kind != SWEEP_PARAMETER || swept->curve_count == 0) {
        return swept->kind != SWEEP_DENSITY;
    }
    const sweep_curve *curve = &swept->curves[0];
    double first = curve->points[0].position, last = curve->points[curve->point_count - 1].position;
    bool has_ticks = first >= 1 || last >= 100 * first;
    return has_ticks && curve->points[curve->point_count / 2].position <= last / 2;
}

static estimate figure_of(const survey *run, const measurement *measured, metric_id id) {
    double count = per_cell(run->all, measured, id);
    return id == METRIC_TIME ? measured->time : (estimate){count, count, count};
}

void add_sweep_panel(const survey *run, chart *figure, const sweep *swept, metric_id id) {
    panel *part = add_panel(run->page, figure, PANEL_CURVES, swept->curve_count);
    const char *axis = wordings[swept->kind].axis;
    part->title = title_of_sweep(run, swept);
    part->unit = metrics[id].unit;
    part->figure_axis =
        id == METRIC_TIME ? "kernel time" : SAY(run, "%s per cell", counter_title(run, id));
    part->position_axis = SAY(run, "%s", axis ? axis : sweep_subject(run->all, swept));
    part->whole_positions = varies_threads(swept);
    part->log_positions = has_log_positions(swept);
    for (size_t i = 0; i < swept->curve_count; i++) {
        const sweep_curve *curve = &swept->curves[i];
        series line = {.label = keep_text(run->page, curve_label(run->all, swept, curve)),
                       .style = style_of(run, curve->contender_index),
                       .point_count = curve->point_count};
        line.style.muted &= !varies_threads(swept);
        line.points = document_allocate(run->page, curve->point_count, sizeof *line.points);
        bool drawn = false;
        for (size_t at = 0; at < curve->point_count; at++) {
            const sweep_point *point = &curve->points[at];
            line.points[at] =
                (chart_point){position_of(swept, point), figure_of(run, point->measured, id)};
            drawn |= line.points[at].figure.value > 0;
        }
        if (drawn) {
            part->series[part->series_count++] = line;
        }
    }
}

void add_sweep_times(const survey *run, const sweep *swept) {
    const char *subject = sweep_subject(run->all, swept);
    table *grid = new_named_table(
        run, "sweeps", SAY(run, "%s, by %s", title_of_sweep(run, swept), subject), "median times");
    for (const sweep_point *at = next_position(swept, NULL); at; at = next_position(swept, at)) {
        start_row(grid, subject,
                  text_cell(keep_text(run->page, position_label(run->all, swept, at))));
        for (size_t i = 0; i < swept->curve_count; i++) {
            cell header = contender_cell(run, swept->curves[i].contender_index);
            header.text = keep_text(run->page, curve_label(run->all, swept, &swept->curves[i]));
            put_under(grid, header, measurement_cell(measured_at(&swept->curves[i], at->position)));
        }
    }
    add_table(run->page, grid);
}

typedef cell curve_figure(const survey *run, const sweep_curve *curve);

/* A row for each contender, and a column for each sweep of that kind. */
static void add_curve_table(const survey *run, sweep_kind kind, const char *file,
                            const char *caption, curve_figure *cell_of) {
    table *grid = new_table(run->page, file, caption);
    for (size_t who = 0; who < run->all->contender_count; who++) {
        start_row(grid, "variant", contender_cell(run, who));
        for (size_t i = 0; i < run->sweeps.count; i++) {
            const sweep *swept = &run->sweeps.sweeps[i];
            size_t own = 0;
            while (own < swept->curve_count && swept->curves[own].contender_index != who) {
                own++;
            }
            if (swept->kind == kind) {
                put_cell(grid, title_of_sweep(run, swept),
                         own < swept->curve_count ? cell_of(run, &swept->curves[own]) : (cell){0});
            }
        }
    }
    add_table(run->page, grid);
}

static cell exponent_cell(const survey *run, const sweep_curve *curve) {
    (void)run;
    if (curve->growth.factor == 0) {
        return (cell){0};
    }
    cell made = exact_cell(UNIT_EXPONENT, curve->growth.exponent);
    for (size_t at = 0; at < curve->point_count; at++) {
        if (curve->points[at].measured->status != RESULT_OK) {
            made.note = "where it finished";
        }
    }
    return made;
}

static cell sized_time_cell(const survey *run, const measurement *measured) {
    cell time = measurement_cell(measured);
    time.note = SAY(run, "%s", fb_size_text(run->all->cases[measured->case_index].shape).text);
    return time;
}

static cell last_time_cell(const survey *run, const sweep_curve *curve) {
    return sized_time_cell(run, curve->points[curve->point_count - 1].measured);
}

static cell strip_time_cell(const survey *run, const sweep_curve *curve) {
    cell time = measurement_cell(curve->points[curve->point_count - 1].measured);
    time.shows_interval = !run->brief;
    return time;
}

/* The pattern on which this contender's time rises most, for the floor's rise on the same one. The
 * floor shows how much of a steep rise is the caches' doing. */
static void add_steepest_rise(const survey *run, table *grid, fb_problem problem, size_t who) {
    const sweep *steepest = NULL;
    estimate rise = {0}, floor = {0}, excess = {0};
    bool unfinished = false;
    for (size_t j = 0; j < run->sweeps.count; j++) {
        const sweep *swept = &run->sweeps.sweeps[j];
        for (size_t i = 0;
             swept->kind == SWEEP_SCALING && swept->problem == problem && i < swept->curve_count;
             i++) {
            const sweep_curve *curve = &swept->curves[i],
                              *copy = floor_curve(run->all, swept, curve);
            estimate own = copy ? estimate_ratio(curve->rise, copy->rise) : curve->rise;
            unfinished |= curve->contender_index == who && curve->rise.value == 0;
            if (curve->contender_index == who && own.value > excess.value) {
                steepest = swept;
                rise = curve->rise;
                floor = copy ? copy->rise : (estimate){0};
                excess = own;
            }
        }
    }
    if (steepest && run->all->contenders[who].role != ROLE_FLOOR) {
        start_row(grid, "problem", text_cell(problem_name(run->all, problem)));
        put_cell(grid, "variant", contender_cell(run, who));
        put_cell(grid, "worst pattern",
                 (cell){input_of(run, steepest->cases[0]),
                        .note = unfinished ? "of those that finished" : NULL});
        put_cell(grid, "its growth", interval_cell(UNIT_RATIO, rise));
        put_cell(grid, "the floor's", figure_cell(UNIT_RATIO, floor));
        put_cell(grid, "growth / the floor's",
                 interval_cell(UNIT_RATIO, estimate_ratio(rise, floor)));
    }
}

static void add_steepest_scaling(const survey *run) {
    table *grid = new_table(run->page, "tenfold",
                            "How many times as long ten times the cells take, on the pattern where "
                            "that is furthest above the floor's own growth.");
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        for (size_t who = 0; who < run->all->contender_count; who++) {
            add_steepest_rise(run, grid, problem, who);
        }
    }
    add_table(run->page, grid);
}

static void add_scaling_rows(const survey *run, table *grid, const sweep *swept) {
    const char *input =
        SAY(run, "%s, %s", problem_name(run->all, swept->problem), input_of(run, swept->cases[0]));
    for (size_t i = 0; i < swept->curve_count; i++) {
        const sweep_curve *curve = &swept->curves[i];
        start_row(grid, "input", text_cell(input));
        put_cell(grid, "variant", contender_cell(run, curve->contender_index));
        put_cell(grid, "small grid", sized_time_cell(run, curve->points[0].measured));
        if (curve->point_count > 1) {
            put_cell(grid, "large grid", last_time_cell(run, curve));
            put_cell(grid, "cost", interval_cell(UNIT_RATIO, curve->rise));
        }
    }
}

/* An older folder knows only how many strips were allowed, and a small grid has fewer. */
static cell strips_cell(const survey *run, const sweep_point *point) {
    uint32_t strips = point->measured->strips;
    return strips > 0 ? exact_cell(UNIT_WHOLE, strips)
                      : (cell){SAY(run, "up to %.0f", point->position), .numeric = true};
}

static void add_projections(const survey *run) {
    table *grid = new_table(run->page, "projection",
                            SAY(run,
                                "%s on more cores, projected by an older floodbench. A projection "
                                "is no measurement, and is often far too hopeful. The "
                                "strips of each split ran one by one on one thread, and "
                                "its time counts the serial steps and the slowest strip of each "
                                "parallel one. Real cores "
                                "would also share memory and wait for each other.",
                                run->all->run.default_variant));
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        for (size_t at = 0; at < swept->projection.point_count; at++) {
            const sweep_point *point = &swept->projection.points[at];
            start_row(grid, "input", text_cell(title_of_sweep(run, swept)));
            put_cell(grid, "strips", strips_cell(run, point));
            put_cell(grid, "projected time", measurement_cell(point->measured));
            put_cell(grid, "projected gain over one thread",
                     interval_cell(UNIT_RATIO, projected_gain(run->all, swept, point)));
        }
    }
    add_table(run->page, grid);
}

/* What is fitted to the sweeps of one kind, or follows from them. */
static void add_findings(const survey *run, sweep_kind kind) {
    if (kind == SWEEP_SIZE) {
        add_curve_table(run, kind, "growth",
                        "The fitted power of the number of cells that time grows with: 1 is "
                        "linear and 2 is quadratic.",
                        exponent_cell);
    } else if (kind == SWEEP_THREADS) {
        add_projections(run);
    } else if (kind == SWEEP_SCALING) {
        add_steepest_scaling(run);
    } else if (kind == SWEEP_STRIP) {
        add_curve_table(run, kind, "strips", "Median times on a grid of one row.", strip_time_cell);
    }
}

static void add_kind(const survey *run, sweep_kind kind) {
    const char *caption = wordings[kind].caption;
    chart figure = {sweep_names[kind],
                    .caption =
                        SAY(run, "%s. Upright lines span 95%% intervals; a timeout has no point.",
                            caption ? caption : "")};
    table *sizes =
        new_table(run->page, "scaling", "Median times at two sizes, and the ratio between them.");
    add_block(run->page, BLOCK_SUBSECTION, wordings[kind].heading);
    for (size_t i = 0; i < run->sweeps.count; i++) {
        if (run->sweeps.sweeps[i].kind == kind && caption &&
            !is_tuning(run, &run->sweeps.sweeps[i])) {
            add_sweep_panel(run, &figure, &run->sweeps.sweeps[i], METRIC_TIME);
        }
    }
    add_chart(run->page, figure);
    add_findings(run, kind);
    add_block(run->page, BLOCK_FOLD, caption ? "The times as text" : "Pattern by pattern");
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        if (swept->kind == kind && caption && !is_tuning(run, swept)) {
            add_sweep_times(run, swept);
        } else if (swept->kind == kind && kind == SWEEP_SCALING) {
            add_scaling_rows(run, sizes, swept);
        }
    }
    add_table(run->page, sizes);
    add_block(run->page, BLOCK_FOLD_END, NULL);
}

void add_sweeps(const survey *run) {
    add_section(run->page, "Sweeps", "the time as one thing varies, such as the size")->apart =
        run->summary.group_count > 0;
    for (sweep_kind kind = SWEEP_SIZE; kind < SWEEP_KIND_COUNT; kind++) {
        if (kind != SWEEP_PARAMETER) {
            add_kind(run, kind);
        }
    }
}

static void add_weakest_point(const survey *run, const sweep *swept) {
    weak_spot weakest = weakest_point(run->all, swept, run->subject);
    if (weakest.point) {
        add_line(run->page, "  %s: at worst %s as fast as %s, at %s",
                 label_of(run, named_curve(run->all, swept, run->subject)->contender_index),
                 with_interval(run->page, UNIT_RATIO, weakest.speedup), run_baseline(run->all),
                 keep_text(run->page, position_label(run->all, swept, weakest.point)));
    }
}

void add_brief_sweeps(const survey *run, bool each_point) {
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        const result_case *first = &run->all->cases[swept->cases[0]];
        bool summarised = *first->data_set || *first->cross_parameter; /* by other sections */
        if (wordings[swept->kind].caption && !summarised &&
            (each_point || swept->kind == SWEEP_ASPECT)) {
            add_sweep_times(run, swept);
            if (!varies_threads(swept)) {
                add_weakest_point(run, swept);
            }
        }
        add_sweep_breakdown(run, swept);
    }
    add_curve_table(run, SWEEP_SIZE, "largest", "Median times on the largest grid.",
                    last_time_cell);
    for (sweep_kind kind = SWEEP_SIZE; kind < SWEEP_KIND_COUNT; kind++) {
        add_findings(run, kind);
    }
}
