/* An example plug-in: label, by a depth-first fill with its own stack.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags floodbench) stack_fill.c -o stack_fill.so */
#include <floodbench.h>

#include <string.h>

static uint8_t value_at(const fb_grid *grid, fb_cell cell) {
    return grid->cells[cell.row * grid->stride + cell.col];
}

static uint32_t *label_at(const fb_answer *answer, fb_cell cell) {
    return &answer->labels[cell.row * answer->stride + cell.col];
}

/* A cell is labelled when it is pushed, so the stack never holds more than the grid. */
static void fill(const fb_input *input, fb_answer *answer, fb_cell *stack, fb_cell first) {
    static const int down[8] = {0, 0, 1, -1, 1, 1, -1, -1}, right[8] = {1, -1, 0, 0, 1, -1, 1, -1};
    const fb_grid *grid = &input->grid;
    size_t depth = 0;
    *label_at(answer, first) = ++answer->regions;
    stack[depth++] = first;
    while (depth > 0) {
        fb_cell cell = stack[--depth];
        for (uint32_t side = 0; side < input->connectivity; side++) {
            fb_cell next = {cell.row + (uint32_t)down[side], cell.col + (uint32_t)right[side]};
            if (next.row < grid->rows && next.col < grid->cols && !*label_at(answer, next) &&
                value_at(grid, next) == value_at(grid, first)) {
                *label_at(answer, next) = answer->regions;
                stack[depth++] = next;
            }
        }
    }
}

static fb_status solve_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    fb_cell *stack = context->scratch(context, sizeof *stack * grid->rows * grid->cols);
    if (!stack) {
        return FB_ERROR_MEMORY;
    }
    answer->regions = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        memset(label_at(answer, (fb_cell){row, 0}), 0, grid->cols * sizeof *answer->labels);
    }
    for (fb_cell cell = {0, 0}; cell.row < grid->rows; cell.row++) {
        for (cell.col = 0; cell.col < grid->cols; cell.col++) {
            if (value_at(grid, cell) && !*label_at(answer, cell)) {
                fill(input, answer, stack, cell);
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
