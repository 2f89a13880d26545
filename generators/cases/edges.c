/* Cases at the edge of a limit: of size, of the trip, of the number of regions, of the melt. */
#include "generators/cases/cases.h"

#include "generators/cases/paint.h"

enum { WARD = 1 << FB_WARD, WALLS = 1 << FB_WALLS, SWANS = 1 << FB_SWANS, LABEL = 1 << FB_LABEL };
enum { ALL = WARD | WALLS | SWANS | LABEL, FULL = FB_MAX_SIDE };

typedef enum edge_fill { PLAIN, SOLID, CHECKERED, DOTTED, MIXED, EVERY_VALUE } edge_fill;

typedef struct edge {
    const char *name;
    unsigned problems;
    uint32_t rows, cols;
    edge_fill fill;
    case_cast cast;
} edge;

/* The cheap ones come first. */
static const edge edges[] = {
    {"smallest", ALL, 1, 1, PLAIN, TOGETHER},
    {"smallest-solid", WARD | WALLS | LABEL, 1, 1, SOLID, RESTING},
    {"one-row", ALL, 1, FULL, MIXED, APART},
    {"one-column", ALL, FULL, 1, MIXED, APART},
    {"two-rows", ALL, 2, FULL, MIXED, APART},
    {"two-columns", ALL, FULL, 2, MIXED, APART},
    {"one-solid-row", ALL, 1, FULL, SOLID, APART},
    {"one-solid-column", ALL, FULL, 1, SOLID, APART},
    {"one-checkered-row", ALL, 1, FULL, CHECKERED, TOURING},
    {"empty-trip", WARD, FULL, FULL, MIXED, RESTING},
    {"most-wards", WARD, FULL, FULL, PLAIN, TOGETHER},
    {"most-regions", ALL, FULL, FULL, CHECKERED, TOURING},
    {"longest-melt", SWANS, FULL, FULL, SOLID, APART},
    {"longest-melt-crossed", SWANS, FULL, FULL, SOLID, CROSSED},
    {"neighbours-in-ice", SWANS, FULL, FULL, SOLID, TOGETHER},
    {"one-region-with-holes", ALL, FULL, FULL, DOTTED, APART},
    {"plain", ALL, FULL, FULL, PLAIN, APART},
    {"solid", WALLS | LABEL, FULL, FULL, SOLID, APART},
    {"every-value", WARD | LABEL, FULL, FULL, EVERY_VALUE, TOURING},
    {"longest-trip", WARD, FULL, FULL, MIXED, APART},
};

/* NULL past the last edge that the plan has. */
static const edge *edge_at(const case_plan *plan, size_t index) {
    for (size_t i = 0; i < sizeof edges / sizeof edges[0]; i++) {
        bool wanted = !(plan->binary && edges[i].fill == EVERY_VALUE);
        if (wanted && (edges[i].problems >> plan->problem & 1) && index-- == 0) {
            return &edges[i];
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

const char *edge_name(const case_plan *plan, size_t index) {
    return edge_at(plan, index)->name;
}

static uint32_t value_number(fb_problem problem, edge_fill fill, uint32_t row, uint32_t col,
                             random_stream *random) {
    switch (fill) {
    case CHECKERED:
        return (row + col + 1) % 2;
    case DOTTED:
        return (row % 2 & col % 2) ^ (problem == FB_LABEL);
    case MIXED:
        return random_below(random, 2);
    case EVERY_VALUE:
        return (col / 2 + 7 * row) % value_count(problem);
    default:
        return fill == SOLID;
    }
}

fb_status edge_case(const case_plan *plan, size_t index, random_stream *random, fb_case *result,
                    fb_error *error) {
    const edge *chosen = edge_at(plan, index);
    fb_status status = blank_case(plan, chosen->rows, chosen->cols, result, error);
    if (status != FB_OK) {
        return status;
    }
    const fb_grid *grid = &result->input.grid;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col++) {
            uint32_t number = value_number(plan->problem, chosen->fill, row, col, random);
            result->cells[row * grid->stride + col] = cell_value(plan->problem, number);
        }
    }
    return paint_cast(result, chosen->cast, random, error);
}
