/* A volume as text: a size line of layers, rows and columns, then the rows of one layer after
 * another. They are read as the rows of one tall grid, of characters or of numbers. */
#include "formats/case.h"
#include "formats/text/rows.h"
#include "formats/text/survey.h"
#include "formats/text/text.h"

enum { MOST_TITLES = 16 };

static void skip_punctuation(fb_line *line) {
    for (fb_skip_gaps(line, FB_GAP_ALL);
         line->next < line->end && (*line->next == '"' || *line->next == '|');) {
        line->next++;
        fb_skip_gaps(line, FB_GAP_ALL);
    }
}

/* A spreadsheet may have quoted the numbers, or added empty fields. */
static bool is_triple(const fb_row *row, fb_number sides[3]) {
    fb_line rest = row->line;
    if (!rest.next || row->margin > 0) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        skip_punctuation(&rest);
        if (!fb_take_number(&rest, &sides[i]) || sides[i].value < 1) {
            return false;
        }
    }
    skip_punctuation(&rest);
    return rest.next == rest.end;
}

static bool has_rows(fb_text text, size_t count) {
    size_t found = 0;
    while (found <= count && fb_take_table_row(&text, &(fb_line){0})) {
        found++;
    }
    return found == count;
}

/* Three numbers above rows of three may be a row themselves. A blank line settles that. */
static fb_status check_three_columns(const fb_table *table, fb_text below, fb_reading *reading) {
    if (reading->options.flags & (FB_READ_HEADER | FB_READ_NO_HEADER) || table->layers == 1 ||
        !has_rows(below, table->rows)) {
        return FB_ERROR_UNSUPPORTED;
    }
    const fb_line line = table->size_line.line;
    return reading->options.flags & FB_READ_VOLUME
               ? FB_OK
               : FB_REJECT(
                     &below, line.next, reading->error,
                     "found %s, which may be a volume's size or a table's first row, expected "
                     "an option: --volume or --no-header",
                     fb_quote(line.next, line.end).text);
}

static bool opens_with_blank_line(fb_text text) {
    fb_line line;
    return fb_take_whole_line(&text, &line) && fb_consists_of(line, " \t");
}

static fb_status read_characters(const fb_table *table, fb_text text, uint32_t cols,
                                 fb_reading *reading) {
    fb_case *result = reading->result;
    result->input.grid = (fb_grid){.rows = (uint32_t)table->rows, .cols = cols};
    text.gaps =
        fb_choose_gaps(&text, table->size_line.line, &result->input.grid, &reading->options);
    fb_alphabet alphabet;
    fb_alphabet_of_values(&alphabet, &reading->options, text.gaps);
    const fb_status status = fb_read_rows(&text, true, &alphabet, reading);
    if (status == FB_OK) {
        const uint32_t layers = (uint32_t)table->layers;
        fb_case_adopt_shaped(result, result->cells,
                             (fb_shape){layers, (uint32_t)table->rows / layers, cols, 1});
        fb_accept_characters(reading, table->titles, table->titles_end);
    }
    return status;
}

static bool options_need_numbers(const fb_read_options *options) {
    return options->background ? fb_is_list_of_numbers(options->background)
                               : options->flags & (FB_READ_THRESHOLD | FB_READ_INVERT);
}

static fb_status read_body(const fb_table *table, fb_text text, uint32_t cols,
                           fb_reading *reading) {
    const bool numbers = table->first.cells == cols && table->first.names == 0;
    if (!numbers || !options_need_numbers(&reading->options)) {
        const fb_status status = read_characters(table, text, cols, reading);
        if (!numbers || status != FB_ERROR_INPUT) {
            return status;
        }
        fb_restart(reading);
    }
    return fb_read_table(table, reading, &(bool){false});
}

fb_status fb_read_volume_text(fb_text file, fb_reading *reading) {
    fb_text text = file;
    fb_table table = {.titles = file, .size_line = fb_examine_row(&text, 0)};
    fb_number sides[3];
    for (size_t titles = 0; !is_triple(&table.size_line, sides); titles++) {
        if (titles == MOST_TITLES || !table.size_line.line.next ||
            !fb_has_word(table.size_line.line)) {
            return FB_ERROR_UNSUPPORTED;
        }
        table.size_line = fb_examine_row(&text, 0);
    }
    table.titles_end = table.size_line.line.next;
    fb_text rest = text;
    table.first = fb_examine_row(&rest, 0);
    const size_t width = fb_width_of(&table.first), cols = (size_t)sides[2].value;
    /* A bar is a cell like any other, unless the size line has bars too. */
    const bool separated = width > 1 && table.first.cells > 0 &&
                           (table.first.delimiter != '|' || table.size_line.delimiter == '|');
    if (!fb_take_line(&(fb_text){text.start, text.next, text.end, text.gaps, NULL},
                      &(fb_line){0}) ||
        (separated && width != cols)) {
        return FB_ERROR_UNSUPPORTED;
    }
    table.layers = (size_t)sides[0].value;
    table.rows = table.layers * (size_t)sides[1].value;
    /* A table may have a blank line after every row. */
    const bool set_apart =
        table.layers > 1 && opens_with_blank_line(text) && !opens_with_blank_line(rest);
    fb_status status =
        separated && width == 3 && !set_apart ? check_three_columns(&table, text, reading) : FB_OK;
    if (status == FB_OK) {
        status = fb_check_stack(table.layers, (uint64_t)sides[1].value, cols, reading->error);
    }
    return status == FB_OK ? read_body(&table, text, (uint32_t)cols, reading) : status;
}
