/* fb_check: the judge's format, byte for byte. It reports the first byte that departs from it. */
#include "io/census.h"
#include "io/rows.h"
#include "io/trip.h"

#include <string.h>

typedef struct checker {
    fb_text text;
    const fb_problem_info *problem;
    fb_error *error;
} checker;

static fb_status reject_next(const checker *file, const char *expected) {
    const fb_text *text = &file->text;
    return FB_REJECT(text, text->next, file->error, "found %s, expected %s",
                     text->next < text->end ? fb_name_character(text->next, text->end).text
                                            : "the end of the file",
                     expected);
}

static bool next_is(const checker *file, uint8_t byte) {
    return file->text.next < file->text.end && *file->text.next == byte;
}

static fb_status take_byte(checker *file, uint8_t byte, const char *expected) {
    if (!next_is(file, byte)) {
        return reject_next(file, expected);
    }
    file->text.next++;
    return FB_OK;
}

/* A number from 1 to `most` with no leading zero, then `closer`. */
static fb_status take_number(checker *file, const char *what, uint32_t most, uint8_t closer,
                             uint32_t *value) {
    fb_line rest = {file->text.next, file->text.end};
    fb_number number;
    if (!fb_take_number(&rest, &number)) {
        return reject_next(file, what);
    }
    if (number.value < 1 || number.value > most || *number.start == '0') {
        bool in_range = number.value >= 1 && number.value <= most;
        return FB_REJECT(&file->text, number.start, file->error,
                         "found %s, expected %s, from 1 to %" PRIu32 "%s",
                         fb_quote(number.start, number.end).text, what, most,
                         in_range ? " with no leading zero" : "");
    }
    *value = (uint32_t)number.value;
    file->text.next = rest.next;
    return take_byte(file, closer, closer == ' ' ? "one space" : "a line feed");
}

static fb_status take_row(checker *file, const fb_grid *grid, uint32_t row) {
    fb_text *text = &file->text;
    const fb_problem problem = file->problem->problem;
    char expected[128];
    size_t count = (size_t)(text->end - text->next);
    count = count < grid->cols ? count : grid->cols;
    if (fb_count_cells(problem, text->next, count).members == grid->cols) {
        text->next += count;
        snprintf(expected, sizeof expected, "a line feed after column %zu", count);
        return take_byte(file, '\n', expected);
    }
    size_t col = 0;
    for (; col < count && fb_count_cells(problem, text->next, 1).members == 1; col++) {
        text->next++;
    }
    snprintf(
        expected, sizeof expected, "%s for row %" PRIu32 ", column %zu of %" PRIu32 "x%" PRIu32,
        problem == FB_LABEL ? "printable ASCII that is no separator" : fb_expected_cell(problem),
        row + 1, col + 1, grid->rows, grid->cols);
    return reject_next(file, expected);
}

static fb_status take_steps(checker *file, const fb_grid *grid, fb_cell start) {
    fb_text *text = &file->text;
    const uint8_t *steps = text->next;
    while (text->next < text->end && *text->next && strchr("UDLRW", *text->next)) {
        if (text->next++ - steps == file->problem->judge_trip) {
            return FB_REJECT(text, text->next - 1, file->error,
                             "found a longer trip, expected at most %" PRIu32 " steps",
                             file->problem->judge_trip);
        }
    }
    fb_case walked = {.input = {.problem = FB_WARD, .grid = *grid}};
    size_t bad_step = 0;
    fb_status status =
        fb_take_trip(&walked, start, (const char *)steps, (size_t)(text->next - steps),
                     FB_READ_BORROW, &bad_step, file->error);
    fb_case_free(&walked);
    if (status == FB_ERROR_INPUT) {
        fb_place_error(text, steps + bad_step, file->error);
    }
    return status == FB_OK ? take_byte(file, '\n', "U, D, L, R, W or a line feed") : status;
}

static fb_status take_trip(checker *file, const fb_grid *grid) {
    uint32_t row = 0, col = 0;
    fb_status status = take_number(file, "the start row", grid->rows, ' ', &row);
    if (status == FB_OK) {
        status = take_number(file, "the start column", grid->cols, '\n', &col);
    }
    if (status == FB_OK && file->text.next < file->text.end) {
        status = take_steps(file, grid, (fb_cell){row - 1, col - 1});
    }
    return status;
}

fb_status fb_check(fb_problem problem, const void *bytes, size_t size, fb_error *error) {
    checker file = {fb_text_of(bytes ? bytes : "", bytes ? size : 0), fb_problem_describe(problem),
                    error};
    if (!file.problem || (!bytes && size > 0)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a problem and bytes are needed");
    }
    const uint32_t side = file.problem->judge_side;
    fb_grid grid = {0};
    fb_status status = take_number(&file, "the number of rows", side, ' ', &grid.rows);
    if (status == FB_OK) {
        status = take_number(&file, "the number of columns", side, '\n', &grid.cols);
    }
    grid.cells = file.text.next;
    grid.stride = (size_t)grid.cols + 1;
    for (uint32_t row = 0; row < grid.rows && status == FB_OK; row++) {
        status = take_row(&file, &grid, row);
    }
    if (status == FB_OK && problem == FB_SWANS) {
        fb_text rows = fb_text_of(file.text.start, (size_t)(file.text.next - file.text.start));
        rows.next = grid.cells;
        status = fb_check_swans(rows, &grid, error);
    }
    if (status == FB_OK && problem == FB_WARD) {
        status = take_trip(&file, &grid);
    }
    if (status == FB_OK && file.text.next < file.text.end) {
        status = reject_next(&file, "the end of the file");
    }
    return status;
}
