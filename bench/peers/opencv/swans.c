/* swans: a cell's distance to water is the day on which it melts, so the answer is the least
 * threshold that joins the swans. Days 0 and 1 are tried first, as they need no distances.
 *
 * On day 0 the water may be narrow, where labelling is the faster test. After a melt it is at least
 * three cells wide, and floodFill is. */
#include "peer.h"

#include <string.h>

enum { FILLED = 2, MOST_FLOAT_DAYS = 8000 };

typedef struct lake {
    fb_grid mask; /* the water of the day being tried */
    uint8_t *cells;
    fb_cell swans[2];
    uint32_t *labels;
    uint8_t *byte_days;
    float *float_days; /* only if bytes are too few */
    uint32_t day;
} lake;

static bool find_swans(const fb_grid *grid, fb_cell swans[2]) {
    size_t count = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint8_t *cells = fb_grid_row(grid, row), *end = cells + grid->cols;
        for (const uint8_t *at = cells; (at = memchr(at, 'L', (size_t)(end - at))); at++) {
            swans[count++ % 2] = (fb_cell){row, (uint32_t)(at - cells)};
        }
    }
    return count == 2;
}

static size_t index_of(const lake *state, fb_cell cell) {
    return (size_t)cell.row * state->mask.cols + cell.col;
}

static fb_status are_joined(const lake *state, const fb_grid *water, bool *joined) {
    const size_t first = index_of(state, state->swans[0]),
                 second = index_of(state, state->swans[1]);
    if (state->day > 0 && water->rows <= IMGPROC_MOST_FILL_SIDE &&
        water->cols <= IMGPROC_MOST_FILL_SIDE) {
        fb_status status = imgproc_fill(water, state->swans[0], FILLED);
        *joined = water->cells[second] == FILLED;
        return status;
    }
    uint32_t regions = 0;
    fb_status status = imgproc_label(water, 4, state->labels, water->cols, &regions);
    *joined = status == FB_OK && state->labels[first] == state->labels[second];
    return status;
}

/* Unless they are joined, the swans are apart on day 1 too. */
static fb_status try_first_days(lake *state, bool *joined) {
    fb_status status = are_joined(state, &state->mask, joined);
    if (status != FB_OK || *joined) {
        return status;
    }
    state->day = 1;
    const fb_grid water = fb_grid_over(state->byte_days, fb_grid_shape(&state->mask));
    status = imgproc_dilate(&state->mask, state->byte_days, joined);
    return status != FB_OK || *joined ? status : are_joined(state, &water, joined);
}

VECTORISED static void melt_row(const void *task, uint32_t row) {
    const lake *state = task;
    const size_t cols = state->mask.cols;
    uint8_t *restrict water = state->cells + row * cols;
    if (state->float_days) {
        const float *restrict days = state->float_days + row * cols, today = (float)state->day;
        for (size_t col = 0; col < cols; col++) {
            water[col] = days[col] <= today;
        }
    } else {
        const uint8_t *restrict days = state->byte_days + row * cols, today = (uint8_t)state->day;
        for (size_t col = 0; col < cols; col++) {
            water[col] = days[col] <= today;
        }
    }
}

static fb_status try_day(const lake *state, bool *joined) {
    imgproc_for_rows(state->mask.rows, melt_row, state);
    return are_joined(state, &state->mask, joined);
}

/* The swans are apart on day `apart`. Lowers `together`, a day on which they are joined or the
 * first that the distances can't tell, to the first such day. */
static fb_status bisect(lake *state, uint32_t apart, uint32_t *together) {
    while (*together - apart > 1) {
        state->day = apart + (*together - apart) / 2;
        bool joined = false;
        fb_status status = try_day(state, &joined);
        if (status != FB_OK) {
            return status;
        }
        *(joined ? together : &apart) = state->day;
    }
    return FB_OK;
}

/* The mask holds the ice. A melt longer than floats can tell goes in stages, each starting from the
 * ice that the last one left. */
static fb_status search_long_melt(lake *state, uint32_t *day) {
    for (uint32_t earlier = 0;; earlier += MOST_FLOAT_DAYS) {
        fb_status status = imgproc_float_distances(&state->mask, state->float_days, day);
        bool joined = true;
        if (status == FB_OK && *day > MOST_FLOAT_DAYS) {
            *day = state->day = MOST_FLOAT_DAYS;
            status = try_day(state, &joined);
        }
        if (status != FB_OK || joined) {
            status = status == FB_OK ? bisect(state, earlier ? 0 : UINT8_MAX - 1, day) : status;
            *day += earlier;
            return status;
        }
        for (size_t i = 0, area = grid_area(&state->mask); i < area; i++) {
            state->cells[i] = !state->cells[i];
        }
    }
}

static fb_status search_days(const fb_grid *grid, lake *state, uint32_t *day, fb_context *context) {
    mask_of(grid, UINT8_MAX, 'X', false, state->cells);
    fb_status status = imgproc_byte_distances(&state->mask, state->byte_days, day);
    status = status == FB_OK ? bisect(state, 1, day) : status;
    if (status != FB_OK || *day < UINT8_MAX) {
        return status;
    }
    state->float_days = context->scratch(context, grid_area(grid) * sizeof(float));
    if (!state->float_days) {
        return FB_ERROR_MEMORY;
    }
    mask_of(grid, UINT8_MAX, 'X', false, state->cells);
    return search_long_melt(state, day);
}

fb_status peer_swans(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    lake state = {0};
    state.cells = context->scratch(context, grid_area(grid));
    state.byte_days = context->scratch(context, grid_area(grid));
    state.labels = context->scratch(context, grid_area(grid) * sizeof *state.labels);
    if (!state.cells || !state.byte_days || !state.labels) {
        return FB_ERROR_MEMORY;
    }
    if (!find_swans(grid, state.swans)) {
        return FB_ERROR_INPUT;
    }
    state.mask = mask_of(grid, UINT8_MAX, 'X', true, state.cells);
    bool joined = false;
    fb_status status = try_first_days(&state, &joined);
    answer->day = state.day;
    return status != FB_OK || joined ? status : search_days(grid, &state, &answer->day, context);
}
