/* ward by unionfind: label every region, then mark those with a ward. */
#include "engines/cell_sets.h"
#include "problems/ward/ward.h"

#include <string.h>

fb_status fb_ward_unionfind(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid grid = input->grid;
    fb_cell_sets sets;
    if (!fb_cell_sets_create(&sets, &grid, context)) {
        return FB_ERROR_MEMORY;
    }
    uint32_t count = fb_label_cells(&sets, &grid, (fb_likeness){0xFF, -1, false}, context);
    uint8_t *visible = FB_SCRATCH(context, uint8_t, count + 1);
    if (!visible) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "mark");
    memset(visible, '#', count + 1);
    for (size_t i = 0; i < input->ward_count; i++) {
        visible[sets.parents[fb_padded_index(sets.layout, input->wards[i].row,
                                             input->wards[i].col)]] = '.';
    }
    fb_enter_phase(context, "write");
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint32_t *regions = sets.parents + fb_padded_index(sets.layout, row, 0);
        uint8_t *to = answer->cells + row * answer->stride;
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = visible[regions[col]];
        }
    }
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}
