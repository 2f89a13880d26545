/* In a clean file the rows are a grid as they lie, with stride cols + 1. It is valid if a line feed
 * ends each row and the alphabet's bytes number rows * cols, so one flat count validates it. */
#include "formats/case.h"
#include "formats/text/rows.h"
#include "formats/text/text.h"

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

bool fb_take_clean_pair(fb_line *text, uint32_t *first, uint32_t *second) {
    return take_number(text, ' ', first) && take_number(text, '\n', second);
}

static bool take_grid(fb_line *text, const fb_text_form *form, fb_grid *grid) {
    if (!fb_take_clean_pair(text, &grid->rows, &grid->cols) ||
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
    fb_census census = form->count(grid->cells, span);
    if (census.members != (size_t)grid->rows * grid->cols || census.marks != form->marks) {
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

static fb_status copy_cells(fb_reading *reading) {
    const fb_grid from = reading->result->input.grid;
    uint8_t *cells = malloc((size_t)from.rows * from.cols);
    if (!cells) {
        return FB_ERROR_MEMORY;
    }
    const fb_read_options *options = &reading->options;
    const bool translating = options->background || (options->flags & FB_READ_NONZERO);
    fb_alphabet alphabet;
    if (translating) {
        fb_alphabet_of_values(&alphabet, options, FB_GAP_ALL);
    }
    for (size_t row = 0; row < from.rows; row++) {
        const uint8_t *source = from.cells + row * from.stride;
        uint8_t *target = cells + row * from.cols;
        if (!reading->problem->has_values) {
            memcpy(target, source, from.cols);
        } else if (!translating) {
            copy_without_zeros(target, source, from.cols);
        } else {
            for (size_t col = 0; col < from.cols; col++) {
                target[col] = (uint8_t)alphabet.ascii[source[col]];
            }
        }
    }
    fb_case_adopt_cells(reading->result, cells, from.rows, from.cols);
    return FB_OK;
}

fb_status fb_read_clean_text(const uint8_t *bytes, size_t size, fb_reading *reading) {
    const fb_text_form *form = reading->problem->text;
    const uint32_t flags = reading->options.flags;
    fb_line text = {bytes, bytes + size};
    while (text.end > bytes && text.end[-1] == '\n') {
        text.end--;
    }
    if (reading->extent || !take_grid(&text, form, &reading->result->input.grid)) {
        return FB_ERROR_INPUT;
    }
    fb_status status = text.next == text.end ? FB_OK : FB_ERROR_INPUT;
    if (form->tail) {
        status = form->tail->read_clean(&text, flags, reading->result);
    }
    if (status == FB_OK && (reading->problem->has_values || !(flags & FB_READ_BORROW))) {
        status = copy_cells(reading);
    }
    if (status == FB_OK) {
        fb_accept_characters(reading, fb_text_of(bytes, 0), bytes);
    }
    if (status == FB_ERROR_MEMORY) {
        return FB_FAIL_MEMORY(reading->error);
    }
    return status;
}
