/* An example plug-in: label, by a depth-first fill with its own stack. Its parameter `reach` is how
 * many cells of a row one step takes: 1 goes cell by cell, and more turns it into a scanline fill.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags floodbench) stack_fill.c -o stack_fill.so */
#include <floodbench.h>

#include <stdlib.h>
#include <string.h>

fb_phase_observer fb_plugin_phases; /* for FB_MARK_PHASE */

static uint32_t reach = 1;

const char *fb_plugin_configure(const char *key, const char *value) {
    if (strcmp(key, "reach") != 0) {
        return "its only parameter is reach";
    }
    char *rest = NULL;
    long number = strtol(value, &rest, 10);
    if (*rest || number < 1 || number > FB_MAX_SIDE) {
        return "reach is a whole number from 1 to 1000000";
    }
    reach = (uint32_t)number;
    return NULL;
}

typedef struct span {
    uint32_t row, start, end; /* the columns from `start` up to, but not including, `end` */
} span;

typedef struct fill {
    const fb_grid *grid;
    fb_answer *answer;
    uint8_t value;
    span *stack;
    size_t depth;
} fill;

/* Off the grid, a row or column wraps around to a large number. */
static bool is_unvisited(const fill *state, uint32_t row, uint32_t col) {
    const fb_grid *grid = state->grid;
    return row < grid->rows && col < grid->cols &&
           grid->cells[row * grid->stride + col] == state->value &&
           !state->answer->labels[row * state->answer->stride + col];
}

/* Cells are labelled when they are pushed, so the stack never holds more spans than there are
 * cells.
 */
static void visit(fill *state, uint32_t row, uint32_t col) {
    if (!is_unvisited(state, row, col)) {
        return;
    }
    span taken = {row, col, col + 1};
    while (taken.end - taken.start < reach && is_unvisited(state, row, taken.end)) {
        taken.end++;
    }
    while (taken.end - taken.start < reach && is_unvisited(state, row, taken.start - 1)) {
        taken.start--;
    }
    for (col = taken.start; col < taken.end; col++) {
        state->answer->labels[row * state->answer->stride + col] = state->answer->regions;
    }
    state->stack[state->depth++] = taken;
}

static void fill_region(fill *state, uint32_t row, uint32_t col, uint32_t corners) {
    state->answer->regions++;
    visit(state, row, col);
    while (state->depth > 0) {
        span top = state->stack[--state->depth];
        for (col = top.start - corners; col != top.end + corners; col++) {
            visit(state, top.row - 1, col);
            visit(state, top.row + 1, col);
        }
        visit(state, top.row, top.start - 1);
        visit(state, top.row, top.end);
    }
}

static fb_status solve_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    fill state = {.grid = grid,
                  .answer = answer,
                  .stack = context->scratch(context, sizeof(span) * grid->rows * grid->cols)};
    if (!state.stack) {
        return FB_ERROR_MEMORY;
    }
    FB_MARK_PHASE("clear");
    answer->regions = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        memset(answer->labels + row * answer->stride, 0, grid->cols * sizeof *answer->labels);
    }
    FB_MARK_PHASE("fill");
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col++) {
            state.value = grid->cells[row * grid->stride + col];
            if (state.value && is_unvisited(&state, row, col)) {
                fill_region(&state, row, col, input->connectivity == 8);
            }
        }
    }
    return FB_OK;
}

const fb_variant fb_plugin = {
    .interface_version = FB_INTERFACE_VERSION,
    .name = "stack",
    .label = {solve_label, "a depth-first fill per region"},
};
