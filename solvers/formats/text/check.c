/* fb_check: the judge's format, byte for byte. It reports the first byte that departs from it. */
#include "formats/text/census.h"
#include "formats/text/rows.h"
#include "formats/text/text.h"

static fb_status reject_next(const fb_text *text, const char *expected, fb_error *error) {
    return FB_REJECT(text, text->next, error, "found %s, expected %s",
                     text->next < text->end ? fb_name_character(text->next, text->end).text
                                            : "the end of the file",
                     expected);
}

fb_status fb_expect_byte(fb_text *text, uint8_t byte, const char *expected, fb_error *error) {
    if (text->next == text->end || *text->next != byte) {
        return reject_next(text, expected, error);
    }
    text->next++;
    return FB_OK;
}

fb_status fb_expect_number(fb_text *text, const char *what, uint32_t most, uint8_t closer,
                           uint32_t *value, fb_error *error) {
    fb_line rest = {text->next, text->end};
    fb_number number;
    if (!fb_take_number(&rest, &number)) {
        return reject_next(text, what, error);
    }
    if (number.value < 1 || number.value > most || *number.start == '0') {
        bool in_range = number.value >= 1 && number.value <= most;
        return FB_REJECT(text, number.start, error,
                         "found %s, expected %s, from 1 to %" PRIu32 "%s",
                         fb_quote(number.start, number.end).text, what, most,
                         in_range ? " with no leading zero" : "");
    }
    *value = (uint32_t)number.value;
    text->next = rest.next;
    return fb_expect_byte(text, closer, closer == ' ' ? "one space" : "a line feed", error);
}

static fb_status expect_row(fb_text *text, const fb_text_form *form, const fb_grid *grid,
                            uint32_t row, fb_error *error) {
    char expected[128];
    const size_t count = fb_bytes_left(*text) < grid->cols ? fb_bytes_left(*text) : grid->cols;
    if (form->count(text->next, count).members == grid->cols) {
        text->next += count;
        snprintf(expected, sizeof expected, "a line feed after column %zu", count);
        return fb_expect_byte(text, '\n', expected, error);
    }
    size_t col = 0;
    for (; col < count && fb_is_in_alphabet(form, *text->next); col++) {
        text->next++;
    }
    snprintf(expected, sizeof expected,
             "%s for row %" PRIu32 ", column %zu of %" PRIu32 "x%" PRIu32, form->expected, row + 1,
             col + 1, grid->rows, grid->cols);
    return reject_next(text, expected, error);
}

static bool has_three_sides(fb_text text) {
    fb_line line;
    size_t spaces = 0;
    for (bool any = fb_take_whole_line(&text, &line); any && line.next + 1 < line.end;
         line.next++) {
        spaces += line.next[0] == ' ' && line.next[1] != ' ';
    }
    return spaces == 2;
}

fb_status fb_check(fb_problem problem, const void *bytes, size_t size, fb_error *error) {
    const fb_problem_descriptor *descriptor = fb_descriptor(problem);
    if (!descriptor || (!bytes && size > 0)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a problem and bytes are needed");
    }
    const fb_text_form *form = descriptor->text;
    const uint32_t side = descriptor->info->judge_side;
    fb_text text = fb_text_of(bytes ? bytes : "", size);
    fb_grid grid = {0};
    fb_status status = FB_OK;
    if (descriptor->has_volumes && has_three_sides(text)) {
        status = fb_expect_number(&text, "the number of layers", side, ' ', &grid.layers, error);
    }
    if (status == FB_OK) {
        status = fb_expect_number(&text, "the number of rows", side, ' ', &grid.rows, error);
    }
    grid.rows = (uint32_t)fb_shape_rows(fb_grid_shape(&grid));
    if (status == FB_OK) {
        status = fb_expect_number(&text, "the number of columns", side, '\n', &grid.cols, error);
    }
    fb_text rows = text;
    grid.cells = text.next;
    grid.stride = (size_t)grid.cols + 1;
    for (uint32_t row = 0; row < grid.rows && status == FB_OK; row++) {
        status = expect_row(&text, form, &grid, row, error);
    }
    rows.end = text.next;
    if (status == FB_OK) {
        status = fb_check_marks(form, &rows, &grid, error);
    }
    if (status == FB_OK && form->tail) {
        status = form->tail->check(&text, &grid, error);
    }
    if (status == FB_OK && text.next < text.end) {
        status = reject_next(&text, "the end of the file", error);
    }
    return status;
}
