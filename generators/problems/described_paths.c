/* One search from the first cell that must be joined, in which a solid cell costs 1 and any other
 * nothing (0-1 BFS). Each piece is flooded as soon as it is touched, so it has one way in. Opening
 * the solid cells on the way back from each cell then joins the pieces by a tree of narrow gaps,
 * and leaves the rest of the shape as it was. */
#include "generators/problems/described_paths.h"

#include "generators/cases/variety.h"

#include <floodbench/error.h>

#include <stdlib.h>

#define UNREACHED UINT32_MAX

typedef struct search {
    const grid_rules *rules;
    fb_grid grid;
    uint32_t *values, area;
    uint32_t *came_from; /* the cell itself, once it is joined */
    uint32_t
        *waiting; /* a queue of solid cells from the start, and a stack of others from the end */
} search;

bool is_passable(const grid_rules *rules, uint32_t value) {
    return span_holds(rules->open, value) ||
           (!span_holds(rules->solid, value) && value != rules->border);
}

static bool is_forced(const search *state, uint32_t cell) {
    const fb_cell place = {cell / state->grid.cols, cell % state->grid.cols};
    return forced_value(state->rules, fb_grid_shape(&state->grid), place) != NOT_FORCED;
}

static bool must_join(const search *state, uint32_t cell) {
    const grid_rules *rules = state->rules;
    const uint32_t value = state->values[cell];
    return is_passable(rules, value) &&
           (rules->connected == CONNECTED_ALL || !span_holds(rules->open, value) ||
            (cell == 0 && rules->first != NOT_FORCED) ||
            (cell == state->area - 1 && rules->last != NOT_FORCED));
}

static uint32_t first_to_join(const search *state) {
    uint32_t cell = 0;
    while (cell < state->area && !must_join(state, cell)) {
        cell++;
    }
    return cell;
}

/* Each cell waits once, so the queue and the stack never meet. */
static void spread(const search *state, uint32_t start, bool through_solid) {
    uint32_t head = 0, tail = 0, top = state->area;
    state->came_from[start] = state->waiting[--top] = start;
    while (top < state->area || head < tail) {
        uint32_t cell = state->waiting[top < state->area ? top++ : head++], next[4];
        for (uint32_t side = neighbours(&state->grid, cell, next); side-- > 0;) {
            const uint32_t to = next[side];
            const bool passable = is_passable(state->rules, state->values[to]);
            if (state->came_from[to] == UNREACHED &&
                (passable || (through_solid && !is_forced(state, to)))) {
                state->came_from[to] = cell;
                state->waiting[passable ? --top : tail++] = to;
            }
        }
    }
}

/* Free `came_from`, which is NULL if memory ran out. */
static search start_search(const fb_case *instance) {
    search state = {.rules = rules_of(instance), .grid = cells_of(instance)};
    state.values = cell_address(&state.grid, 0, 0);
    state.area = state.grid.rows * state.grid.cols;
    state.came_from = malloc(2 * sizeof(uint32_t) * state.area);
    if (state.came_from) {
        memset(state.came_from, 0xFF, sizeof(uint32_t) * state.area);
        state.waiting = state.came_from + state.area;
    }
    return state;
}

fb_status check_connection(const fb_case *instance, fb_error *error) {
    if (rules_of(instance)->connected == CONNECTED_NONE) {
        return FB_OK;
    }
    const search state = start_search(instance);
    if (!state.came_from) {
        return FB_FAIL_MEMORY(error);
    }
    const uint32_t start = first_to_join(&state), cols = state.grid.cols;
    uint32_t cell = start;
    if (start < state.area) {
        spread(&state, start, false);
    }
    while (cell < state.area && (state.came_from[cell] != UNREACHED || !must_join(&state, cell))) {
        cell++;
    }
    free(state.came_from);
    if (start == state.area && state.rules->connected == CONNECTED_ALL) {
        return FB_FAIL(error, FB_ERROR_INPUT, "found no open cell, expected one connected piece");
    }
    return cell == state.area
               ? FB_OK
               : FB_FAIL(error, FB_ERROR_INPUT,
                         "row %u, column %u is not connected to row %u, column %u", cell / cols + 1,
                         cell % cols + 1, start / cols + 1, start % cols + 1);
}

static void open_way_back(const search *state, uint32_t cell) {
    while (state->came_from[cell] != cell) {
        const uint32_t before = state->came_from[cell];
        if (!is_passable(state->rules, state->values[cell])) {
            state->values[cell] = state->rules->open.first;
        }
        state->came_from[cell] = cell;
        cell = before;
    }
}

fb_status join_up(fb_case *instance, fb_error *error) {
    if (rules_of(instance)->connected == CONNECTED_NONE) {
        return FB_OK;
    }
    const search state = start_search(instance);
    if (!state.came_from) {
        return FB_FAIL_MEMORY(error);
    }
    const uint32_t start = first_to_join(&state);
    if (start < state.area) {
        spread(&state, start, true);
    } else if (state.rules->connected == CONNECTED_ALL) {
        uint32_t cell = 0;
        while (cell < state.area && is_forced(&state, cell)) {
            cell++;
        }
        if (cell < state.area) {
            state.values[cell] = state.rules->open.first;
        }
    }
    for (uint32_t cell = start; cell < state.area; cell++) {
        if (state.came_from[cell] != UNREACHED && must_join(&state, cell)) {
            open_way_back(&state, cell);
        }
    }
    free(state.came_from);
    return FB_OK;
}
