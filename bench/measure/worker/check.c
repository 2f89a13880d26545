/* Checking what a kernel's last call gave. */
#include "bench/measure/worker/kernel.h"

#include "bench/base/memory.h"
#include "bench/measure/worker/reply.h"

#include <floodbench/problem.h>

#include <stdlib.h>

/* The table that goes with the labels, by the definition: the library's routines are under test. */
static fb_region_table measure_plainly(const fb_input *input, const fb_answer *answer) {
    size_t cell_bytes = fb_descriptor(input->problem)->cell_bytes;
    fb_region_stats *regions = allocate_zeroed(answer->regions, sizeof *regions);
    for (uint32_t row = 0; row < input->grid.rows; row++) {
        for (uint32_t col = 0; col < input->grid.cols; col++) {
            uint32_t label = answer->labels[row * answer->stride + col];
            if (label == 0 || label > answer->regions) {
                continue;
            }
            fb_region_stats *region = &regions[label - 1];
            if (region->area++ == 0) {
                region->value = fb_cell_value(&input->grid, cell_bytes, row, col);
                region->top = row;
                region->left = col;
            }
            region->bottom = row;
            region->left = col < region->left ? col : region->left;
            region->right = col > region->right ? col : region->right;
            region->row_sum += row;
            region->col_sum += col;
        }
    }
    return (fb_region_table){regions, answer->regions, answer->regions};
}

/* After renumbering, labels with a gap would look like a fault in one far-off region. */
static void blame_stray_label(const fb_grid *grid, const fb_answer *got,
                              fb_difference *difference) {
    for (size_t cell = 0; cell < (size_t)grid->rows * grid->cols; cell++) {
        if (got->labels[cell] > got->regions) {
            snprintf(
                difference->text, sizeof difference->text,
                "row %zu, column %zu: got label %u, but labels must run from 1 to the %u regions",
                cell / grid->cols + 1, cell % grid->cols + 1, got->labels[cell], got->regions);
            return;
        }
    }
}

static bool find_difference(kernel *tested, const case_image *image, fb_difference *difference) {
    fb_answer *got = &tested->answer;
    if (got->labels && got->regions == image->answer.regions) {
        /* The table is in the order of the labels, so it is checked before they are renumbered. A
         * difference in the labels is the cause of any in the table, and replaces it. */
        bool table_differs = false;
        if (tested->statistics) {
            fb_region_table right = measure_plainly(&image->input, got);
            table_differs = fb_describe_table_difference(&right, &tested->table, difference);
            fb_region_table_free(&right);
        }
        if (tested->options.variant->traits & FB_ANY_LABEL_ORDER) {
            uint32_t *renamed = allocate_zeroed((size_t)got->regions + 1, sizeof *renamed);
            fb_order_labels(&image->input.grid, got, renamed);
            free(renamed);
        }
        return fb_describe_difference(&image->input, &image->answer, got, difference) ||
               table_differs;
    }
    return fb_describe_difference(&image->input, &image->answer, got, difference);
}

void kernel_require_right(kernel *tested, const case_image *image, const char *circumstance) {
    fb_status status = tested->error.status;
    fb_difference difference;
    if (status != FB_OK) {
        reply_failure(status == FB_ERROR_UNSUPPORTED ? RESULT_UNSUPPORTED
                      : status == FB_ERROR_MEMORY    ? RESULT_OUT_OF_MEMORY
                                                     : RESULT_CRASH,
                      format_text("%s%s", tested->error.message, circumstance));
    }
    if (image->solved && tested->options.variant != &copy_floor &&
        find_difference(tested, image, &difference)) {
        if (tested->answer.labels && tested->answer.regions == image->answer.regions &&
            (tested->options.variant->traits & FB_ANY_LABEL_ORDER)) {
            blame_stray_label(&image->input.grid, &tested->answer, &difference);
        }
        reply_failure(RESULT_WRONG, format_text("%s%s", difference.text, circumstance));
    }
}
