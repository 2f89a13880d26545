/* Making and releasing cases. */
#include "formats/case.h"

#include <floodbench/error.h>
#include <floodbench/formats.h>
#include <floodbench/problem.h>

#include <stdlib.h>

void fb_case_adopt_shaped(fb_case *instance, uint8_t *cells, fb_shape shape) {
    instance->storage[FB_STORED_CELLS] = cells;
    instance->cells = cells;
    fb_set_grid(&instance->input, fb_grid_over(cells, shape));
}

void fb_case_adopt_cells(fb_case *instance, uint8_t *cells, uint32_t rows, uint32_t cols) {
    fb_case_adopt_shaped(instance, cells, fb_flat_shape(rows, cols));
}

fb_status fb_case_create_shaped(fb_problem problem, fb_shape shape, fb_case *result,
                                fb_error *error) {
    if (!result) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the case to fill in is null");
    }
    *result = (fb_case){0};
    if (!fb_descriptor(problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no problem number %d", (int)problem);
    }
    fb_input input = {.problem = problem};
    fb_set_grid(&input, fb_grid_over(NULL, shape));
    const fb_status status = fb_check_input_shape(&input, error);
    if (status != FB_OK) {
        return status;
    }
    uint8_t *cells = malloc(fb_shape_bytes(shape));
    if (!cells) {
        return FB_FAIL_MEMORY(error);
    }
    *result = (fb_case){.input = input, .trip = ""};
    fb_case_adopt_shaped(result, cells, shape);
    return FB_OK;
}

fb_status fb_case_create(fb_problem problem, uint32_t rows, uint32_t cols, fb_case *result,
                         fb_error *error) {
    const fb_input input = {.problem = problem, .grid = {.rows = rows, .cols = cols}};
    return fb_case_create_shaped(problem, fb_input_shape(&input), result, error);
}

fb_status fb_case_explain_cells(fb_case *instance, const fb_cell_meaning *meaning,
                                fb_error *error) {
    fb_cell_meaning *copy = malloc(sizeof *copy);
    if (!copy) {
        return FB_FAIL_MEMORY(error);
    }
    *copy = *meaning;
    instance->storage[FB_STORED_MEANING] = copy;
    return FB_OK;
}

bool fb_case_holds_numbers(const fb_case *instance) {
    const fb_cell_meaning *meaning = instance->storage[FB_STORED_MEANING];
    return meaning && meaning->numbers;
}

bool fb_case_has_signs(const fb_case *instance) {
    const fb_cell_meaning *meaning = instance->storage[FB_STORED_MEANING];
    return meaning && meaning->negative;
}

int64_t fb_case_value(const fb_case *instance, uint64_t cell) {
    if (!instance || !fb_descriptor(instance->input.problem)) {
        return (int64_t)cell;
    }
    const fb_cell_meaning *meaning = instance->storage[FB_STORED_MEANING];
    const size_t cell_bytes = fb_input_shape(&instance->input).cell_bytes;
    if (fb_case_holds_numbers(instance)) {
        const uint64_t number = meaning->negative ? fb_extend_sign(cell, cell_bytes) : cell;
        return number == meaning->zero_as ? 0 : (int64_t)number;
    }
    if (cell_bytes > 1 || cell > UINT8_MAX) {
        return (int64_t)cell;
    }
    if (meaning && meaning->characters[cell]) {
        return meaning->characters[cell];
    }
    return (int64_t)(cell >= '0' && cell <= '9' ? cell - '0' : cell);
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
