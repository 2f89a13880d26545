/* swans by unionfind: each day's melted cells are united with the water beside them. The lake is
 * water where a parent is set, and `order` lists the ice by the day on which it melts. */
#include "engines/cell_sets.h"
#include "problems/swans/swans.h"

#include <string.h>

static inline void open_cell(const fb_cell_sets *sets, uint32_t cell) {
    const uint32_t around[4] = {cell - sets->layout.width, cell - 1, cell + 1,
                                cell + sets->layout.width};
    uint32_t root = sets->parents[cell] = cell;
    for (int side = 0; side < 4; side++) {
        uint32_t parent = sets->parents[around[side]];
        if (parent && parent != root) {
            root = fb_union(sets->parents, root, parent);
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

fb_status fb_swans_unionfind(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    fb_enter_phase(context, "unite");
    fb_cell swans[2];
    if (!fb_find_swans(&grid, swans)) {
        return FB_ERROR_INPUT;
    }
    fb_cell_sets sets;
    if (!fb_cell_sets_create(&sets, &grid, context)) {
        return FB_ERROR_MEMORY;
    }
    uint8_t *ice = FB_SCRATCH(context, uint8_t, sets.layout.size);
    uint32_t *order = FB_SCRATCH(context, uint32_t, sets.layout.size);
    if (!ice || !order) {
        return FB_ERROR_MEMORY;
    }
    memset(ice, 0, sets.layout.size);
    const fb_grid frozen = {.cells = ice + fb_padded_index(sets.layout, 0, 0),
                            .rows = grid.rows,
                            .cols = grid.cols,
                            .stride = sets.layout.width};
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint8_t *to = ice + fb_padded_index(sets.layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == 'X';
        }
        fb_unite_row(&sets, &frozen, row, (fb_likeness){1, 1, false});
    }
    fb_enter_phase(context, "melt");
    uint32_t first = fb_padded_index(sets.layout, swans[0].row, swans[0].col);
    uint32_t second = fb_padded_index(sets.layout, swans[1].row, swans[1].col);
    uint32_t *head = order, *tail = order;
    for (answer->day = 0; fb_find(sets.parents, first) != fb_find(sets.parents, second);
         answer->day++) {
        for (uint32_t cell = 0; answer->day == 0 && cell < sets.layout.size; cell++) {
            tail = sets.parents[cell] ? list_ice_around(ice, sets.layout.width, cell, tail) : tail;
        }
        for (const uint32_t *end = tail; head < end; head++) {
            open_cell(&sets, *head);
            tail = list_ice_around(ice, sets.layout.width, *head, tail);
        }
    }
    return FB_OK;
}
