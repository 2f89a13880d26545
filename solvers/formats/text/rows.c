/* A row is either its cells run together or its cells all separated. A row that mixes the two, or
 * has an empty field, is refused: "10 1" may be two numbers, and "1,,0" may have lost a cell. */
#include "formats/text/rows.h"

#include "formats/case.h"
#include "formats/text/fields.h"
#include "formats/text/watch.h"

#include <stdlib.h>
#include <string.h>

static bool has_byte(fb_line line, int byte) {
    return memchr(line.next, byte, (size_t)(line.end - line.next)) != NULL;
}

static bool has_delimiter(fb_line line) {
    return has_byte(line, ',') || has_byte(line, ';');
}

/* Whether every row is the right length with its commas and semicolons as cells, and some row can't
 * be using them as separators, since it also has two other cells side by side. */
static bool delimiters_are_cells(fb_text text, const fb_grid *size) {
    text.gaps &= FB_GAP_SPACE;
    bool evident = false;
    fb_line line;
    size_t rows = 0;
    for (; fb_take_line(&text, &line); rows++) {
        bool delimited = has_delimiter(line), after_other = false;
        size_t count = 0;
        for (; line.next < line.end; count++, fb_skip_gaps(&line, text.gaps)) {
            uint32_t character = fb_take_character(&line.next, line.end);
            bool other = character != ',' && character != ';';
            evident |= delimited && other && after_other;
            after_other = other;
        }
        if (count != size->cols) {
            return false;
        }
    }
    return evident && rows == size->rows;
}

unsigned fb_gaps_not_named(unsigned gaps, const fb_read_options *options) {
    if (!options->background || fb_is_list_of_numbers(options->background)) {
        return gaps;
    }
    for (const char *named = options->background; *named; named++) {
        gaps &= *named == ' '   ? ~(unsigned)FB_GAP_SPACE
                : *named == ',' ? ~(unsigned)FB_GAP_COMMA
                : *named == ';' ? ~(unsigned)FB_GAP_SEMICOLON
                                : ~0U;
    }
    return gaps;
}

unsigned fb_choose_gaps(const fb_text *text, fb_line size_line, const fb_grid *size,
                        const fb_read_options *options) {
    fb_text rows = *text;
    rows.gaps = fb_gaps_not_named(rows.gaps, options);
    bool literal = !has_delimiter(size_line) && has_delimiter((fb_line){rows.next, rows.end}) &&
                   delimiters_are_cells(rows, size);
    return literal ? rows.gaps & FB_GAP_SPACE : rows.gaps;
}

/* Runs of rows, with blank lines or comments between them. */
typedef struct blocks {
    size_t count, height, current; /* the height is 0 once two have differed */
    const uint8_t *second;
} blocks;

static void end_block(blocks *seen, const uint8_t *next) {
    if (seen->current > 0) {
        seen->height = seen->count == 0 || seen->height == seen->current ? seen->current : 0;
        seen->second = seen->count++ == 0 ? next : seen->second;
        seen->current = 0;
    }
}

fb_status fb_count_rows(fb_text text, fb_row_style style, size_t *rows, fb_error *error) {
    const size_t most = fb_most_rows(style.least_cols);
    const uint8_t *empty = NULL;
    blocks seen = {0};
    *rows = 0;
    for (fb_line line; fb_take_whole_line(&text, &line);) {
        fb_line content = style.numbers ? fb_table_content(line) : line;
        fb_skip_gaps(&content, style.numbers ? 0 : text.gaps);
        if (content.next == content.end) {
            const fb_line blanks = {line.next, content.end};
            const bool fields = style.delimiter == ' '
                                    ? fb_length_of(blanks) == 2 && *line.next == '"'
                                    : has_byte(blanks, style.delimiter);
            empty = !empty && fields ? line.next : empty;
            end_block(&seen, line.next);
        } else if (empty) {
            return FB_REJECT(&text, empty, error,
                             "found an empty row inside the table, expected cells: fill it in or "
                             "delete it");
        } else if (style.headed) {
            style.headed = false;
        } else if (++*rows > most) {
            return fb_reject_many_rows(style.least_cols, error);
        } else {
            seen.current++;
        }
    }
    end_block(&seen, NULL);
    if (seen.count > 1 && seen.height > 1) {
        return FB_REJECT(
            &text, seen.second, error,
            "found a stack of %zu blocks of %zu rows, expected a single grid: save one "
            "of them alone, delete the lines between them, or put a volume's size line, LAYERS "
            "ROWS COLS, above them",
            seen.count, seen.height);
    }
    return FB_OK;
}

/* The usual row, as in a file whose only fault is CRLF. */
static bool read_plain_row(fb_line line, const fb_alphabet *alphabet, size_t cols, uint8_t *cells) {
    if ((size_t)(line.end - line.next) != cols) {
        return false;
    }
    unsigned seen = 0;
    for (size_t col = 0; col < cols; col++) {
        unsigned cell = alphabet->ascii[line.next[col]];
        cells[col] = (uint8_t)cell;
        seen |= cell;
    }
    return !(seen & FB_NOT_A_CELL);
}

static fb_status reject_cell(const fb_text *text, fb_line line, const fb_alphabet *alphabet,
                             unsigned cell, fb_error *error) {
    fb_phrase found = fb_name_character(line.next, line.end);
    if (cell == FB_TOO_MANY_VALUES) {
        return FB_FAIL_IN(text, line.next, error, FB_ERROR_LIMIT,
                          "found %s, expected no more different characters beyond ASCII: a cell "
                          "is limited to a byte",
                          found.text);
    }
    bool mixes = alphabet->one_case && alphabet->ascii[*line.next ^ FB_CASE_BIT] != FB_NOT_A_CELL;
    return FB_REJECT(text, line.next, error, "found %s, expected %s%s", found.text,
                     alphabet->expected, mixes ? ": the grid mixes cases" : "");
}

static fb_status read_row(const fb_text *text, fb_line line, fb_alphabet *alphabet, size_t cols,
                          uint8_t *cells, fb_error *error) {
    const uint8_t *surplus = NULL, *gap = NULL;
    bool separated = false;
    size_t count = 0;
    for (; line.next < line.end; count++) {
        fb_line here = line;
        unsigned cell = fb_cell_of(alphabet, fb_take_character(&line.next, line.end));
        if (cell >= FB_NOT_A_CELL) {
            return reject_cell(text, here, alphabet, cell, error);
        }
        separated = count == 1 ? gap != here.next : separated;
        if (count > 1 && separated != (gap != here.next)) {
            return FB_REJECT(
                text, gap, error, "found %s, expected %s: separate all cells of a row or none",
                fb_name_character(gap, line.end).text, separated ? "a separator" : "a cell");
        }
        if (count < cols) {
            cells[count] = (uint8_t)cell;
        } else if (!surplus) {
            surplus = here.next;
        }
        gap = line.next;
        if (fb_skip_gaps(&line, text->gaps) > 1 && line.next < line.end) {
            return FB_REJECT(text, gap + 1, error, "found an empty field, expected %s",
                             alphabet->expected);
        }
    }
    if (count != cols) {
        return FB_REJECT(text, surplus ? surplus : gap, error,
                         "found a %s row of %zu cell%s, expected %zu", surplus ? "long" : "short",
                         count, count == 1 ? "" : "s", cols);
    }
    return FB_OK;
}

fb_status fb_read_rows(fb_text *text, bool stated, fb_alphabet *alphabet, fb_reading *reading) {
    fb_case *result = reading->result;
    fb_error *error = reading->error;
    const size_t rows = result->input.grid.rows, cols = result->input.grid.cols;
    const fb_text_tail *tail = reading->problem->text->tail;
    /* Each cell takes a byte of text, so a size line that lies gets no more than the file has. */
    size_t left = (size_t)(text->end - text->next);
    uint8_t *cells = malloc(left < rows * cols ? left + 1 : rows * cols);
    if (!cells) {
        return FB_FAIL_MEMORY(error);
    }
    fb_case_adopt_cells(result, cells, (uint32_t)rows, (uint32_t)cols);
    fb_start_extent(reading, text, (fb_extent){.stated_rows = stated ? rows : 0, .cols = cols});
    fb_line line;
    fb_number pair[2];
    for (size_t row = 0; row < rows; cells += cols, fb_note_rows(reading, ++row, cols)) {
        bool ended = !fb_take_line(text, &line);
        if (ended || (tail && fb_is_pair(line, pair))) {
            return FB_REJECT(text, ended ? text->end : line.next, error,
                             "found the %s, expected row %zu of %zu: a row is missing",
                             ended ? "end of the file" : tail->first_line, row + 1, rows);
        }
        if (!read_plain_row(line, alphabet, cols, cells)) {
            fb_status status = read_row(text, line, alphabet, cols, cells, error);
            if (status != FB_OK) {
                return status;
            }
        }
    }
    if (!tail && fb_take_line(text, &line)) {
        return FB_REJECT(text, line.next, error,
                         "found the extra row %s, expected the end of the file after %zu row%s",
                         fb_quote(line.next, line.end).text, rows, rows == 1 ? "" : "s");
    }
    if (alphabet->holder[UINT8_MAX] == 0) {
        return FB_OK;
    }
    fb_cell_meaning meaning = {0};
    memcpy(meaning.characters, alphabet->holder, sizeof meaning.characters);
    return fb_case_explain_cells(result, &meaning, error);
}

fb_status fb_check_marks(const fb_text_form *form, const fb_text *rows, const fb_grid *grid,
                         fb_error *error) {
    if (!form->reject_marks) {
        return FB_OK;
    }
    size_t marks = form->count(grid->cells, (grid->rows - 1) * grid->stride + grid->cols).marks;
    return marks == form->marks ? FB_OK : form->reject_marks(rows, marks, error);
}
