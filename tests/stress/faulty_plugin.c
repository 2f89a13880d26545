/* A plug-in for walls and label that is bfs but for the fault named by the variable FAULT. */
#include <floodbench/shape.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* True for every seventh call, which a file's length counts across processes. */
static bool is_unlucky(void) {
    FILE *calls = fopen("calls", "a");
    bool unlucky = calls && fputc('.', calls) != EOF && ftell(calls) % 7 == 0;
    return calls && fclose(calls) == 0 && unlucky;
}

static void misuse_memory(const fb_grid *grid, fb_answer *answer, fb_context *context) {
    static int calls;
    const uint8_t *scratch = context->scratch(context, 64);
    const volatile uint8_t *past_end = grid->cells + (grid->rows - 1) * grid->stride + grid->cols;
    if ((has_fault("scratch") && scratch && scratch[5]) || (has_fault("state") && calls++ > 0) ||
        (has_fault("read") && *past_end == 1) || (has_fault("threads") && context->threads == 7) ||
        (has_fault("isa") && context->isa == FB_ISA_PORTABLE) ||
        (has_fault("flaky") && grid->rows > 1 && is_unlucky()) ||
        (has_fault("wide") && grid->cols > 7 && grid->rows > 1)) {
        answer->cells[0] = '?';
    }
    if (has_fault("padding") && answer->stride > grid->cols && grid->rows > 1) {
        answer->cells[grid->cols] = '0';
    }
}

/* Rows in equal pairs, but not all equal, as no pattern has them until it is stretched. */
static bool has_bait(const fb_grid *grid) {
    bool varied = false;
    for (uint32_t row = 0; row + 1 < grid->rows; row++) {
        const uint8_t *cells = grid->cells + row * grid->stride;
        bool same = memcmp(cells, cells + grid->stride, grid->cols) == 0;
        if (row % 2 == 0 && !same) {
            return false;
        }
        varied |= !same;
    }
    return varied;
}

/* Labels 16-bit cells by their low bytes, on the grids that are small enough. */
static fb_status label_low_bytes(const fb_input *input, fb_answer *answer) {
    static uint8_t bytes[1 << 16];
    fb_input narrow = *input;
    narrow.problem = FB_LABEL;
    narrow.grid = fb_grid_over(bytes, fb_flat_shape(input->grid.rows, input->grid.cols));
    if (narrow.grid.rows * narrow.grid.cols > sizeof bytes) {
        return FB_ERROR_UNSUPPORTED;
    }
    for (uint32_t i = 0; i < narrow.grid.rows * narrow.grid.cols; i++) {
        const void *row = input->grid.cells + i / narrow.grid.cols * input->grid.stride;
        bytes[i] = (uint8_t)((const uint16_t *)row)[i % narrow.grid.cols];
    }
    return fb_solve(&narrow, answer, NULL, NULL, NULL);
}

static fb_status solve(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (has_fault("declines") || (has_fault("small") && input->grid.rows > 8)) {
        return FB_ERROR_UNSUPPORTED;
    }
    if (has_fault("starved")) {
        return FB_ERROR_MEMORY;
    }
    if (has_fault("narrow") && input->problem == FB_LABEL_16) {
        return label_low_bytes(input, answer);
    }
    if (has_fault("idle")) {
        return FB_OK;
    }
    fb_input task = *input;
    task.grid.stride = has_fault("stride") ? task.grid.cols : task.grid.stride;
    task.connectivity = has_fault("corners") ? 4 : task.connectivity;
    const fb_options options = {.variant = fb_variant_find("bfs")};
    fb_status status = fb_solve(&task, answer, &options, NULL, NULL);
    if (input->problem == FB_WALLS) {
        misuse_memory(&input->grid, answer, context);
    }
    if (has_fault("slow") && has_bait(&input->grid)) {
        usleep(10000);
    }
    return status;
}

const fb_variant fb_plugin = {.interface_version = FB_INTERFACE_VERSION,
                              .traits = FB_USES_THREADS | FB_USES_SIMD | FB_WIDE_VALUES,
                              .name = "faulty",
                              .walls = {solve, "bfs with a fault"},
                              .label = {solve, "bfs with a fault"}};
