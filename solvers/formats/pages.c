/* Picking one page of a stack. The whole stack is read first, so that its content is judged as one
 * and the page gets the cells that it has in the volume. Where the pages make no volume, or the
 * content does not matter, the page is read alone. */
#include "formats/case.h"
#include "formats/format.h"

fb_status fb_check_stack(uint64_t layers, uint64_t rows, uint64_t cols, fb_error *error) {
    if (layers == 0) {
        return FB_FAIL(error, FB_ERROR_INPUT, "found no layers, expected at least one");
    }
    if (layers > 1 && (layers > FB_MAX_SIDE || rows > FB_MAX_SIDE || cols > FB_MAX_SIDE ||
                       layers * rows * cols > FB_MAX_CELLS)) {
        return FB_FAIL(error, FB_ERROR_LIMIT,
                       "found the size %" PRIu64 "x%" PRIu64 "x%" PRIu64
                       ", past the limit of 1,000,000 a side or of 2^30 (1,073,741,824) cells",
                       layers, rows, cols);
    }
    return fb_check_size(rows, cols, error);
}

fb_status fb_check_page(const fb_reading *reading, uint64_t pages) {
    return reading->options.page <= pages
               ? FB_OK
               : FB_FAIL(
                     reading->error, FB_ERROR_INPUT,
                     "found %" PRIu64 " page%s, expected at least %" PRIu32 " for --page %" PRIu32,
                     pages, pages == 1 ? "" : "s", reading->options.page, reading->options.page);
}

fb_status fb_keep_page(fb_reading *reading) {
    fb_case *result = reading->result;
    fb_shape shape = fb_input_shape(&result->input);
    const fb_status status = reading->page_alone ? FB_OK : fb_check_page(reading, shape.layers);
    if (status == FB_OK && shape.layers > 1) {
        shape.layers = 1;
        const size_t size = fb_shape_bytes(shape);
        memmove(result->cells, result->cells + (reading->options.page - 1) * size, size);
        fb_case_adopt_shaped(result, result->cells, shape);
    }
    fb_record(reading, "page %" PRIu32, reading->options.page);
    return status;
}
