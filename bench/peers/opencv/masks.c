/* Turning grids into the two-valued images that OpenCV labels. */
#include "peer.h"

typedef struct mask_job {
    const fb_grid *grid;
    uint8_t *cells;
    uint8_t bits, value, inverted;
} mask_job;

VECTORISED static void mask_row(const void *task, uint32_t row) {
    const mask_job job = *(const mask_job *)task;
    const size_t cols = job.grid->cols;
    const uint8_t *restrict source = fb_grid_row(job.grid, row);
    uint8_t *restrict mask = job.cells + row * cols;
    for (size_t col = 0; col < cols; col++) {
        mask[col] = (uint8_t)(((source[col] & job.bits) == job.value) ^ job.inverted);
    }
}

fb_grid mask_of(const fb_grid *grid, uint8_t bits, uint8_t value, bool inverted, uint8_t *cells) {
    imgproc_for_rows(grid->rows, mask_row, &(mask_job){grid, cells, bits, value, inverted});
    return fb_grid_over(cells, fb_grid_shape(grid));
}

/* The doubled grid has the cells at even positions, and between two of them a link if they are
 * equal. Links that are set only ever touch cells that are. */
typedef struct doubling_job {
    const fb_grid *grid;
    uint8_t *doubled;
    uint32_t *doubled_labels, *labels;
    size_t stride;
    uint8_t with_zeros;
} doubling_job;

VECTORISED static void double_row(const void *task, uint32_t row) {
    const doubling_job job = *(const doubling_job *)task;
    const size_t cols = job.grid->cols;
    const uint8_t *restrict here = fb_grid_row(job.grid, row);
    uint8_t *restrict cells = job.doubled + 4 * cols * row;
    for (size_t col = 0; col + 1 < cols; col++) {
        uint8_t present = (here[col] | job.with_zeros) != 0;
        cells[2 * col] = present;
        cells[2 * col + 1] = present & (here[col] == here[col + 1]);
    }
    cells[2 * cols - 2] = (here[cols - 1] | job.with_zeros) != 0;
    if (row + 1 < job.grid->rows) {
        const uint8_t *restrict below = fb_grid_row(job.grid, row + 1);
        uint8_t *restrict links = cells + 2 * cols;
        for (size_t col = 0; col < cols; col++) {
            links[2 * col] = ((here[col] | job.with_zeros) != 0) & (here[col] == below[col]);
            links[2 * col + 1] = 0;
        }
    }
}

VECTORISED static void halve_row(const void *task, uint32_t row) {
    const doubling_job *job = task;
    const size_t cols = job->grid->cols;
    const uint32_t *restrict doubled = job->doubled_labels + 4 * cols * row;
    uint32_t *restrict labels = job->labels + row * job->stride;
    for (size_t col = 0; col < cols; col++) {
        labels[col] = doubled[2 * col];
    }
}

fb_status label_doubled(const fb_grid *grid, bool with_zeros, uint32_t *labels, size_t stride,
                        uint32_t *regions, fb_context *context) {
    const size_t area = 4 * grid_area(grid);
    doubling_job job = {.grid = grid, .labels = labels, .stride = stride, .with_zeros = with_zeros};
    job.doubled = context->scratch(context, area);
    job.doubled_labels = context->scratch(context, area * sizeof *labels);
    if (!job.doubled || !job.doubled_labels) {
        return FB_ERROR_MEMORY;
    }
    imgproc_for_rows(grid->rows, double_row, &job);
    fb_grid doubled = {.cells = job.doubled,
                       .rows = 2 * grid->rows - 1,
                       .cols = 2 * grid->cols - 1,
                       .stride = 2 * (size_t)grid->cols};
    fb_status status = imgproc_label(&doubled, 4, job.doubled_labels, doubled.stride, regions);
    if (status == FB_OK) {
        imgproc_for_rows(grid->rows, halve_row, &job);
    }
    return status;
}
