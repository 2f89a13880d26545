#include "variants/planes/wards.h"

#include <string.h>

static void clear_strip(void *job, uint32_t strip) {
    const fb_wards *wards = job;
    uint32_t end = fb_min(wards->bottom, fb_strip_top(wards->strips, strip + 1));
    for (uint32_t row = fb_max(wards->top, fb_strip_top(wards->strips, strip)); row < end; row++) {
        memset(wards->answer->cells + row * wards->answer->stride, 0, wards->letters.grid.cols);
    }
}

static void stamp_share(void *job, uint32_t share) {
    const fb_wards *wards = job;
    const fb_cell *list = wards->input->wards;
    uint8_t *cells = wards->answer->cells;
    size_t count = wards->input->ward_count, stride = wards->answer->stride;
    size_t end = count * (share + 1) / wards->strips.count;
#pragma GCC unroll 4
    for (size_t i = count * share / wards->strips.count; i < end; i++) {
        __atomic_store_n(&cells[list[i].row * stride + list[i].col], 1, __ATOMIC_RELAXED);
    }
}

bool fb_wards_create(fb_wards *wards, const fb_input *input, fb_answer *answer,
                     fb_context *context) {
    *wards = (fb_wards){.input = input, .answer = answer};
    wards->strips = fb_split_rows(&input->grid, context);
    if (!fb_shape_create(&wards->letters, input, context)) {
        return false;
    }
    if (input->ward_count) {
        const fb_cell *bounds = ((const fb_call *)context)->ward_bounds;
        wards->top = bounds[0].row;
        wards->bottom = bounds[1].row + 1;
        fb_each_strip(wards->strips, clear_strip, wards);
        fb_each_strip(wards->strips, stamp_share, wards);
    }
    return true;
}
