/* bfs: the baseline. A preallocated queue of cells over a flat copy of the grid.
 *
 * The copy has a border (a row above, a row below, and one column between rows), so a neighbour is
 * an offset and needs no bounds check. A cell is marked when it is queued, so it is queued once. */
#include "variants/common.h"

#include <string.h>

typedef struct layout {
    uint32_t width, size;
} layout;

static layout padded_layout(const fb_grid *grid) {
    return (layout){grid->cols + 1, (grid->rows + 2) * (grid->cols + 1) + 1};
}

static uint32_t index_of(layout shape, uint32_t row, uint32_t col) {
    return (row + 1) * shape.width + col + 1;
}

/* Sets every byte of the border cells to `byte`. */
static void paint_border(void *cells, size_t cell_size, layout shape, int byte) {
    char *bytes = cells;
    memset(bytes, byte, shape.width * cell_size);
    for (size_t cell = shape.width; cell < shape.size - shape.width; cell += shape.width) {
        memset(bytes + cell * cell_size, byte, cell_size);
    }
    memset(bytes + (shape.size - shape.width) * cell_size, byte, shape.width * cell_size);
}

/* ---- ward ---- */

enum { VISIBLE = 0x100 }; /* no letter, and not the border's 0xFFFF */

static void reveal_region(uint16_t *letters, uint32_t *queue, uint32_t width, uint32_t start) {
    uint16_t letter = letters[start];
    uint32_t *tail = queue;
    letters[start] = VISIBLE;
    *tail++ = start;
    for (const uint32_t *head = queue; head < tail; head++) {
        const uint32_t around[4] = {*head - width, *head - 1, *head + 1, *head + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            if (letters[around[side]] == letter) {
                letters[around[side]] = VISIBLE;
                *tail++ = around[side];
            }
        }
    }
}

static fb_status solve_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    layout shape = padded_layout(&grid);
    uint16_t *letters = FB_SCRATCH(context, uint16_t, shape.size);
    uint32_t *queue = FB_SCRATCH(context, uint32_t, shape.size);
    if (!letters || !queue) {
        return FB_ERROR_MEMORY;
    }
    paint_border(letters, sizeof *letters, shape, 0xFF);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint16_t *to = letters + index_of(shape, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col];
        }
    }
    for (size_t i = 0; i < input->ward_count; i++) {
        uint32_t ward = index_of(shape, input->wards[i].row, input->wards[i].col);
        if (letters[ward] != VISIBLE) {
            reveal_region(letters, queue, shape.width, ward);
        }
    }
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint16_t *from = letters + index_of(shape, row, 0);
        uint8_t *to = answer->cells + row * answer->stride;
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == VISIBLE ? '.' : '#';
        }
    }
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}

/* ---- walls and label ---- */

/* Gives `label` to the cells joined to `start` that hold its value, and returns how many. In
 * `cells`, 0 is background; no label equals a value that is still to be filled. */
static inline uint32_t fill_region(uint32_t *cells, uint32_t *queue, uint32_t width, uint32_t start,
                                   uint32_t label, int connectivity) {
    uint32_t value = cells[start], *tail = queue;
    cells[start] = label;
    *tail++ = start;
    for (const uint32_t *head = queue; head < tail; head++) {
        uint32_t above = *head - width, below = *head + width;
        const uint32_t around[8] = {above,     *head - 1, *head + 1, below,
                                    above - 1, above + 1, below - 1, below + 1};
#pragma GCC unroll 8
        for (int way = 0; way < connectivity; way++) {
            if (cells[around[way]] == value) {
                cells[around[way]] = label;
                *tail++ = around[way];
            }
        }
    }
    return (uint32_t)(tail - queue);
}

#define UNFILLED 0x80000000u

static fb_status solve_walls(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    layout shape = padded_layout(&grid);
    uint32_t *rooms = FB_SCRATCH(context, uint32_t, shape.size);
    uint32_t *queue = FB_SCRATCH(context, uint32_t, shape.size);
    uint8_t *last_digits = FB_SCRATCH(context, uint8_t, shape.size / 2 + 1);
    if (!rooms || !queue || !last_digits) {
        return FB_ERROR_MEMORY;
    }
    paint_border(rooms, sizeof *rooms, shape, 0);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint32_t *to = rooms + index_of(shape, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] & 1 ? 0 : UNFILLED;
        }
    }
    uint32_t count = 0;
    last_digits[0] = 0;
    for (uint32_t cell = shape.width; cell < shape.size - shape.width; cell++) {
        if (rooms[cell] == UNFILLED) {
            count++;
            last_digits[count] =
                (uint8_t)(fill_region(rooms, queue, shape.width, cell, count, 4) % 10);
        }
    }
    fb_write_wall_digits(&grid, rooms, last_digits, (uint8_t *)queue, answer);
    return FB_OK;
}

static fb_status solve_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    layout shape = padded_layout(&grid);
    uint32_t *cells = FB_SCRATCH(context, uint32_t, shape.size);
    uint32_t *queue = FB_SCRATCH(context, uint32_t, shape.size);
    if (!cells || !queue) {
        return FB_ERROR_MEMORY;
    }
    paint_border(cells, sizeof *cells, shape, 0);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint32_t *to = cells + index_of(shape, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = 0u - from[col]; /* sets the UNFILLED bit of all but the background */
        }
    }
    uint32_t count = 0;
    bool diagonal = input->connectivity == 8;
    for (uint32_t row = 0; row < grid.rows; row++) {
        uint32_t first = index_of(shape, row, 0);
        for (uint32_t cell = first; cell < first + grid.cols; cell++) {
            if ((cells[cell] & UNFILLED) && diagonal) {
                fill_region(cells, queue, shape.width, cell, ++count, 8);
            } else if (cells[cell] & UNFILLED) {
                fill_region(cells, queue, shape.width, cell, ++count, 4);
            }
        }
        memcpy(answer->labels + row * answer->stride, cells + first, grid.cols * sizeof *cells);
    }
    answer->regions = count;
    return FB_OK;
}

/* ---- swans ---- */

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

static void melt_first_day(lake *state, const fb_grid *grid, layout shape) {
    uint32_t *tail = state->melt_tail;
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint8_t *from = fb_grid_row(grid, row);
        for (uint32_t col = 0, cols = grid->cols; col < cols; col++) {
            if (from[col] != 'X') {
                tail = thaw_around(state->cells, shape.width, index_of(shape, row, col), tail);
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

static fb_status solve_swans(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    layout shape = padded_layout(&grid);
    fb_cell swans[2];
    if (!fb_find_swans(&grid, swans)) {
        return FB_ERROR_INPUT;
    }
    lake state = {.width = shape.width};
    state.cells = FB_SCRATCH(context, uint8_t, shape.size);
    state.melt_head = state.melt_tail = FB_SCRATCH(context, uint32_t, shape.size);
    state.swim = state.swim_tail = FB_SCRATCH(context, uint32_t, shape.size);
    state.blocked = FB_SCRATCH(context, uint32_t, shape.size);
    if (!state.cells || !state.melt_head || !state.swim || !state.blocked) {
        return FB_ERROR_MEMORY;
    }
    paint_border(state.cells, 1, shape, QUEUED);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint8_t *to = state.cells + index_of(shape, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == 'X' ? FROZEN : 0;
        }
    }
    uint32_t start = index_of(shape, swans[0].row, swans[0].col);
    uint32_t goal = index_of(shape, swans[1].row, swans[1].col);
    state.cells[start] = QUEUED;
    *state.swim_tail++ = start;
    for (answer->day = 0; !swim(&state, goal); answer->day++) {
        if (answer->day == 0) {
            melt_first_day(&state, &grid, shape);
        } else {
            melt_next_day(&state);
        }
    }
    return FB_OK;
}

const fb_variant fb_bfs = {
    .interface_version = FB_INTERFACE_VERSION,
    .name = "bfs",
    .ward = {solve_ward, "a queue fill of each warded region not yet seen"},
    .walls = {solve_walls, "a queue fill per room, then a sum at each wall"},
    .swans = {solve_swans, "two queues, the melt's and the swan's, resumed each day"},
    .label = {solve_label, "a queue fill per region"},
};
