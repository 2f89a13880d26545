/* Checking what a kernel's last call gave, and how a plug-in behaves over many. */
#include "bench/measure/worker/worker.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The table that goes with the labels, by the definition: the library's routines are under test. */
static fb_region_table measure_plainly(const fb_input *input, const fb_answer *answer) {
    fb_region_stats *regions = allocate_zeroed(answer->regions, sizeof *regions);
    const fb_shape shape = fb_grid_shape(&input->grid);
    for (size_t line = 0; line < fb_shape_rows(shape); line++) {
        const uint32_t layer = (uint32_t)(line / shape.rows), row = (uint32_t)(line % shape.rows);
        for (uint32_t col = 0; col < shape.cols; col++) {
            uint32_t label = answer->labels[line * answer->stride + col];
            if (label == 0 || label > answer->regions) {
                continue;
            }
            fb_region_stats *region = &regions[label - 1];
            if (region->area++ == 0) {
                region->value = fb_grid_value(&input->grid, line, col);
                region->front = layer;
                region->top = row;
                region->left = col;
            }
            region->back = layer;
            region->top = row < region->top ? row : region->top;
            region->bottom = row > region->bottom ? row : region->bottom;
            region->left = col < region->left ? col : region->left;
            region->right = col > region->right ? col : region->right;
            region->layer_sum += layer;
            region->row_sum += row;
            region->col_sum += col;
        }
    }
    return (fb_region_table){regions, answer->regions, answer->regions};
}

/* After renumbering, labels with a gap would look like a fault in one far-off region. */
static void blame_stray_label(const fb_grid *grid, const fb_answer *got,
                              fb_difference *difference) {
    for (size_t cell = 0; cell < fb_shape_cells(fb_grid_shape(grid)); cell++) {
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

/* ---- Guards ---- */

/* A fault on one call in twenty slips through 200 calls once in 28,000 times. */
enum { SPOT_CALLS = 200, SPOT_CLOCKS = CLOCKS_PER_SEC / 2, SETTLING_MICROSECONDS = 150000 };

static uint32_t count_threads(kernel *tested, const case_image *right) {
    kernel_place(tested, right, 0xFF);
    set_alarm(2 * tested->limit_seconds + 1);
    uint32_t used = count_working_threads(kernel_call, tested);
    set_alarm(0);
    kernel_require_right(tested, right, ", when the case was solved again");
    return used;
}

uint32_t require_granted_threads(kernel *tested, const case_image *right) {
    uint32_t granted = tested->options.threads;
    uint32_t used = count_threads(tested, right);
    if (used <= granted) {
        return used;
    }
    /* Some libraries start a pool as they load, which spins for a while and then sleeps for good.
     */
    usleep(SETTLING_MICROSECONDS);
    used = count_threads(tested, right);
    if (used > granted) {
        reply_failure(RESULT_OVER_THREADS,
                      format_text("used %u threads, but was granted %u%s", used, granted,
                                  tested->options.variant->traits & FB_USES_THREADS
                                      ? ""
                                      : ": it does not declare FB_USES_THREADS"));
    }
    return used;
}

void require_steady_answers(kernel *tested, const image_list *spot_checks) {
    static const uint8_t junk[] = {0xFF, 0x00, 0x01, 0xA5};
    clock_t start = clock();
    for (size_t call = 0; call < SPOT_CALLS && clock() - start < SPOT_CLOCKS; call++) {
        const case_image *small = &spot_checks->images[call % spot_checks->count];
        kernel_place(tested, small, junk[call % sizeof junk]);
        set_alarm(tested->limit_seconds + 1);
        kernel_call(tested);
        set_alarm(0);
        if (tested->error.status != FB_ERROR_UNSUPPORTED) {
            char circumstance[128];
            snprintf(circumstance, sizeof circumstance, ", in spot check %zu, on %s of noise",
                     call + 1, fb_size_text(fb_input_shape(&small->input)).text);
            kernel_require_right(tested, small, circumstance);
        }
    }
}
