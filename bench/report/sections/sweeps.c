/* The sweeps: a chart for each kind, its numbers folded below, and what is fitted to them. */
#include "bench/report/sections/sections.h"

#include "bench/support/memory.h"

#include <math.h>

typedef struct sweep_wording {
    const char *heading, *position, *axis, *caption;
} sweep_wording;

static const sweep_wording wordings[SWEEP_KIND_COUNT] = {
    [SWEEP_SIZE] = {"Size", "side", "side of the square grid (cells)",
                    "Kernel time as the grid grows"},
    [SWEEP_DENSITY] = {"Density", "density", "density (share of cells that are open)",
                       "Kernel time on noise of rising density"},
    [SWEEP_GRAIN] = {"Grain", "grain", "side of a grain (cells)",
                     "Kernel time on noise of coarser grain"},
    [SWEEP_THREADS] = {"Threads", "threads", "threads", "Kernel time on more threads"},
    [SWEEP_SCALING] = {.heading = "Ten times the cells"},
    [SWEEP_STRIP] = {.heading = "A grid of one row"}};

static const char *title_of_sweep(const survey *run, const sweep *swept) {
    const result_case *first = &run->all->cases[swept->first_case];
    const char *problem = fb_problem_describe(swept->problem)->name;
    if (swept->kind == SWEEP_SIZE) {
        return phrase(run->report, "%s, %s", problem, first->input);
    }
    const char *sized = phrase(run->report, "%s %ux%u", problem, first->rows, first->cols);
    return swept->kind == SWEEP_DENSITY || swept->kind == SWEEP_GRAIN
               ? sized
               : phrase(run->report, "%s, %s", sized, first->input);
}

static double position_of(const sweep *swept, const sweep_point *point) {
    return swept->kind == SWEEP_SIZE ? sqrt(fmax(point->position, 0)) : point->position;
}

/* In a sweep of threads, a curve stands for a variant at every count. */
static const char *label_of_curve(const survey *run, const sweep *swept, const sweep_curve *curve) {
    return swept->kind == SWEEP_THREADS
               ? phrase(run->report, "%s", run->all->contenders[curve->contender_index].name)
               : label_of(run, curve->contender_index);
}

static void add_curves(const survey *run, chart *figure, const sweep *swept) {
    panel *part = add_panel(run->report, figure, PANEL_CURVES, swept->curve_count);
    part->title = title_of_sweep(run, swept);
    part->unit = UNIT_NANOSECONDS;
    part->figure_axis = "kernel time (log scale)";
    part->position_axis = wordings[swept->kind].axis;
    part->doubling = swept->kind != SWEEP_DENSITY;
    for (size_t i = 0; i < swept->curve_count; i++) {
        const sweep_curve *curve = &swept->curves[i];
        series line = {.label = label_of_curve(run, swept, curve),
                       .style = style_of(run, curve->contender_index),
                       .point_count = curve->point_count};
        line.style.muted &= swept->kind != SWEEP_THREADS;
        line.points = document_allocate(run->report, curve->point_count, sizeof *line.points);
        bool timed = false;
        for (size_t at = 0; at < curve->point_count; at++) {
            const sweep_point *point = &curve->points[at];
            line.points[at] = (chart_point){position_of(swept, point), point->measured->time};
            timed |= point->measured->status == RESULT_OK;
        }
        if (timed) {
            part->series[part->series_count++] = line;
        }
    }
}

/* The least position above `previous`, or infinity. */
static double next_position(const sweep *swept, double previous) {
    double next = INFINITY;
    for (size_t i = 0; i < swept->curve_count; i++) {
        for (size_t at = 0; at < swept->curves[i].point_count; at++) {
            double position = position_of(swept, &swept->curves[i].points[at]);
            next = position > previous && position < next ? position : next;
        }
    }
    return next;
}

static cell time_at(const sweep *swept, const sweep_curve *curve, double position) {
    for (size_t at = 0; at < curve->point_count; at++) {
        if (position_of(swept, &curve->points[at]) == position) {
            return measurement_cell(curve->points[at].measured);
        }
    }
    return (cell){0};
}

static size_t count_points(const sweep *swept) {
    size_t count = 0;
    for (size_t i = 0; i < swept->curve_count; i++) {
        count += swept->curves[i].point_count;
    }
    return count;
}

static void add_numbers(const survey *run, const sweep *swept) {
    const sweep_wording *words = &wordings[swept->kind];
    const char *name =
        phrase(run->report, "%s, by %s", title_of_sweep(run, swept), words->position);
    table *grid = new_table(run->report, "sweeps", phrase(run->report, "%s: median times.", name),
                            count_points(swept), swept->curve_count + 1);
    grid->name = name;
    cell_at(grid, 0, 0)->text = words->position;
    for (size_t i = 0; i < swept->curve_count; i++) {
        *cell_at(grid, 0, i + 1) = contender_cell(run, swept->curves[i].contender_index);
        cell_at(grid, 0, i + 1)->text = label_of_curve(run, swept, &swept->curves[i]);
    }
    double position = next_position(swept, -INFINITY);
    for (size_t row = 1; isfinite(position); row++) {
        cell_at(grid, row, 0)->text = phrase(run->report, "%.6g", position);
        for (size_t i = 0; i < swept->curve_count; i++) {
            *cell_at(grid, row, i + 1) = time_at(swept, &swept->curves[i], position);
        }
        position = next_position(swept, position);
    }
    add_table(run->report, grid);
}

static size_t count_sweeps(const survey *run, sweep_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < run->sweeps.count; i++) {
        count += run->sweeps.sweeps[i].kind == kind;
    }
    return count;
}

/* A row for each contender, and a column for each sweep of that kind. */
static void add_curve_table(const survey *run, sweep_kind kind, const char *file,
                            const char *caption, cell (*cell_of)(const sweep_curve *)) {
    table *grid = new_table(run->report, file, caption, run->all->contender_count,
                            count_sweeps(run, kind) + 1);
    cell_at(grid, 0, 0)->text = "variant";
    for (size_t i = 0, col = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        if (swept->kind != kind) {
            continue;
        }
        cell_at(grid, 0, ++col)->text = title_of_sweep(run, swept);
        for (size_t k = 0; k < swept->curve_count; k++) {
            size_t who = swept->curves[k].contender_index;
            *cell_at(grid, who + 1, 0) = contender_cell(run, who);
            *cell_at(grid, who + 1, col) = cell_of(&swept->curves[k]);
        }
    }
    add_table(run->report, grid);
}

static cell exponent_cell(const sweep_curve *curve) {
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

static cell last_time_cell(const sweep_curve *curve) {
    cell time = measurement_cell(curve->points[curve->point_count - 1].measured);
    time.shows_interval = true;
    return time;
}

static void add_charted_sweeps(const survey *run, sweep_kind kind) {
    const char *caption =
        phrase(run->report, "%s. Upright lines span 95%% intervals; a timeout has no point.",
               wordings[kind].caption);
    chart *figure = new_chart(run->report, sweep_names[kind], caption, count_sweeps(run, kind));
    for (size_t i = 0; i < run->sweeps.count; i++) {
        if (run->sweeps.sweeps[i].kind == kind) {
            add_curves(run, figure, &run->sweeps.sweeps[i]);
        }
    }
    add_chart(run->report, figure);
    if (kind == SWEEP_SIZE) {
        add_curve_table(run, kind, "growth",
                        "The fitted power of the number of cells that time grows with: 1 is "
                        "linear and 2 is quadratic.",
                        exponent_cell);
    }
    add_block(run->report, BLOCK_FOLD, "The times as text");
    for (size_t i = 0; i < run->sweeps.count; i++) {
        if (run->sweeps.sweeps[i].kind == kind) {
            add_numbers(run, &run->sweeps.sweeps[i]);
        }
    }
    add_block(run->report, BLOCK_FOLD_END, NULL);
}

static cell sized_time_cell(const survey *run, const measurement *measured) {
    const result_case *subject = &run->all->cases[measured->case_index];
    cell time = measurement_cell(measured);
    time.note = phrase(run->report, "%ux%u", subject->rows, subject->cols);
    return time;
}

/* The floor's rise on the same pattern shows how much of a steep one is the caches' doing. */
static const char *name_floor_rise(const survey *run, const sweep *swept) {
    for (size_t i = 0; i < swept->curve_count; i++) {
        const sweep_curve *curve = &swept->curves[i];
        if (run->all->contenders[curve->contender_index].role == ROLE_FLOOR &&
            curve->rise.value > 0) {
            return phrase(run->report, " The floor's rises %s there.",
                          with_interval(run, UNIT_RATIO, curve->rise));
        }
    }
    return "";
}

static void add_steepest_scaling(const survey *run, fb_problem problem) {
    scaling worst = worst_scaling(run->all, &run->sweeps, problem);
    if (worst.steepest) {
        estimate rise = default_curve(run->all, worst.steepest)->rise;
        add_paragraph(run->report, fb_problem_describe(problem)->name,
                      phrase(run->report, "%s time rises most on %s: %s.%s",
                             worst.unfinished ? "Among the patterns that finished, the" : "The",
                             input_of(run, worst.steepest->first_case),
                             with_interval(run, UNIT_RATIO, rise),
                             name_floor_rise(run, worst.steepest)));
    }
}

static void add_scaling(const survey *run) {
    static const char *const titles[] = {"input", "variant", "small grid", "large grid", "cost"};
    size_t rows = 0, row = 0;
    for (size_t i = 0; i < run->sweeps.count; i++) {
        rows += run->sweeps.sweeps[i].curve_count;
    }
    table *grid =
        new_table(run->report, "scaling", "Median times at two sizes, and the ratio between them.",
                  rows, COUNT_OF(titles));
    for (size_t col = 0; col < COUNT_OF(titles); col++) {
        cell_at(grid, 0, col)->text = titles[col];
    }
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        for (size_t k = 0; k < swept->curve_count && swept->kind == SWEEP_SCALING; k++) {
            const sweep_curve *curve = &swept->curves[k];
            cell *line = cell_at(grid, ++row, 0);
            line[0].text = phrase(run->report, "%s, %s", fb_problem_describe(swept->problem)->name,
                                  input_of(run, swept->first_case));
            line[1] = contender_cell(run, curve->contender_index);
            line[2] = sized_time_cell(run, curve->points[0].measured);
            if (curve->point_count > 1) {
                line[3] = sized_time_cell(run, curve->points[curve->point_count - 1].measured);
            }
            line[4] = interval_cell(UNIT_RATIO, curve->rise);
        }
    }
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        add_steepest_scaling(run, problem);
    }
    add_block(run->report, BLOCK_FOLD, "Pattern by pattern");
    add_table(run->report, grid);
    add_block(run->report, BLOCK_FOLD_END, NULL);
}

void add_sweeps(const survey *run) {
    if (run->sweeps.count > 0) {
        add_block(run->report, BLOCK_SECTION, "Sweeps");
    }
    for (sweep_kind kind = SWEEP_SIZE; kind < SWEEP_KIND_COUNT; kind++) {
        if (count_sweeps(run, kind) == 0) {
            continue;
        }
        add_block(run->report, BLOCK_SUBSECTION, wordings[kind].heading);
        if (kind == SWEEP_SCALING) {
            add_scaling(run);
        } else if (kind == SWEEP_STRIP) {
            add_curve_table(run, kind, "strips", "Median times, with 95% intervals.",
                            last_time_cell);
        } else {
            add_charted_sweeps(run, kind);
        }
    }
}
