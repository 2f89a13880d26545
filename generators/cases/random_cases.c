/* Random cases, and random changes to a case. */
#include "generators/cases/cases.h"

#include "generators/cases/edit.h"
#include "generators/cases/paint.h"

uint32_t draw_value_count(const case_plan *plan, random_stream *random) {
    if (plan->binary || random_below(random, 5) < 2) {
        return 2;
    }
    return 1 + random_scale(random, staging_of(plan->problem)->value_count - 1);
}

fb_status random_case(const case_plan *plan, fb_shape size, random_stream *random, fb_case *result,
                      fb_error *error) {
    if (plans_volumes(plan) && size.layers <= 1) {
        size = fold_into_layers(size, random);
    }
    fb_status status = blank_case(plan, size, result, error);
    if (status != FB_OK) {
        return status;
    }
    const case_area whole = {0, 0, cells_of(result).rows, result->input.grid.cols};
    const uint32_t values = draw_value_count(plan, random);
    paint_random(result, whole, values, random);
    if (plans_volumes(plan)) {
        paint_across_layers(result, values, random);
    }
    return free_on_error(cast_case(result, CAST_RANDOM, random, error), result);
}

fb_status tiny_case(const case_plan *plan, uint32_t most_cells, random_stream *random,
                    fb_case *result, fb_error *error) {
    if (plans_volumes(plan)) {
        return random_case(plan, tiny_volume_size(most_cells, random), random, result, error);
    }
    uint32_t side = 1 + random_below(random, smaller(most_cells, 4));
    uint32_t longest = most_cells / side;
    uint32_t other = longest + 1 - random_scale(random, longest);
    bool wide = random_below(random, 2);
    return random_case(plan, wide ? fb_flat_shape(side, other) : fb_flat_shape(other, side), random,
                       result, error);
}

typedef struct mutation {
    const case_plan *plan;
    random_stream *random;
} mutation;

static uint32_t draw_orientation(const mutation *change, const fb_grid *grid) {
    uint32_t orientation = 1 + random_below(change->random, ORIENTATION_COUNT - 1);
    const fb_shape turned = {grid->layers, grid->cols, grid->rows, 1};
    return fb_same_size(plan_fit(change->plan, turned), turned)
               ? orientation
               : orientation & ~(uint32_t)ORIENT_TRANSPOSE;
}

/* A few cells, a line right across the grid, or a patch. */
static void repaint(fb_case *instance, void *user) {
    const mutation *change = user;
    random_stream *random = change->random;
    const fb_grid cells = cells_of(instance), *grid = &cells;
    uint32_t values = draw_value_count(change->plan, random);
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
        paint_solid(&cells, area,
                    staging_of(instance->input.problem)->values[random_below(random, values)]);
    }
}

fb_status mutate_case(const case_plan *plan, random_stream *random, fb_case *instance,
                      fb_error *error) {
    mutation change = {plan, random};
    uint32_t kind = random_below(random, 4);
    if (kind == 1 && staging_of(plan->problem)->cast) {
        return free_on_error(cast_case(instance, CAST_RANDOM, random, error), instance);
    }
    fb_case source = *instance;
    fb_status status =
        kind == 0
            ? case_orient(&source, draw_orientation(&change, &source.input.grid), instance, error)
            : case_repaint(&source, repaint, &change, instance, error);
    fb_case_free(&source);
    return status;
}
