/* walls: labels the rooms, counts their cells, and sums the distinct rooms around each wall.
 * Labels and sizes lie in planes with a border of zeros, so that the sum is branch-free. */
#include "peer.h"

#include <string.h>

enum { BLOCK = 16, LANES = 4 };

typedef struct walls_job {
    const fb_answer *answer;
    size_t cols, width; /* width = cols + 1 */
    uint32_t *labels;   /* these two point at the first cell inside the border */
    uint8_t *sizes;     /* of each cell's room, modulo 10 */
    const uint8_t *by_label;
} walls_job;

static void clear_border(void *plane, size_t cell_size, const fb_grid *grid) {
    const size_t width = ((size_t)grid->cols + 1) * cell_size;
    char *row = plane;
    memset(row, 0, width);
    for (uint32_t i = 0; i < grid->rows; i++) {
        row += width;
        memset(row, 0, cell_size);
    }
    memset(row + width, 0, width + cell_size);
}

/* Each label has `lanes` counters, so that one large room is no single chain of increments. */
VECTORISED static void count_cells(const uint32_t *labels, size_t length, size_t lanes,
                                   uint32_t *restrict counts) {
    size_t at = 0;
    for (; at + BLOCK <= length; at += BLOCK) {
        const uint32_t *block = labels + at;
        uint32_t differences = 0;
#pragma GCC unroll 1 /* or gcc unrolls it before it can be vectorised */
        for (size_t i = 0; i < BLOCK; i++) {
            differences |= block[i] ^ block[0];
        }
        if (!differences) {
            counts[block[0] * lanes] += BLOCK;
            continue;
        }
        for (size_t i = 0; i < BLOCK; i++) {
            counts[block[i] * lanes + (i & (lanes - 1))]++;
        }
    }
    for (; at < length; at++) {
        counts[labels[at] * lanes]++;
    }
}

/* By label, modulo 10; NULL if memory runs out. */
static uint8_t *measure_rooms(const walls_job *job, uint32_t rows, size_t rooms,
                              fb_context *context) {
    const size_t length = rows * job->width, lanes = rooms * BLOCK < length ? LANES : 1;
    uint32_t *counts = context->scratch(context, (rooms + 1) * lanes * sizeof *counts);
    uint8_t *sizes = context->scratch(context, rooms + 1);
    if (!counts || !sizes) {
        return NULL;
    }
    memset(counts, 0, (rooms + 1) * lanes * sizeof *counts);
    count_cells(job->labels, length, lanes, counts);
    sizes[0] = 0;
    for (size_t room = 1; room <= rooms; room++) {
        uint32_t size = 0;
        for (size_t lane = 0; lane < lanes; lane++) {
            size += counts[room * lanes + lane];
        }
        sizes[room] = (uint8_t)(size % 10);
    }
    return sizes;
}

static void spread_sizes_row(const void *task, uint32_t row) {
    const walls_job job = *(const walls_job *)task;
    const uint32_t *restrict labels = job.labels + row * job.width;
    uint8_t *restrict sizes = job.sizes + row * job.width;
#pragma GCC unroll 8
    for (size_t col = 0; col < job.cols; col++) {
        sizes[col] = job.by_label[labels[col]];
    }
}

static uint8_t kept_if(bool condition, uint8_t value) {
    return (uint8_t)(-(uint8_t)condition & value);
}

VECTORISED static void sum_row(const void *task, uint32_t row) {
    const walls_job job = *(const walls_job *)task;
    const ptrdiff_t width = (ptrdiff_t)job.width;
    const uint32_t *restrict labels = job.labels + row * width;
    const uint8_t *restrict sizes = job.sizes + row * width;
    uint8_t *restrict digits = job.answer->cells + row * job.answer->stride;
    for (ptrdiff_t col = 0; col < width - 1; col++) {
        const uint32_t up = labels[col - width], left = labels[col - 1], right = labels[col + 1],
                       down = labels[col + width];
        uint8_t sum =
            (uint8_t)(1 + sizes[col - width] + kept_if(left != up, sizes[col - 1]) +
                      kept_if((right != up) & (right != left), sizes[col + 1]) +
                      kept_if((down != up) & (down != left) & (down != right), sizes[col + width]));
        sum = (uint8_t)(sum - kept_if(sum >= 20, 20));
        sum = (uint8_t)(sum - kept_if(sum >= 10, 10));
        digits[col] = (uint8_t)('0' + kept_if(labels[col] == 0, sum));
    }
}

fb_status peer_walls(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    const size_t width = (size_t)grid->cols + 1, padded = (grid->rows + 2) * width + 1;
    uint32_t *labels = context->scratch(context, padded * sizeof *labels), rooms = 0;
    uint8_t *bytes = context->scratch(context, padded); /* the mask, and later the sizes */
    if (!labels || !bytes) {
        return FB_ERROR_MEMORY;
    }
    walls_job job = {answer, grid->cols, width, labels + width + 1, bytes + width + 1, NULL};
    fb_grid mask = mask_of(grid, 1, 0, false, bytes);
    fb_status status = imgproc_label(&mask, 4, job.labels, width, &rooms);
    if (status != FB_OK) {
        return status;
    }
    clear_border(labels, sizeof *labels, grid);
    clear_border(bytes, 1, grid);
    job.by_label = measure_rooms(&job, grid->rows, rooms, context);
    if (!job.by_label) {
        return FB_ERROR_MEMORY;
    }
    imgproc_for_rows(grid->rows, spread_sizes_row, &job);
    imgproc_for_rows(grid->rows, sum_row, &job);
    return FB_OK;
}
