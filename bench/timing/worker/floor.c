/* The copy floor: the least that any solver must do. */
#include "bench/timing/worker/worker.h"

#include <string.h>

static size_t cell_count(const fb_input *input) {
    return (size_t)input->grid.rows * input->grid.cols;
}

static fb_status copy_cells(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    memcpy(answer->cells, input->grid.cells, cell_count(input));
    return FB_OK;
}

/* A lake holds no zero, so this reads all of it, as fast as the C library can. */
static fb_status read_cells(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    answer->day = memchr(input->grid.cells, 0, cell_count(input)) != NULL;
    return FB_OK;
}

static fb_status widen_cells(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    const uint8_t *restrict cells = input->grid.cells;
    uint32_t *restrict labels = answer->labels;
    for (size_t i = 0, count = cell_count(input); i < count; i++) {
        labels[i] = cells[i];
    }
    return FB_OK;
}

const fb_variant copy_floor = {.interface_version = FB_INTERFACE_VERSION,
                               .name = "floor",
                               .ward = {copy_cells, "copy the cells"},
                               .walls = {copy_cells, "copy the cells"},
                               .swans = {read_cells, "read the cells"},
                               .label = {widen_cells, "widen each cell to 32 bits"}};
