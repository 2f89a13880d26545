/* Making and releasing cases. */
#include "io/case.h"

#include "core/error.h"
#include "io/trip.h"

#include <stdlib.h>

void fb_case_adopt_cells(fb_case *instance, uint8_t *cells, uint32_t rows, uint32_t cols) {
    instance->storage[FB_STORED_CELLS] = cells;
    instance->cells = cells;
    instance->input.grid = (fb_grid){cells, rows, cols, cols};
}

fb_status fb_case_create(fb_problem problem, uint32_t rows, uint32_t cols, fb_case *result,
                         fb_error *error) {
    if (!result) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the case to fill in is null");
    }
    *result = (fb_case){0};
    if (!fb_problem_describe(problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no problem number %d", (int)problem);
    }
    fb_status status = fb_check_size(rows, cols, error);
    if (status != FB_OK) {
        return status;
    }
    uint8_t *cells = malloc((size_t)rows * cols);
    if (!cells) {
        return FB_FAIL_MEMORY(error);
    }
    result->input.problem = problem;
    result->trip = "";
    fb_case_adopt_cells(result, cells, rows, cols);
    return FB_OK;
}

fb_status fb_case_set_trip(fb_case *instance, fb_cell start, const char *trip, size_t length,
                           fb_error *error) {
    if (!instance || (!trip && length > 0)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the case or its trip is null");
    }
    return fb_take_trip(instance, start, trip, length, 0, NULL, error);
}

void fb_case_free(fb_case *instance) {
    if (!instance) {
        return;
    }
    for (size_t i = 0; i < sizeof instance->storage / sizeof instance->storage[0]; i++) {
        free(instance->storage[i]);
    }
    *instance = (fb_case){0};
}
