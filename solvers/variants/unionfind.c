/* unionfind: disjoint sets of cells, with path halving.
 *
 * A set's root is its least index, so a parent never follows its child in raster order and one
 * forward pass flattens the forest. Indices are those of a grid with a border (a row above, a row
 * below, and one column between rows). Index 0 is no cell: it is the parent of all that is closed.
 */
#include "variants/common.h"

#include <string.h>

typedef struct forest {
    uint32_t *parents;
    uint32_t width, size;
} forest;

static bool plant(forest *sets, const fb_grid *grid, fb_context *context) {
    sets->width = grid->cols + 1;
    sets->size = (grid->rows + 2) * sets->width + 1;
    sets->parents = FB_SCRATCH(context, uint32_t, sets->size);
    if (!sets->parents) {
        return false;
    }
    size_t row_bytes = (sets->width + 1) * sizeof *sets->parents;
    memset(sets->parents, 0, row_bytes);
    memset(sets->parents + sets->size - sets->width - 1, 0, row_bytes);
    for (size_t cell = sets->width; cell < sets->size; cell += sets->width) {
        sets->parents[cell] = 0;
    }
    return true;
}

static uint32_t index_of(const forest *sets, uint32_t row, uint32_t col) {
    return (row + 1) * sets->width + col + 1;
}

static inline uint32_t find(uint32_t *parents, uint32_t cell) {
    while (parents[cell] != cell) {
        parents[cell] = parents[parents[cell]];
        cell = parents[cell];
    }
    return cell;
}

static inline uint32_t unite(uint32_t *parents, uint32_t first, uint32_t second) {
    first = find(parents, first);
    second = find(parents, second);
    return parents[fb_max(first, second)] = fb_min(first, second);
}

/* What makes cells one region: they are equal under `mask`, and not `closed`. */
typedef struct rule {
    uint8_t mask;
    int closed; /* -1: no value is */
    bool diagonal;
} rule;

/* The first pass: joins each cell of a row to its equal neighbours to the left and above. */
static inline void join_row(const forest *sets, const fb_grid *grid, uint32_t row, rule same) {
    const uint8_t *here = fb_grid_row(grid, row), *above = row ? here - grid->stride : NULL;
    uint32_t *parents = sets->parents, width = sets->width, cols = grid->cols;
    uint32_t cell = index_of(sets, row, 0), parent = 0;
    int left = -1, above_left = -1;
    for (uint32_t col = 0; col < cols; col++, cell++) {
        int value = here[col] & same.mask, up = above ? above[col] & same.mask : -1;
        if (value == same.closed) {
            parent = 0;
        } else if (value == up) {
            bool separate = value == left && value != above_left && !same.diagonal;
            parent = separate ? unite(parents, parent, cell - width) : parents[cell - width];
        } else {
            if (value != left) {
                parent = same.diagonal && value == above_left ? parents[cell - width - 1] : cell;
            }
            if (same.diagonal && above && col + 1 < cols && above[col + 1] == value) {
                uint32_t corner = parents[cell - width + 1];
                parent = parent == cell ? corner : unite(parents, parent, corner);
            }
        }
        parents[cell] = parent;
        left = value;
        above_left = up;
    }
}

/* The second pass: overwrites each parent with the region's number, and returns how many. */
static uint32_t number_regions(const forest *sets) {
    uint32_t *parents = sets->parents, count = 0;
    for (uint32_t cell = sets->width, end = sets->size - sets->width; cell < end; cell++) {
        parents[cell] = parents[cell] == cell ? ++count : parents[parents[cell]];
    }
    return count;
}

static inline uint32_t label_cells(const forest *sets, const fb_grid *grid, rule same) {
    for (uint32_t row = 0; row < grid->rows; row++) {
        join_row(sets, grid, row, same);
    }
    return number_regions(sets);
}

static fb_status solve_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    forest sets;
    if (!plant(&sets, grid, context)) {
        return FB_ERROR_MEMORY;
    }
    answer->regions = input->connectivity == 8 ? label_cells(&sets, grid, (rule){0xFF, 0, true})
                                               : label_cells(&sets, grid, (rule){0xFF, 0, false});
    for (uint32_t row = 0; row < grid->rows; row++) {
        memcpy(answer->labels + row * answer->stride, sets.parents + index_of(&sets, row, 0),
               grid->cols * sizeof *sets.parents);
    }
    return FB_OK;
}

static fb_status solve_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    forest sets;
    if (!plant(&sets, &grid, context)) {
        return FB_ERROR_MEMORY;
    }
    uint32_t count = label_cells(&sets, &grid, (rule){0xFF, -1, false});
    uint8_t *looks = FB_SCRATCH(context, uint8_t, count + 1);
    if (!looks) {
        return FB_ERROR_MEMORY;
    }
    memset(looks, '#', count + 1);
    for (size_t i = 0; i < input->ward_count; i++) {
        looks[sets.parents[index_of(&sets, input->wards[i].row, input->wards[i].col)]] = '.';
    }
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint32_t *regions = sets.parents + index_of(&sets, row, 0);
        uint8_t *to = answer->cells + row * answer->stride;
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = looks[regions[col]];
        }
    }
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}

static fb_status solve_walls(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    forest sets;
    if (!plant(&sets, grid, context)) {
        return FB_ERROR_MEMORY;
    }
    uint32_t count = label_cells(&sets, grid, (rule){1, 1, false});
    uint32_t *sizes = FB_SCRATCH(context, uint32_t, count + 1);
    uint8_t *last_digits = FB_SCRATCH(context, uint8_t, count + 1);
    uint8_t *scratch = FB_SCRATCH(context, uint8_t, sets.size);
    if (!sizes || !last_digits || !scratch) {
        return FB_ERROR_MEMORY;
    }
    memset(sizes, 0, (count + 1) * sizeof *sizes);
    for (uint32_t cell = 0; cell < sets.size; cell++) {
        sizes[sets.parents[cell]]++;
    }
    for (uint32_t room = 0; room <= count; room++) {
        last_digits[room] = room ? (uint8_t)(sizes[room] % 10) : 0;
    }
    fb_write_wall_digits(grid, sets.parents, last_digits, scratch, answer);
    return FB_OK;
}

/* swans: the lake is open where a parent is set. `order` lists cells by the day on which they melt.
 */
static inline void open_cell(const forest *sets, uint32_t cell) {
    const uint32_t around[4] = {cell - sets->width, cell - 1, cell + 1, cell + sets->width};
    uint32_t root = sets->parents[cell] = cell;
    for (int side = 0; side < 4; side++) {
        uint32_t parent = sets->parents[around[side]];
        if (parent && parent != root) {
            root = unite(sets->parents, root, parent);
        }
    }
}

static inline uint32_t *list_ice_around(uint8_t *ice, uint32_t width, uint32_t cell,
                                        uint32_t *tail) {
    const uint32_t around[4] = {cell - width, cell - 1, cell + 1, cell + width};
    for (int side = 0; side < 4; side++) {
        if (ice[around[side]]) {
            ice[around[side]] = 0;
            *tail++ = around[side];
        }
    }
    return tail;
}

static fb_status solve_swans(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    fb_cell swans[2];
    if (!fb_find_swans(&grid, swans)) {
        return FB_ERROR_INPUT;
    }
    forest sets;
    if (!plant(&sets, &grid, context)) {
        return FB_ERROR_MEMORY;
    }
    uint8_t *ice = FB_SCRATCH(context, uint8_t, sets.size);
    uint32_t *order = FB_SCRATCH(context, uint32_t, sets.size);
    if (!ice || !order) {
        return FB_ERROR_MEMORY;
    }
    memset(ice, 0, sets.size);
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint8_t *to = ice + index_of(&sets, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == 'X';
        }
        join_row(&sets, &(fb_grid){ice + sets.width + 1, grid.rows, grid.cols, sets.width}, row,
                 (rule){1, 1, false});
    }
    uint32_t first = index_of(&sets, swans[0].row, swans[0].col);
    uint32_t second = index_of(&sets, swans[1].row, swans[1].col);
    uint32_t *head = order, *tail = order;
    for (answer->day = 0; find(sets.parents, first) != find(sets.parents, second); answer->day++) {
        for (uint32_t cell = 0; answer->day == 0 && cell < sets.size; cell++) {
            tail = sets.parents[cell] ? list_ice_around(ice, sets.width, cell, tail) : tail;
        }
        for (const uint32_t *end = tail; head < end; head++) {
            open_cell(&sets, *head);
            tail = list_ice_around(ice, sets.width, *head, tail);
        }
    }
    return FB_OK;
}

const fb_variant fb_unionfind = {
    .interface_version = FB_INTERFACE_VERSION,
    .name = "unionfind",
    .ward = {solve_ward, "label every region, then mark the warded ones"},
    .walls = {solve_walls, "label and count the rooms, then a sum at each wall"},
    .swans = {solve_swans, "unite each day's melted cells with the water beside them"},
    .label = {solve_label, "two passes: unite with earlier neighbours, then number the roots"},
};
