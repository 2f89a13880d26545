/* Rows of characters with no size line. A grid of values may come so; any other problem is told
 * that the line is missing. */
#include "formats/text/fields.h"
#include "formats/text/rows.h"
#include "formats/text/text.h"

/* Up to one more than the limit. */
static size_t count_cells(fb_line line, unsigned gaps) {
    size_t left = FB_MAX_SIDE + 1;
    fb_skip_characters(&line, gaps, &left);
    return FB_MAX_SIDE + 1 - left;
}

static bool has_any(fb_line line, bool (*test)(uint32_t)) {
    while (line.next < line.end && !test(*line.next)) {
        line.next++;
    }
    return line.next < line.end;
}

static bool is_space(uint32_t character) {
    return character == ' ';
}

/* A comment of numbers, as in "# 9 12", or a line with a word. */
static bool may_be_title(fb_line line) {
    return fb_has_word(line) ||
           (fb_length_of(line) > 2 && memcmp(line.next, "# ", 2) == 0 && fb_is_digit(line.next[2]));
}

/* Titles stand above at least as many rows, which have no letter. A single word may be a row
 * itself, so it is a title only above digits, and ambiguous if it is as long as they are. */
static fb_status skip_titles(fb_text *text, const fb_reading *reading) {
    fb_text rest = *text, body = *text;
    fb_line title = {0}, line = {0};
    size_t titles = 0, rows = 0;
    for (; fb_take_line(&rest, &line) && fb_is_near_top(&rest) && may_be_title(line); titles++) {
        title = line;
        body = rest;
    }
    const size_t cols = count_cells(line, text->gaps);
    bool digits = true;
    for (rest = body; titles > 0 && fb_is_near_top(&rest) && fb_take_line(&rest, &line); rows++) {
        if (has_any(line, fb_is_letter)) {
            return FB_OK;
        }
        digits &= fb_consists_of(line, "0123456789 \t,;");
    }
    const uint32_t flags = reading->options.flags;
    const bool word = !(text->gaps & FB_GAP_SPACE) || !has_any(title, is_space);
    const bool fits = word && count_cells(title, text->gaps) == cols;
    if (rows > 0 &&
        ((flags & FB_READ_HEADER) || (titles <= rows && (!word || (digits && !fits))))) {
        *text = body;
    } else if (titles > 0 && titles <= rows && fits && digits && !(flags & FB_READ_NO_HEADER) &&
               !has_any(title, fb_is_digit)) {
        return FB_REJECT(text, title.next, reading->error,
                         "found %s above rows of as many digits, expected --header if it is a "
                         "title, or --no-header if it is cells",
                         fb_quote(title.next, title.end).text);
    }
    return FB_OK;
}

fb_status fb_read_bare_rows(fb_text text, fb_reading *reading) {
    fb_text rest = text, rows = text;
    fb_line line;
    if (fb_find_size_line(&rest, &line)) {
        return FB_ERROR_UNSUPPORTED;
    }
    rows.gaps = fb_gaps_not_named(rows.gaps, &reading->options);
    fb_status status = skip_titles(&rows, reading);
    rest = rows;
    if (status != FB_OK || !fb_take_line(&rest, &line)) {
        return status != FB_OK ? status : FB_ERROR_UNSUPPORTED;
    }
    if (*line.next == '"') {
        return FB_REJECT(&text, line.next, reading->error,
                         "found a quotation mark, expected it only around a number");
    }
    rows.next = line.next;
    const size_t cols = count_cells(line, rows.gaps);
    const fb_row_style style = {.least_cols = cols, .delimiter = fb_choose_delimiter(line)};
    size_t count = 0;
    status = fb_count_rows(rows, style, &count, reading->error);
    if (status != FB_OK) {
        return status;
    }
    const uint8_t *const body = rows.next;
    reading->result->input.grid = (fb_grid){.rows = (uint32_t)count, .cols = (uint32_t)cols};
    fb_alphabet alphabet;
    fb_alphabet_of_values(&alphabet, &reading->options, rows.gaps);
    status = fb_read_rows(&rows, false, &alphabet, reading);
    if (status == FB_OK) {
        fb_accept_characters(reading, text, body);
    }
    if (status == FB_ERROR_INPUT) {
        fb_add_to_error(reading->error, " (the text has no size line, so it was taken for rows)");
    }
    return status;
}

/* The number of cells if the line is a row of the problem, or else 0. */
static size_t row_length(fb_alphabet cases[2], fb_line line) {
    fb_alphabet *alphabet = &cases[*line.next >= 'A' && *line.next <= 'Z'];
    size_t count = 0;
    for (; line.next < line.end && count <= FB_MAX_SIDE; count++, fb_skip_gaps(&line, FB_GAP_ALL)) {
        if (fb_cell_of(alphabet, fb_take_character(&line.next, line.end)) >= FB_NOT_A_CELL) {
            return 0;
        }
    }
    return count;
}

/* The rows must run up to the end of the text, or to a tail that opens with a cell of theirs. */
static bool lacks_size_line(const fb_text_form *form, fb_alphabet cases[2], fb_text text,
                            fb_line first) {
    const size_t cols = row_length(cases, first);
    fb_number pair[2];
    fb_line line;
    size_t rows = 1;
    for (; fb_is_near_top(&text) && fb_take_line(&text, &line); rows++) {
        if (form->tail && fb_is_pair(line, pair)) {
            return pair[0].value <= (int64_t)rows && pair[1].value <= (int64_t)cols &&
                   !fb_find_size_line(&text, &line);
        }
        if (row_length(cases, line) != cols) {
            return false;
        }
    }
    return rows > 1 || !fb_is_pair(first, pair);
}

void fb_explain_missing_size(fb_text text, fb_reading *reading) {
    const fb_text_form *form = reading->problem->text;
    fb_alphabet cases[2]; /* lower and upper */
    fb_alphabet_of_form(&cases[0], form, 'a');
    fb_alphabet_of_form(&cases[1], form, 'A');
    fb_line line;
    while (fb_is_near_top(&text) && fb_take_line(&text, &line)) {
        if (row_length(cases, line) > 0) {
            if (lacks_size_line(form, cases, text, line)) {
                (void)FB_REJECT(&text, line.next, reading->error,
                                "found the grid's first row, expected the size line, which is "
                                "missing: two whole numbers, rows then columns");
            }
            return;
        }
        if (fb_is_digit(*line.next) || *line.next == '-') {
            return; /* a size line, sound or not */
        }
    }
}
