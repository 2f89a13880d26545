/* Beyond the usual: ten times the cells, and more cores than the machine has. */
#include "bench/report/sections/sections.h"

#include "bench/base/memory.h"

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
        add_paragraph(run->report, problem_name(run->all, problem),
                      phrase(run->report, "%s time rises most on %s: %s.%s",
                             worst.unfinished ? "Among the patterns that finished, the" : "The",
                             input_of(run, worst.steepest->cases[0]),
                             with_interval(run, UNIT_RATIO, rise),
                             name_floor_rise(run, worst.steepest)));
    }
}

void add_scaling(const survey *run) {
    static const char *const titles[] = {"input", "variant", "small grid", "large grid", "cost"};
    size_t rows = 0, row = 0;
    for (size_t i = 0; i < run->sweeps.count; i++) {
        rows += run->sweeps.sweeps[i].curve_count;
    }
    table *grid =
        new_table(run->report, "scaling", "Median times at two sizes, and the ratio between them.",
                  rows, COUNT_OF(titles));
    set_titles(grid, titles, COUNT_OF(titles));
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        for (size_t k = 0; k < swept->curve_count && swept->kind == SWEEP_SCALING; k++) {
            const sweep_curve *curve = &swept->curves[k];
            cell *line = cell_at(grid, ++row, 0);
            line[0].text = phrase(run->report, "%s, %s", problem_name(run->all, swept->problem),
                                  input_of(run, swept->cases[0]));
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

void add_projections(const survey *run) {
    static const char *const titles[] = {"input", "strips", "projected time",
                                         "projected gain over one thread"};
    size_t rows = 0, row = 0;
    for (size_t i = 0; i < run->sweeps.count; i++) {
        rows += run->sweeps.sweeps[i].projection.point_count;
    }
    const char *caption = phrase(run->report, "%s on more cores, projected. " PROJECTION_SENTENCE,
                                 run->all->run.default_variant);
    table *grid = new_table(run->report, "projection", caption, rows, COUNT_OF(titles));
    set_titles(grid, titles, COUNT_OF(titles));
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        for (size_t at = 0; at < swept->projection.point_count; at++) {
            const sweep_point *point = &swept->projection.points[at];
            cell *line = cell_at(grid, ++row, 0);
            line[0].text = keep_text(run, sweep_title(run->all, swept));
            line[1] = exact_cell(UNIT_WHOLE, point->position);
            line[2] = measurement_cell(point->measured);
            line[3] = interval_cell(UNIT_RATIO, projected_gain(run->all, swept, point));
        }
    }
    add_table(run->report, grid);
}
