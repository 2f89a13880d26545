/* label: a two-valued grid goes to OpenCV as it is, and is labelled straight into the answer. */
#include "peer.h"

enum { VALUES = 256 };

/* Subtracting 1 wraps the background round, so that it is never the least. */
VECTORISED bool is_two_valued(const fb_grid *grid, uint8_t *foreground) {
    const bool packed = grid->stride == grid->cols;
    const size_t length = packed ? grid_area(grid) : grid->cols;
    uint8_t least = UINT8_MAX, greatest = 0;
    for (uint32_t row = 0; row < (packed ? 1 : grid->rows); row++) {
        const uint8_t *cells = fb_grid_row(grid, row);
        for (size_t i = 0; i < length; i++) {
            uint8_t below = (uint8_t)(cells[i] - 1);
            least = below < least ? below : least;
            greatest = cells[i] > greatest ? cells[i] : greatest;
        }
    }
    *foreground = greatest;
    return least + 1 >= greatest;
}

/* Returns how many nonzero values there are. */
static size_t find_values(const fb_grid *grid, uint8_t values[VALUES]) {
    bool present[VALUES] = {false};
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint8_t *cells = fb_grid_row(grid, row);
        for (uint32_t col = 0; col < grid->cols; col++) {
            present[cells[col]] = true;
        }
    }
    size_t count = 0;
    for (size_t value = 1; value < VALUES; value++) {
        values[count] = (uint8_t)value;
        count += present[value];
    }
    return count;
}

typedef struct merge_job {
    const uint32_t *labels;
    const fb_answer *answer;
    size_t cols;
} merge_job;

VECTORISED static void merge_row(const void *task, uint32_t row) {
    const merge_job job = *(const merge_job *)task;
    const uint32_t *restrict own = job.labels + row * job.cols, earlier = job.answer->regions;
    uint32_t *restrict all = job.answer->labels + row * job.answer->stride;
    for (size_t col = 0; col < job.cols; col++) {
        all[col] |= own[col] ? own[col] + earlier : 0;
    }
}

static fb_status label_each_value(const fb_input *input, const uint8_t *values, size_t count,
                                  fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    uint8_t *cells = context->scratch(context, grid_area(grid));
    uint32_t *labels = context->scratch(context, grid_area(grid) * sizeof *labels);
    if (!cells || !labels) {
        return FB_ERROR_MEMORY;
    }
    fb_grid mask = mask_of(grid, UINT8_MAX, values[0], false, cells);
    fb_status status =
        imgproc_label(&mask, input->connectivity, answer->labels, answer->stride, &answer->regions);
    for (size_t i = 1; i < count && status == FB_OK; i++) {
        uint32_t regions = 0;
        mask = mask_of(grid, UINT8_MAX, values[i], false, cells);
        status = imgproc_label(&mask, input->connectivity, labels, grid->cols, &regions);
        imgproc_for_rows(grid->rows, merge_row, &(merge_job){labels, answer, grid->cols});
        answer->regions += regions;
    }
    return status;
}

fb_status peer_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    uint8_t values[VALUES];
    if (is_two_valued(grid, values)) {
        return imgproc_label(grid, input->connectivity, answer->labels, answer->stride,
                             &answer->regions);
    }
    size_t count = find_values(grid, values);
    /* Diagonal links can cross, so doubling is for 4-connectivity only. */
    if (count > MOST_SEPARATE_PASSES && input->connectivity == 4 && can_double(grid)) {
        return label_doubled(grid, false, answer->labels, answer->stride, &answer->regions,
                             context);
    }
    return label_each_value(input, values, count, answer, context);
}
