/* Random cases, and random changes to a case. */
#include "generators/cases/cases.h"

#include "generators/cases/edit.h"
#include "generators/cases/paint.h"

uint32_t draw_value_count(const case_plan *plan, random_stream *random) {
    if (plan->binary || random_below(random, plan->problem == FB_WARD ? 3 : 2) == 0) {
        return 2;
    }
    return 1 + random_scale(random, value_count(plan->problem) - 1);
}

/* Corners are where indexing goes wrong, and where swans are farthest apart. */
static fb_cell cell_or_corner(random_stream *random, const fb_grid *grid) {
    uint32_t choice = random_below(random, 12);
    if (choice >= 4) {
        return random_cell(random, grid);
    }
    return (fb_cell){choice & 1 ? grid->rows - 1 : 0, choice & 2 ? grid->cols - 1 : 0};
}

/* Gives the case its swans or its trip. */
static fb_status populate(const case_plan *plan, fb_case *instance, random_stream *random,
                          fb_error *error) {
    const fb_grid *grid = &instance->input.grid;
    if (plan->problem == FB_SWANS) {
        fb_cell swans[2];
        swans[0] = cell_or_corner(random, grid);
        swans[1] = cell_or_corner(random, grid);
        place_swans(instance, swans);
    } else if (plan->problem == FB_WARD) {
        uint32_t most = longest_trip(grid->rows, grid->cols);
        uint32_t length = random_scale(random, most + 1) - 1;
        return paint_trip(instance, TRIP_WANDERING, length, random, error);
    }
    return FB_OK;
}

fb_status blank_case(const case_plan *plan, uint32_t rows, uint32_t cols, fb_case *result,
                     fb_error *error) {
    rows = lesser(rows, plan->rows);
    cols = lesser(cols, plan->cols);
    if (plan->problem == FB_SWANS && rows * cols == 1) {
        *(plan->cols > 1 ? &cols : &rows) = 2;
    }
    return fb_case_create(plan->problem, rows, cols, result, error);
}

fb_status random_case(const case_plan *plan, uint32_t rows, uint32_t cols, random_stream *random,
                      fb_case *result, fb_error *error) {
    fb_status status = blank_case(plan, rows, cols, result, error);
    if (status != FB_OK) {
        return status;
    }
    case_area whole = {0, 0, result->input.grid.rows, result->input.grid.cols};
    paint_random(result, whole, draw_value_count(plan, random), random);
    return populate(plan, result, random, error);
}

fb_status tiny_case(const case_plan *plan, uint32_t most_cells, random_stream *random,
                    fb_case *result, fb_error *error) {
    uint32_t side = 1 + random_below(random, lesser(most_cells, 4));
    uint32_t longest = most_cells / side;
    uint32_t other = longest + 1 - random_scale(random, longest);
    bool wide = random_below(random, 2);
    return random_case(plan, wide ? side : other, wide ? other : side, random, result, error);
}

static fb_status reorient(const case_plan *plan, random_stream *random, fb_case *instance,
                          fb_error *error) {
    uint32_t orientation = 1 + random_below(random, ORIENTATION_COUNT - 1);
    if (instance->input.grid.rows > plan->cols || instance->input.grid.cols > plan->rows) {
        orientation &= ~(uint32_t)ORIENT_TRANSPOSE;
    }
    fb_case source = *instance;
    fb_status status = case_orient(&source, orientation, instance, error);
    fb_case_free(&source);
    return status;
}

/* A few cells, a line right across the grid, or a patch. */
static void repaint(const case_plan *plan, random_stream *random, fb_case *instance) {
    const fb_grid *grid = &instance->input.grid;
    uint32_t values = draw_value_count(plan, random);
    uint32_t kind = random_below(random, 4);
    if (kind == 0) {
        paint_random(instance, random_area(random, grid), values, random);
        return;
    }
    for (uint32_t i = random_scale(random, kind == 1 ? 64 : 2); i > 0; i--) {
        fb_cell cell = random_cell(random, grid);
        case_area area = kind == 1   ? (case_area){cell.row, cell.col, 1, 1}
                         : kind == 2 ? (case_area){cell.row, 0, 1, grid->cols}
                                     : (case_area){0, cell.col, grid->rows, 1};
        paint_solid(instance, area, cell_value(plan->problem, random_below(random, values)));
    }
}

fb_status mutate_case(const case_plan *plan, random_stream *random, fb_case *instance,
                      fb_error *error) {
    uint32_t kind = random_below(random, 4);
    if (kind == 0) {
        return reorient(plan, random, instance, error);
    }
    if (kind == 1 && (plan->problem == FB_WARD || plan->problem == FB_SWANS)) {
        return populate(plan, instance, random, error);
    }
    fb_cell swans[2];
    find_swans(&instance->input.grid, swans);
    repaint(plan, random, instance);
    if (plan->problem == FB_SWANS) {
        place_swans(instance, swans);
    }
    return FB_OK;
}
