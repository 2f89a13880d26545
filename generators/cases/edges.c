/* Cases at the edge of a limit: those that every problem has, then the problem's own. */
#include "generators/cases/cases.h"

static const edge common_edges[] = {
    {"smallest", SIDES(1, 1), FILL_PLAIN, CAST_TOGETHER},
    {"one-row", SIDES(1, FB_MAX_SIDE), FILL_MIXED, CAST_APART},
    {"one-column", SIDES(FB_MAX_SIDE, 1), FILL_MIXED, CAST_APART},
    {"two-rows", SIDES(2, FB_MAX_SIDE), FILL_MIXED, CAST_APART},
    {"two-columns", SIDES(FB_MAX_SIDE, 2), FILL_MIXED, CAST_APART},
    {"one-solid-row", SIDES(1, FB_MAX_SIDE), FILL_SOLID, CAST_APART},
    {"one-solid-column", SIDES(FB_MAX_SIDE, 1), FILL_SOLID, CAST_APART},
    {"one-checkered-row", SIDES(1, FB_MAX_SIDE), FILL_CHECKERED, CAST_BUSY},
    {"most-regions", FULL_SIZE, FILL_CHECKERED, CAST_BUSY},
    {"one-region-with-holes", FULL_SIZE, FILL_DOTTED, CAST_APART},
    {"plain", FULL_SIZE, FILL_PLAIN, CAST_APART},
    {0}};

static const edge volume_edges[] = {
    {"one-pillar", {FB_MAX_SIDE, 1, 1, 1}, FILL_MIXED, CAST_APART},
    {"one-solid-pillar", {FB_MAX_SIDE, 1, 1, 1}, FILL_SOLID, CAST_APART},
    {"layers-of-one-row", {FB_MAX_SIDE, 1, FB_MAX_SIDE, 1}, FILL_MIXED, CAST_APART},
    {"layers-of-one-column", {FB_MAX_SIDE, FB_MAX_SIDE, 1, 1}, FILL_MIXED, CAST_APART},
    {"two-layers", {2, FB_MAX_SIDE, FB_MAX_SIDE, 1}, FILL_MIXED, CAST_APART},
    {0}};

const edge *edge_at(const case_plan *plan, size_t index) {
    const edge *const lists[] = {common_edges, staging_of(plan->problem)->edges,
                                 plans_volumes(plan) ? volume_edges : NULL};
    for (size_t list = 0; list < 3; list++) {
        for (const edge *next = lists[list]; next && next->name; next++) {
            if (!(plan->binary && next->fill == FILL_EVERY_VALUE) && index-- == 0) {
                return next;
            }
        }
    }
    return NULL;
}

size_t edge_count(const case_plan *plan) {
    size_t count = 0;
    while (edge_at(plan, count)) {
        count++;
    }
    return count;
}

static uint32_t value_number(const staging *problem, edge_fill fill, uint32_t layer, uint32_t row,
                             uint32_t col, random_stream *random) {
    switch (fill) {
    case FILL_CHECKERED:
        return (layer + row + col + 1) % 2;
    case FILL_DOTTED:
        return (row % 2 & col % 2 & ~layer) ^ descriptor_of(problem)->has_values;
    case FILL_MIXED:
        return random_below(random, 2);
    case FILL_EVERY_VALUE:
        return (col / 2 + 7 * row + layer / 2) % problem->value_count;
    default:
        return fill == FILL_SOLID;
    }
}

fb_status edge_case(const case_plan *plan, const edge *chosen, random_stream *random,
                    fb_case *result, fb_error *error) {
    fb_status status = blank_case(plan, chosen->size, result, error);
    if (status != FB_OK) {
        return status;
    }
    const staging *problem = staging_of(plan->problem);
    const fb_grid grid = cells_of(result);
    const uint32_t height = result->input.grid.rows;
    for (uint32_t row = 0; row < grid.rows; row++) {
        for (uint32_t col = 0; col < grid.cols; col++) {
            set_cell(&grid, row, col,
                     problem->values[value_number(problem, chosen->fill, row / height, row % height,
                                                  col, random)]);
        }
    }
    return free_on_error(cast_case(result, chosen->cast, random, error), result);
}
