/* A table of numbers, read as an array is: its cells go to a raster, which decides what they mean.
 */
#include "formats/raster/raster.h"
#include "formats/text/survey.h"
#include "formats/text/text.h"
#include "formats/text/watch.h"

enum { BATCH = 512 };

typedef struct table_reader {
    fb_table table;
    fb_raster raster;
    union {
        int64_t whole;
        double real;
    } batch[BATCH]; /* all of the kind in the raster's layout */
    size_t waiting;
    bool met_character;
} table_reader;

static fb_status flush(table_reader *reader) {
    const size_t count = reader->waiting;
    reader->waiting = 0;
    return count > 0 ? fb_raster_add(&reader->raster, reader->batch, count) : FB_OK;
}

/* A whole number that a double holds exactly joins a batch of either kind. */
static fb_status add_cell(table_reader *reader, const fb_field *field) {
    fb_sample_kind *const kind = &reader->raster.layout.kind;
    const bool exact = field->real > -0x1p53 && field->real < 0x1p53;
    const fb_sample_kind needed = field->kind == FB_REAL_NUMBER ? FB_FLOAT
                                  : exact                       ? *kind
                                                                : FB_SIGNED;
    const fb_status status = needed != *kind || reader->waiting == BATCH ? flush(reader) : FB_OK;
    *kind = needed;
    if (needed == FB_FLOAT) {
        reader->batch[reader->waiting++].real = field->real;
    } else {
        reader->batch[reader->waiting++].whole = field->whole;
    }
    return status;
}

static const char *advice_on(const fb_table *table, const fb_field *field, size_t col) {
    if (field->kind == FB_EMPTY_FIELD || field->kind == FB_ERROR_VALUE) {
        return ": write 0 or nan for background";
    }
    if (field->text.next < table->first.line.end && !table->header.line.next) {
        return col == 0 ? ", or --header or --index if it is a name"
                        : ", or --header if it is a name";
    }
    return col == 0 && table->index_cols == 0 ? ", or --index if it is a name" : "";
}

static fb_status reject_field(table_reader *reader, const fb_field *field, size_t col) {
    const fb_line text = field->text;
    fb_line rest = text;
    if (field->kind == FB_NAME) {
        fb_take_character(&rest.next, rest.end);
        reader->met_character = rest.next == rest.end;
    }
    const fb_phrase found = text.next == text.end ? (fb_phrase){"an empty field"}
                            : *text.next >= 0x80  ? fb_name_character(text.next, text.end)
                                                  : fb_quote(text.next, text.end);
    return FB_REJECT(&reader->table.first.from, text.next, reader->raster.reading->error,
                     "found %s, expected a number%s%s", found.text,
                     field->kind == FB_LEADING_ZERO ? " with no leading zero" : "",
                     advice_on(&reader->table, field, col));
}

static fb_status read_row(table_reader *reader, fb_line row) {
    const fb_row *first = &reader->table.first;
    const size_t cols = fb_table_cols(&reader->table);
    fb_error *error = reader->raster.reading->error;
    for (size_t place = 0; place < first->end - cols; place++) {
        const fb_field field = fb_take_field(&row, first->delimiter);
        if (place < first->margin && field.kind != FB_EMPTY_FIELD) {
            return FB_REJECT(&first->from, field.text.next, error,
                             "found a row that starts in another column than the first, expected "
                             "no empty field, or --header if the first is one");
        }
    }
    fb_status status = FB_OK;
    for (size_t col = 0; col < cols && status == FB_OK; col++) {
        if (row.next == row.end && row.end[-1] != first->delimiter) {
            return FB_REJECT(&first->from, row.end, error,
                             "found a short row of %zu number%s, expected %zu", col,
                             col == 1 ? "" : "s", cols);
        }
        const fb_field field = fb_take_field(&row, first->delimiter);
        status =
            fb_is_number(&field) ? add_cell(reader, &field) : reject_field(reader, &field, col);
    }
    while (status == FB_OK && row.next < row.end) {
        const fb_field field = fb_take_field(&row, first->delimiter);
        if (field.kind != FB_EMPTY_FIELD) {
            return FB_REJECT(&first->from, field.text.next, error,
                             "found a long row, expected %zu number%s, as in the first", cols,
                             cols == 1 ? "" : "s");
        }
    }
    return status;
}

static fb_status read_rows(table_reader *reader, fb_reading *reading) {
    const fb_table *table = &reader->table;
    const fb_line size_line = table->size_line.line;
    const size_t cols = fb_table_cols(table);
    fb_text text = table->first.from;
    fb_start_extent(reading, &text,
                    (fb_extent){.stated_rows = size_line.next ? table->rows : 0,
                                .cols = cols,
                                .numbers = true});
    fb_status status = FB_OK;
    size_t rows = 0;
    fb_line row;
    while (status == FB_OK && rows < table->rows && fb_take_table_row(&text, &row)) {
        status = read_row(reader, row);
        fb_note_rows(reading, rows += status == FB_OK, cols);
    }
    if (status == FB_OK && (rows < table->rows || fb_take_table_row(&text, &row))) {
        return FB_REJECT(&text, size_line.next, reading->error,
                         "found %s%zu row%s below the size line %s, expected %zu%s",
                         rows < table->rows ? "" : "more than ", rows, rows == 1 ? "" : "s",
                         fb_quote(size_line.next, size_line.end).text, table->rows,
                         cols == 2 && !table->layers ? "; if that line is a row, give --no-header"
                                                     : "");
    }
    return status == FB_OK ? flush(reader) : status;
}

fb_status fb_read_table(const fb_table *table, fb_reading *reading, bool *met_character) {
    const fb_pixel_layout layout = {.kind = FB_SIGNED,
                                    .bits = 64,
                                    .big_endian = FB_NATIVE_BIG_ENDIAN,
                                    .samples = 1,
                                    .array = true};
    table_reader reader = {.table = *table};
    const size_t layers = table->layers + !table->layers;
    fb_status status = fb_raster_start_stack(&reader.raster, reading, layers, table->rows / layers,
                                             fb_table_cols(table), &layout);
    status = status == FB_OK ? read_rows(&reader, reading) : status;
    if (status == FB_OK) {
        fb_record(reading, "a table of numbers, with %s header and %s index",
                  table->header.line.next ? "a" : "no", table->index_cols ? "an" : "no");
    }
    status = status == FB_OK ? fb_raster_finish(&reader.raster) : status;
    if (status == FB_OK) {
        fb_warn_of_titles(reading, table->titles, table->titles_end);
    }
    *met_character = reader.met_character;
    return status;
}

fb_status fb_read_numbers(fb_text text, fb_reading *reading, bool *met_character) {
    fb_table table;
    const fb_status status = fb_survey_table(text, reading, &table);
    return status == FB_OK ? fb_read_table(&table, reading, met_character) : status;
}
