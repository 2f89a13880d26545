/* label by unionfind: unite each cell with its earlier neighbours, then number the roots. */
#include "engines/cell_sets.h"
#include "problems/label/volume.h"

#include <string.h>

fb_status fb_label_unionfind(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    if (grid->layers > 1 || grid->cell_bytes > 1) {
        return fb_label_volume_unionfind(input, answer, context);
    }
    fb_cell_sets sets;
    if (!fb_cell_sets_create(&sets, grid, context)) {
        return FB_ERROR_MEMORY;
    }
    answer->regions = input->connectivity == 8
                          ? fb_label_cells(&sets, grid, (fb_likeness){0xFF, 0, true}, context)
                          : fb_label_cells(&sets, grid, (fb_likeness){0xFF, 0, false}, context);
    fb_enter_phase(context, "write");
    for (uint32_t row = 0; row < grid->rows; row++) {
        memcpy(answer->labels + row * answer->stride,
               sets.parents + fb_padded_index(sets.layout, row, 0),
               grid->cols * sizeof *sets.parents);
    }
    return FB_OK;
}
