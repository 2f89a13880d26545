/* walls by unionfind: label and count the rooms; then each wall sums its neighbours. */
#include "engines/cell_sets.h"
#include "problems/walls/digits.h"

#include <string.h>

fb_status fb_walls_unionfind(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    fb_cell_sets sets;
    if (!fb_cell_sets_create(&sets, grid, context)) {
        return FB_ERROR_MEMORY;
    }
    uint32_t count = fb_label_cells(&sets, grid, (fb_likeness){1, 1, false}, context);
    uint32_t *sizes = FB_SCRATCH(context, uint32_t, count + 1);
    uint8_t *last_digits = FB_SCRATCH(context, uint8_t, count + 1);
    uint8_t *scratch = FB_SCRATCH(context, uint8_t, sets.layout.size);
    if (!sizes || !last_digits || !scratch) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "weigh");
    memset(sizes, 0, (count + 1) * sizeof *sizes);
    for (uint32_t cell = 0; cell < sets.layout.size; cell++) {
        sizes[sets.parents[cell]]++;
    }
    for (uint32_t room = 0; room <= count; room++) {
        last_digits[room] = room ? (uint8_t)(sizes[room] % 10) : 0;
    }
    fb_enter_phase(context, "write");
    fb_write_wall_digits(grid, sets.parents, last_digits, scratch, answer);
    return FB_OK;
}
