/* swans by bfs: two breadth-first searches take turns, the melt's and the first swan's. Each cell
 * joins each queue once, however many days pass. */
#include "engines/padded.h"
#include "problems/swans/swans.h"

/* A cell's flags. Thawed water is 0 until the swan has queued it. */
enum { FROZEN = 1, QUEUED = 2 };

/* Two frontiers, each moving on from where it stopped the day before. */
typedef struct lake {
    uint8_t *cells;
    uint32_t width;
    uint32_t *melt_head, *melt_tail; /* the cells that thawed today */
    uint32_t *swim, *swim_tail;      /* the swan's cells to go on from today */
    uint32_t *blocked;               /* the ice that it met, which thaws tomorrow */
} lake;

/* Swims as far as today's water goes, or until it reaches `goal`. */
static bool swim(lake *state, uint32_t goal) {
    uint8_t *cells = state->cells;
    uint32_t width = state->width, *tail = state->swim_tail, *blocked = state->blocked;
    for (const uint32_t *head = state->swim; head < tail; head++) {
        if (*head == goal) {
            return true;
        }
        const uint32_t around[4] = {*head - width, *head - 1, *head + 1, *head + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            if (cells[around[side]] == 0) {
                cells[around[side]] = QUEUED;
                *tail++ = around[side];
            } else if (cells[around[side]] == FROZEN) {
                cells[around[side]] = FROZEN | QUEUED;
                *blocked++ = around[side];
            }
        }
    }
    uint32_t *spent = state->swim;
    state->swim = state->blocked;
    state->swim_tail = blocked;
    state->blocked = spent;
    return false;
}

static inline uint32_t *thaw_around(uint8_t *cells, uint32_t width, uint32_t cell, uint32_t *tail) {
    const uint32_t around[4] = {cell - width, cell - 1, cell + 1, cell + width};
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++) {
        if (cells[around[side]] & FROZEN) {
            cells[around[side]] &= QUEUED;
            *tail++ = around[side];
        }
    }
    return tail;
}

static void melt_first_day(lake *state, const fb_grid *grid, fb_padded layout) {
    uint32_t *tail = state->melt_tail;
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint8_t *from = fb_grid_row(grid, row);
        for (uint32_t col = 0, cols = grid->cols; col < cols; col++) {
            if (from[col] != 'X') {
                tail = thaw_around(state->cells, layout.width, fb_padded_index(layout, row, col),
                                   tail);
            }
        }
    }
    state->melt_tail = tail;
}

static void melt_next_day(lake *state) {
    uint8_t *cells = state->cells;
    uint32_t width = state->width, *end = state->melt_tail, *tail = end;
    for (const uint32_t *head = state->melt_head; head < end; head++) {
        tail = thaw_around(cells, width, *head, tail);
    }
    state->melt_head = end;
    state->melt_tail = tail;
}

fb_status fb_swans_bfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    fb_padded layout = fb_pad(&grid);
    fb_enter_phase(context, "copy");
    fb_cell swans[2];
    if (!fb_find_swans(&grid, swans)) {
        return FB_ERROR_INPUT;
    }
    lake state = {.width = layout.width};
    state.cells = FB_SCRATCH(context, uint8_t, layout.size);
    state.melt_head = state.melt_tail = FB_SCRATCH(context, uint32_t, layout.size);
    state.swim = state.swim_tail = FB_SCRATCH(context, uint32_t, layout.size);
    state.blocked = FB_SCRATCH(context, uint32_t, layout.size);
    if (!state.cells || !state.melt_head || !state.swim || !state.blocked) {
        return FB_ERROR_MEMORY;
    }
    fb_paint_border(state.cells, 1, layout, QUEUED);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint8_t *to = state.cells + fb_padded_index(layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == 'X' ? FROZEN : 0;
        }
    }
    fb_enter_phase(context, "search");
    uint32_t start = fb_padded_index(layout, swans[0].row, swans[0].col);
    uint32_t goal = fb_padded_index(layout, swans[1].row, swans[1].col);
    state.cells[start] = QUEUED;
    *state.swim_tail++ = start;
    for (answer->day = 0; !swim(&state, goal); answer->day++) {
        if (answer->day == 0) {
            melt_first_day(&state, &grid, layout);
        } else {
            melt_next_day(&state);
        }
    }
    return FB_OK;
}
