/* From the top, a table may have comments, titles, and then a size line or a header. A title is a
 * line that holds no cell. Below a size line every number is a cell, unless an option differs. */
#include "formats/text/survey.h"

#include "formats/text/rows.h"
#include "formats/text/text.h"
#include "formats/text/watch.h"

/* How many lines from the top may show that the text is a table. */
enum { OPENING_LINES = 256 };

/* Above the table a comment needs no word, as in "# 9 12". A second '#' makes it a maze's row. */
static fb_text skip_opening_comments(fb_text text) {
    fb_text rest = text;
    for (fb_line line; fb_take_table_row(&rest, &line); text = rest) {
        fb_line after = {line.next + 1, line.end};
        if (*line.next != '#' || (after.next < after.end && *after.next != ' ') ||
            memchr(after.next, '#', fb_length_of(after))) {
            text.next = line.next;
            break;
        }
    }
    return text;
}

static bool is_all_cells(const fb_row *row) {
    return row->cells > 0 && row->names == 0;
}

/* ---- With a size line ---- */

static bool is_side(const fb_field *field) {
    return field->kind == FB_WHOLE_NUMBER && field->whole >= 1 && *field->text.next != '+';
}

/* Two numbers above rows of two could be a row themselves. They are a size if they fit. If they fit
 * only one side or follow a title, the file is more likely damaged, unless they are as small as a
 * label map's. */
static bool is_size_of_two_columns(const fb_row *pair, const fb_row *above, const fb_row *below,
                                   uint32_t flags) {
    const bool headed = above->end == pair->end && above->delimiter == pair->delimiter &&
                        (pair->delimiter != ' ' || above->names == 0);
    if (headed || (flags & (FB_READ_HEADER | FB_READ_NO_HEADER))) {
        return false;
    }
    const int64_t rows = pair->first.whole, cols = pair->last.whole;
    int64_t found = 0;
    for (fb_text rest = below->from;
         found <= FB_MAX_SIDE && fb_take_table_row(&rest, &(fb_line){0});) {
        found++;
    }
    const bool typed = fb_is_pair(pair->line, (fb_number[2]){{0}}) && (rows > 1 || cols > 2);
    return typed ? rows == found || cols == 2 || above->line.next : rows == found && cols == 2;
}

/* The size line can only be the first row of numbers. Leaves `text` below it. */
static bool find_size_line(fb_text *text, uint32_t flags, fb_row *pair) {
    fb_row above = {0};
    *pair = fb_examine_row(text, 0);
    for (size_t line = 0; !is_all_cells(pair) || pair->cells < 2; line++) {
        if (!pair->line.next || line == OPENING_LINES) {
            return false;
        }
        above = *pair;
        *pair = fb_examine_row(text, 0);
    }
    if (fb_width_of(pair) != 2 || !is_side(&pair->first) || !is_side(&pair->last)) {
        return false;
    }
    fb_text rest = *text;
    const fb_row below = fb_examine_row(&rest, 0);
    if (below.line.next && (pair->margin > below.margin || above.cells > 2)) {
        return pair->delimiter != below.delimiter; /* a header, or a short row */
    }
    return fb_width_of(&below) != 2 || below.delimiter != pair->delimiter ||
           is_size_of_two_columns(pair, &above, &below, flags);
}

static fb_status survey_sized(fb_text text, fb_reading *reading, fb_table *table) {
    const uint32_t flags = reading->options.flags;
    if (flags & FB_READ_HEADER) {
        table->header = fb_examine_row(&text, 0);
    }
    const fb_row *first = &table->first;
    table->first = fb_examine_row(&text, 0);
    table->index_cols = (flags & FB_READ_INDEX) != 0;
    table->titles_end = table->size_line.line.next;
    if (first->cells == 0 || first->names > table->index_cols + first->cells / 2 ||
        (int64_t)fb_table_cols(table) != table->size_line.last.whole) {
        return FB_ERROR_UNSUPPORTED;
    }
    table->rows = (size_t)table->size_line.first.whole;
    return FB_OK;
}

/* ---- Without one ---- */

/* The first line that is clearly a row. One with a few names needs another like it. */
static bool find_model_row(fb_text text, fb_row *model) {
    *model = fb_examine_row(&text, 0);
    for (size_t line = 0; model->line.next && line < OPENING_LINES; line++) {
        const fb_row next = fb_examine_row(&text, 0);
        const bool followed = !next.line.next || (next.delimiter == model->delimiter &&
                                                  next.end == model->end && next.cells > 0);
        const bool few_names = model->names < model->cells || model->names == model->leading_names;
        if (fb_width_of(model) >= 2 && model->cells > 0 && model->names <= model->cells &&
            (model->names == 0 || (few_names && followed))) {
            return true;
        }
        *model = next;
    }
    return false;
}

/* A lone column would be bare rows of digits, but for a first row of 0, 1, or more than digits. */
static bool find_column(fb_text text, fb_row *model) {
    size_t line = 0;
    do {
        *model = fb_examine_row(&text, 0);
    } while (model->names > 0 && fb_has_word(model->line) && ++line < OPENING_LINES);
    const fb_field *first = &model->first;
    if (!fb_is_number(first) || (first->real > 1 && fb_consists_of(first->text, "0123456789"))) {
        return false;
    }
    for (fb_row row = *model; row.line.next && line < OPENING_LINES; line++) {
        if (row.names > 0 || row.cells != 1 || row.first.kind == FB_LEADING_ZERO) {
            return false;
        }
        row = fb_examine_row(&text, model->delimiter);
    }
    return true;
}

/* A line as wide as the table is one of its rows, unless it is a header of words. Where blanks
 * separate the cells, a title such as "Plate 3" falls apart into fields too, so words must prevail.
 */
static bool is_title(const fb_row *row, const fb_row *model) {
    if (row->end == model->end && fb_width_of(row) > 1) {
        return fb_is_row_of_names(row) && (fb_has_word(row->line) || row->margin > model->margin);
    }
    return row->cells == 0 ||
           (row->delimiter == ' ' && row->leading_names > 0 && row->cells <= row->names);
}

static fb_status survey_unsized(fb_text text, fb_reading *reading, fb_table *table) {
    fb_row model, above = {0};
    if (!find_model_row(text, &model) && !find_column(text, &model)) {
        return FB_ERROR_UNSUPPORTED;
    }
    table->first = fb_examine_row(&text, model.delimiter);
    while (table->first.line.next < model.line.next && is_title(&table->first, &model)) {
        above = table->first;
        table->first = fb_examine_row(&text, model.delimiter);
    }
    fb_justify_cells(reading, (uint64_t)FB_OPENING_ROWS * model.end);
    fb_status status = fb_find_header(table, &above, reading);
    const fb_row *top = table->header.line.next ? &table->header : &table->first;
    table->titles_end = top->line.next;
    if (status == FB_OK) {
        const size_t width = fb_width_of(&table->first);
        const fb_row_style style = {.least_cols =
                                        width > FB_MOST_INDEX_COLS ? width - FB_MOST_INDEX_COLS : 1,
                                    .delimiter = model.delimiter,
                                    .numbers = true,
                                    .headed = top == &table->header};
        status = fb_count_rows(top->from, style, &table->rows, reading->error);
    }
    return status == FB_OK ? fb_find_index(table, &above, reading) : status;
}

fb_status fb_survey_table(fb_text text, fb_reading *reading, fb_table *table) {
    text = skip_opening_comments(text);
    *table = (fb_table){.titles = text};
    fb_text rest = text;
    if (find_size_line(&rest, reading->options.flags, &table->size_line)) {
        return survey_sized(rest, reading, table);
    }
    table->size_line = (fb_row){0};
    return survey_unsized(text, reading, table);
}

bool fb_prefers_numbers(fb_text text, const fb_read_options *options) {
    if (options->background) {
        return fb_is_list_of_numbers(options->background);
    }
    if (options->flags &
        (FB_READ_THRESHOLD | FB_READ_INVERT | FB_READ_HEADER | FB_READ_NO_HEADER | FB_READ_INDEX)) {
        return true;
    }
    /* A row of a table may pass for a size line, and those above it for titles. */
    text = skip_opening_comments(text);
    fb_text rest = text;
    fb_line pair;
    return fb_find_size_line(&rest, &pair) && !find_size_line(&text, 0, &(fb_row){0});
}
