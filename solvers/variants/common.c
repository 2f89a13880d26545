#include "variants/common.h"

#include <string.h>

void fb_reveal_last_cell(const fb_input *input, fb_answer *answer) {
    fb_cell last = input->last;
    uint8_t *cell = answer->cells + last.row * answer->stride + last.col;
    *cell = '.';
    if (last.row > 0) {
        *(cell - answer->stride) = '.';
    }
    if (last.row + 1 < input->grid.rows) {
        cell[answer->stride] = '.';
    }
    if (last.col > 0) {
        cell[-1] = '.';
    }
    if (last.col + 1 < input->grid.cols) {
        cell[1] = '.';
    }
}

void fb_tally_swan(fb_swan_tally *tally, fb_cell swan) {
    if (tally->count < 2) {
        tally->swans[tally->count] = swan;
    }
    tally->count += tally->count < 3;
}

void fb_tally_row(fb_swan_tally *tally, const fb_grid *grid, uint32_t row) {
    const uint8_t *cells = fb_grid_row(grid, row), *end = cells + grid->cols;
    for (const uint8_t *at = cells; (at = memchr(at, 'L', (size_t)(end - at))); at++) {
        fb_tally_swan(tally, (fb_cell){row, (uint32_t)(at - cells)});
    }
}

bool fb_find_swans(const fb_grid *grid, fb_cell swans[2]) {
    fb_swan_tally tally = {0};
    for (uint32_t row = 0; row < grid->rows; row++) {
        fb_tally_row(&tally, grid, row);
    }
    memcpy(swans, tally.swans, sizeof tally.swans);
    return tally.count == 2;
}

static uint8_t wall_digit(const uint32_t *sizes, uint32_t above, uint32_t below, uint32_t left,
                          uint32_t right) {
    uint32_t total = 1 + sizes[above];
    total += sizes[below] * (below != above);
    total += sizes[left] * ((left != above) & (left != below));
    total += sizes[right] * ((right != above) & (right != below) & (right != left));
    return (uint8_t)('0' + total % 10);
}

void fb_write_wall_digits(const fb_grid *grid, const uint32_t *rooms, const uint32_t *sizes,
                          fb_answer *answer) {
    size_t cols = grid->cols, width = cols + 1;
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint32_t *room = rooms + (row + 1) * width + 1;
        uint8_t *digits = answer->cells + row * answer->stride;
        for (size_t col = 0; col < cols; col++, room++) {
            digits[col] =
                *room ? '0' : wall_digit(sizes, *(room - width), room[width], room[-1], room[1]);
        }
    }
}
