/* A plug-in as one built in the past: it knows only the frozen declarations. It labels by flooding
 * from each new cell, and numbers the regions backwards to use the any-order trait. */
#include "tests/promises/version_1.h"

#include <stdbool.h>
#include <string.h>

enum { OK = 0, NO_MEMORY = 5, ANY_LABEL_ORDER = 4 };

static void flood(const v1_input *input, v1_answer *answer, v1_cell *stack, v1_cell first) {
    const v1_grid *grid = &input->grid;
    uint8_t value = grid->cells[first.row * grid->stride + first.col];
    answer->labels[first.row * answer->stride + first.col] = ++answer->regions;
    stack[0] = first;
    for (size_t height = 1; height > 0;) {
        v1_cell cell = stack[--height];
        for (uint32_t step = 0; step < 9; step++) {
            v1_cell next = {cell.row + step / 3 - 1, cell.col + step % 3 - 1};
            bool adjacent = input->connectivity == 8 || step % 2 == 1;
            if (adjacent && next.row < grid->rows && next.col < grid->cols &&
                grid->cells[next.row * grid->stride + next.col] == value &&
                !answer->labels[next.row * answer->stride + next.col]) {
                answer->labels[next.row * answer->stride + next.col] = answer->regions;
                stack[height++] = next;
            }
        }
    }
}

static int label(const v1_input *input, v1_answer *answer, v1_context *context) {
    const v1_grid *grid = &input->grid;
    v1_cell *stack = context->scratch(context, sizeof *stack * grid->rows * grid->cols);
    if (!stack) {
        return NO_MEMORY;
    }
    for (uint32_t row = 0; row < grid->rows; row++) {
        memset(answer->labels + row * answer->stride, 0, sizeof *answer->labels * grid->cols);
    }
    answer->regions = 0;
    for (uint32_t row = grid->rows; row-- > 0;) {
        for (uint32_t col = grid->cols; col-- > 0;) {
            if (grid->cells[row * grid->stride + col] &&
                !answer->labels[row * answer->stride + col]) {
                flood(input, answer, stack, (v1_cell){row, col});
            }
        }
    }
    return OK;
}

const v1_variant fb_plugin = {
    1, ANY_LABEL_ORDER, "frozen", {0}, {0}, {0}, {label, "a fill from the last cell"},
};
