/* In a clean file the rows are a grid as they lie, with stride cols + 1. It is valid if a line feed
 * ends each row and the alphabet's bytes number rows * cols, so one flat count validates it. */
#include "core/error.h"
#include "io/case.h"
#include "io/census.h"
#include "io/readers.h"
#include "io/trip.h"

#include <stdlib.h>
#include <string.h>

/* A number from 1 to FB_MAX_SIDE, then `closer` or the end of the file. */
static bool take_number(fb_line *text, uint8_t closer, uint32_t *value) {
    fb_number number = {0};
    fb_take_number(text, &number);
    *value = (uint32_t)number.value;
    return number.value >= 1 && number.value <= FB_MAX_SIDE &&
           (text->next == text->end || *text->next++ == closer);
}

static bool take_pair(fb_line *text, uint32_t *first, uint32_t *second) {
    return take_number(text, ' ', first) && take_number(text, '\n', second);
}

static bool take_grid(fb_line *text, fb_problem problem, fb_grid *grid) {
    if (!take_pair(text, &grid->rows, &grid->cols) ||
        fb_check_size(grid->rows, grid->cols, NULL) != FB_OK) {
        return false;
    }
    grid->cells = text->next;
    grid->stride = (size_t)grid->cols + 1;
    size_t span = grid->rows * grid->stride - 1; /* without the last line feed */
    if ((size_t)(text->end - text->next) < span ||
        (grid->rows > 1 && grid->cells[grid->cols] != '\n')) {
        return false;
    }
    fb_census census = fb_count_cells(problem, grid->cells, span);
    if (census.members != (size_t)grid->rows * grid->cols ||
        (problem == FB_SWANS && census.marks != 2)) {
        return false;
    }
    for (size_t offset = grid->cols; offset < span; offset += grid->stride) {
        if (grid->cells[offset] != '\n') {
            return false;
        }
    }
    text->next += span;
    return text->next == text->end || *text->next++ == '\n';
}

static void copy_without_zeros(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i] == '0' ? 0 : from[i];
    }
}

static fb_status copy_cells(fb_case *result, const char *background) {
    const fb_grid from = result->input.grid;
    uint8_t *cells = malloc((size_t)from.rows * from.cols);
    if (!cells) {
        return FB_ERROR_MEMORY;
    }
    uint8_t kept[256];
    memset(kept, 0xFF, sizeof kept);
    for (const char *character = background; character && *character; character++) {
        kept[(uint8_t)*character] = 0;
    }
    for (size_t row = 0; row < from.rows; row++) {
        const uint8_t *source = from.cells + row * from.stride;
        uint8_t *target = cells + row * from.cols;
        if (result->input.problem != FB_LABEL) {
            memcpy(target, source, from.cols);
        } else if (!background) {
            copy_without_zeros(target, source, from.cols);
        } else {
            for (size_t col = 0; col < from.cols; col++) {
                target[col] = source[col] & kept[source[col]];
            }
        }
    }
    fb_case_adopt_cells(result, cells, from.rows, from.cols);
    return FB_OK;
}

static fb_status take_trip(fb_line *text, uint32_t flags, fb_case *result) {
    uint32_t row = 0, col = 0;
    if (!take_pair(text, &row, &col)) {
        return FB_ERROR_INPUT;
    }
    fb_status status = fb_take_trip(result, (fb_cell){row - 1, col - 1}, (const char *)text->next,
                                    (size_t)(text->end - text->next), flags, NULL, NULL);
    return status == FB_ERROR_LIMIT ? FB_ERROR_INPUT : status;
}

fb_status fb_read_clean_text(const uint8_t *bytes, size_t size, const fb_read_options *options,
                             fb_case *result) {
    const fb_problem problem = result->input.problem;
    fb_line text = {bytes, bytes + size};
    while (text.end > bytes && text.end[-1] == '\n') {
        text.end--;
    }
    if (!take_grid(&text, problem, &result->input.grid)) {
        return FB_ERROR_INPUT;
    }
    fb_status status = text.next == text.end ? FB_OK : FB_ERROR_INPUT;
    if (problem == FB_WARD) {
        status = take_trip(&text, options->flags, result);
    }
    if (status == FB_OK && (problem == FB_LABEL || !(options->flags & FB_READ_BORROW))) {
        status = copy_cells(result, options->background);
    }
    if (status == FB_OK) {
        fb_warn_of_image_options(options);
    }
    return status;
}
