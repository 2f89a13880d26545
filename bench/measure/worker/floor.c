/* The copy floor: the least that any solver must do. */
#include "bench/measure/worker/kernel.h"

#include <floodbench/problem.h>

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

static fb_status pass_over(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    size_t count = (size_t)input->grid.rows * input->grid.cols;
    if (problem->answer_kind == FB_ANSWER_LABELS) {
        convert_cells(input->grid.cells, problem->cell_bytes, answer->labels, count);
    } else if (problem->answer_kind == FB_ANSWER_CHARACTERS) {
        memcpy(answer->cells, input->grid.cells, count);
    } else {
        /* Text holds no zero, so this reads all of it, as fast as the C library can. */
        answer->day = memchr(input->grid.cells, 0, count) != NULL;
    }
    return FB_OK;
}

#define PASS                                                                                       \
    { pass_over, "read the cells, and write an answer's worth" }

const fb_variant copy_floor = {
    FB_INTERFACE_VERSION, FB_WIDE_VALUES, "floor", PASS, PASS, PASS, PASS};
