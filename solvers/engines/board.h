/* What the naive variant works on. It follows each problem's definition to the letter and is the
 * oracle of the tests, so no other variant uses this, and it prefers the obvious to the quick. */
#ifndef FLOODBENCH_ENGINES_BOARD_H
#define FLOODBENCH_ENGINES_BOARD_H

#include "core/call.h"

#include <string.h>

/* The four sides, then the four corners. */
static const int fb_directions[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                        {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

/* A private copy of the grid, and what a fill needs. */
typedef struct fb_board {
    uint32_t rows, cols, size;
    uint64_t *values;
    uint32_t *filled; /* the cells of the latest fill */
    uint32_t *stamps; /* the number of the latest fill that reached each cell */
    uint32_t fills;
} fb_board;

static inline bool fb_load_board(fb_board *board, const fb_input *input, fb_context *context) {
    const fb_grid *grid = &input->grid;
    fb_enter_phase(context, "copy");
    uint32_t size = grid->rows * grid->cols;
    *board = (fb_board){.rows = grid->rows, .cols = grid->cols, .size = size};
    board->values = FB_SCRATCH(context, uint64_t, size);
    board->filled = FB_SCRATCH(context, uint32_t, size);
    board->stamps = FB_SCRATCH(context, uint32_t, size);
    if (!board->values || !board->filled || !board->stamps) {
        return false;
    }
    for (uint32_t cell = 0; cell < size; cell++) {
        board->values[cell] = fb_grid_value(grid, cell / grid->cols, cell % grid->cols);
    }
    memset(board->stamps, 0, size * sizeof *board->stamps);
    fb_enter_phase(context, "solve");
    return true;
}

static inline bool fb_neighbour(const fb_board *board, uint32_t cell, uint32_t direction,
                                uint32_t *result) {
    int64_t row = (int64_t)(cell / board->cols) + fb_directions[direction][0];
    int64_t col = (int64_t)(cell % board->cols) + fb_directions[direction][1];
    *result = (uint32_t)(row * board->cols + col);
    return row >= 0 && row < board->rows && col >= 0 && col < board->cols;
}

/* Lists `start` and the cells reachable from it through cells of `value`; returns how many. */
static inline uint32_t fb_board_fill(fb_board *board, uint32_t start, uint64_t value) {
    uint32_t count = 0, next;
    board->stamps[start] = ++board->fills;
    board->filled[count++] = start;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t side = 0; side < 4; side++) {
            if (fb_neighbour(board, board->filled[i], side, &next) &&
                board->values[next] == value && board->stamps[next] != board->fills) {
                board->stamps[next] = board->fills;
                board->filled[count++] = next;
            }
        }
    }
    return count;
}

static inline size_t fb_answer_index(const fb_board *board, const fb_answer *answer,
                                     uint32_t cell) {
    return cell / board->cols * answer->stride + cell % board->cols;
}

#endif
