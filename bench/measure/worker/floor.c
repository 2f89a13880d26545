/* The copy floor: the least that any solver must do. On several threads it is the parallel copy,
 * whose gain shows what the machine's memory allows. */
#include "bench/measure/worker/worker.h"

#include <stdatomic.h>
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

typedef struct copy_job {
    const fb_input *input;
    fb_answer *answer;
    uint32_t shares;
    atomic_uint seen;
} copy_job;

static void copy_share(void *user, uint32_t index) {
    copy_job *copy = user;
    fb_answer_kind kind = fb_descriptor(copy->input->problem)->answer_kind;
    const fb_shape shape = fb_grid_shape(&copy->input->grid);
    const size_t first = fb_shape_cells(shape) * index / copy->shares;
    const size_t count = fb_shape_cells(shape) * (index + 1) / copy->shares - first;
    const uint8_t *cells = copy->input->grid.cells + first * shape.cell_bytes;
    if (kind == FB_ANSWER_LABELS) {
        convert_cells(cells, shape.cell_bytes, copy->answer->labels + first, count);
    } else if (kind == FB_ANSWER_CHARACTERS) {
        memcpy(copy->answer->cells + first, cells, count);
    } else {
        atomic_store_explicit(&copy->seen, read_cells(cells, count * shape.cell_bytes),
                              memory_order_relaxed);
    }
}

static fb_status pass_over(const fb_input *input, fb_answer *answer, fb_context *context) {
    copy_job copy = {input, answer, context->threads, 0};
    if (copy.shares > 1) {
        context->parallel_for(context, copy.shares, copy_share, &copy);
    } else {
        copy_share(&copy, 0);
    }
    answer->day = copy.seen;
    return FB_OK;
}

static const fb_named_method methods[] = {
    {FB_ANY_PROBLEM, {pass_over, "read the cells, and write an answer's worth"}}, {0}};

const fb_variant copy_floor = {.interface_version = FB_INTERFACE_VERSION,
                               .traits = FB_USES_THREADS | FB_WIDE_VALUES | FB_VOLUMES,
                               .name = FLOOR_NAME,
                               .methods = methods};
