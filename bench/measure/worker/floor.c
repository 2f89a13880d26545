/* The copy floor: the least that any solver must do. */
#include "bench/measure/worker/worker.h"

#include <string.h>

#define CONVERT(type, cells, labels, count)                                                        \
    for (size_t i = 0; i < (count); i++) {                                                         \
        (labels)[i] = (uint32_t)((const type *)(cells))[i];                                        \
    }

static void convert_cells(const void *restrict cells, size_t cell_bytes, uint32_t *restrict labels,
                          size_t count) {
    if (cell_bytes == 1) {
        CONVERT(uint8_t, cells, labels, count)
    } else if (cell_bytes == 2) {
        CONVERT(uint16_t, cells, labels, count)
    } else if (cell_bytes == 4) {
        CONVERT(uint32_t, cells, labels, count)
    } else {
        CONVERT(uint64_t, cells, labels, count)
    }
}

/* Text holds no zero, so the C library reads all of it, as fast as it can. A loop reads on from the
 * first zero of any other cells. */
static uint32_t read_cells(const uint8_t *cells, size_t size) {
    const uint8_t *zero = memchr(cells, 0, size);
    uint8_t seen = 0;
    for (const uint8_t *at = zero ? zero : cells + size; at < cells + size; at++) {
        seen |= *at;
    }
    return seen;
}

static fb_status pass_over(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    fb_answer_kind kind = fb_descriptor(input->problem)->answer_kind;
    fb_shape shape = fb_grid_shape(&input->grid);
    if (kind == FB_ANSWER_LABELS) {
        convert_cells(input->grid.cells, shape.cell_bytes, answer->labels, fb_shape_cells(shape));
    } else if (kind == FB_ANSWER_CHARACTERS) {
        memcpy(answer->cells, input->grid.cells, fb_shape_cells(shape));
    } else {
        answer->day = read_cells(input->grid.cells, fb_shape_bytes(shape));
    }
    return FB_OK;
}

static const fb_named_method methods[] = {
    {FB_ANY_PROBLEM, {pass_over, "read the cells, and write an answer's worth"}}, {0}};

const fb_variant copy_floor = {.interface_version = FB_INTERFACE_VERSION,
                               .traits = FB_WIDE_VALUES | FB_VOLUMES,
                               .name = FLOOR_NAME,
                               .methods = methods};
