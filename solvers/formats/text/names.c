/* Whether a table's first row is a header, and its first column an index. Names are one, and so is
 * a count from 0 or 1 over five fields or more. A shorter count is refused as ambiguous, unless an
 * empty corner settles it. The options are final. */
#include "formats/text/survey.h"

enum { LONG_COUNT = 5 };

/* A row or a column, as far as it could be a header or an index. */
typedef struct series {
    size_t length, names, numbers, quoted;
    bool repeats, counts, in_digits, rises, falls;
    fb_field last;
    size_t characters; /* names of one character */
    bool like_cells;   /* those are not just different letters */
    bool seen[UINT8_MAX + 1];
} series;

static const series no_fields = {.counts = true, .in_digits = true, .rises = true, .falls = true};

static void add_field(series *all, fb_field field) {
    const fb_field *last = &all->last;
    const size_t length = fb_length_of(field.text);
    const bool opens = all->length++ == 0, number = fb_is_number(&field);
    all->names += field.kind == FB_NAME;
    all->numbers += number;
    all->quoted += field.quoted && field.kind != FB_ERROR_VALUE;
    if (field.kind == FB_NAME && length == 1) {
        all->characters++;
        all->like_cells |= all->seen[*field.text.next] || !fb_is_letter(*field.text.next);
        all->seen[*field.text.next] = true;
    }
    all->repeats |= !opens && length == fb_length_of(last->text) &&
                    memcmp(field.text.next, last->text.next, length) == 0;
    all->counts = all->counts && field.kind == FB_WHOLE_NUMBER && *field.text.next != '+' &&
                  field.whole >= 0 && (opens ? field.whole <= 1 : field.whole - 1 == last->whole);
    all->in_digits &= fb_consists_of(field.text, "0123456789");
    all->rises &= number && (opens || field.real > last->real);
    all->falls &= number && (opens || field.real < last->real);
    all->last = field;
}

static bool is_ordered(const series *all) {
    return all->length > 0 && (all->rises || all->falls);
}

/* Repeats, symbols or a lone letter are more likely cells of a grid of characters. */
static bool are_words(const series *all) {
    const bool cells = all->characters == all->length && (all->like_cells || all->length == 1);
    return all->names == all->length && !all->repeats && !cells;
}

/* Numbers in quotes are names if the cells have none, as R writes them. */
static bool are_names(const series *all, const fb_row *of_cells) {
    return are_words(all) || (all->quoted == all->length && !of_cells->last.quoted);
}

static bool is_long_count(const series *all) {
    return all->counts && all->in_digits && all->length >= LONG_COUNT;
}

/* No program numbers its rows 0.0, 1.0, 2.0; and "0 1" is how a small grid is typed. */
static bool could_be_count(const series *all, uint8_t delimiter) {
    const size_t least = !all->in_digits ? LONG_COUNT : delimiter == ' ' ? 3 : 2;
    return all->counts && all->length >= least;
}

static fb_field field_at(const fb_row *row, size_t place) {
    fb_line rest = row->line;
    for (; place > 0; place--) {
        fb_take_field(&rest, row->delimiter);
    }
    return fb_take_field(&rest, row->delimiter);
}

static series series_of_row(const fb_row *row, size_t from) {
    series all = no_fields;
    fb_line rest = row->line;
    for (size_t place = 0; place < row->end; place++) {
        const fb_field field = fb_take_field(&rest, row->delimiter);
        if (place >= from) {
            add_field(&all, field);
        }
    }
    return all;
}

static series series_of_column(const fb_table *table, size_t place) {
    series all = no_fields;
    fb_row row = table->first;
    while (fb_take_table_row(&row.from, &row.line)) {
        add_field(&all, field_at(&row, place));
    }
    return all;
}

bool fb_is_row_of_names(const fb_row *row) {
    const series all = series_of_row(row, row->margin);
    return are_words(&all);
}

/* ---- The header ---- */

/* R's write.table and pandas' to_string leave the corner out. */
static bool lacks_corner(const fb_row *header, const fb_row *row) {
    return header->line.next && header->margin == row->margin && header->end + 1 == row->end;
}

/* Such as V1 or col_0. */
static bool is_numbered(const fb_field *name) {
    return name->quoted || (fb_length_of(name->text) > 0 && fb_is_digit(name->text.end[-1]));
}

fb_status fb_find_header(fb_table *table, const fb_row *above, const fb_reading *reading) {
    const uint32_t flags = reading->options.flags;
    const fb_row first = table->first;
    if (flags & FB_READ_NO_HEADER) {
        return FB_OK;
    }
    const bool short_header =
        lacks_corner(above, &first) && !(flags & FB_READ_NO_INDEX) &&
        ((flags & FB_READ_HEADER) ||
         (above->cells == 0 && is_numbered(&above->first) && is_numbered(&above->last)));
    if (above->end == first.end || short_header) {
        table->header = *above;
        return FB_OK;
    }
    fb_text rest = first.from;
    fb_take_table_row(&rest, &(fb_line){0});
    const fb_row second = fb_examine_row(&rest, first.delimiter);
    if (!second.line.next && !(flags & FB_READ_HEADER)) {
        return FB_OK;
    }
    const series all = series_of_row(&first, first.margin),
                 numbers = series_of_row(&first, first.margin + first.leading_names);
    const bool empty_corner = first.margin > second.margin && first.end == second.end;
    const bool other_corner =
        lacks_corner(&first, &second) || (first.leading_names > 0 && second.leading_names == 0);
    if ((flags & FB_READ_HEADER) || are_names(&all, &second) || is_long_count(&numbers) ||
        (numbers.length > 0 && numbers.counts && (empty_corner || other_corner)) ||
        (numbers.length > 2 && is_ordered(&numbers) && empty_corner)) {
        table->header = first;
        table->first = second;
    } else if (could_be_count(&numbers, first.delimiter)) {
        return FB_REJECT(&first.from, first.first.text.next, reading->error,
                         "found a first row that counts up, %s, expected --header if it numbers "
                         "the columns, or --no-header if it is cells",
                         fb_quote(first.line.next, first.line.end).text);
    }
    return FB_OK;
}

/* ---- The index ---- */

static bool opens_with(fb_line text, const char *opening) {
    return fb_length_of(text) >= strlen(opening) &&
           memcmp(text.next, opening, strlen(opening)) == 0;
}

/* What pandas and R call an index that was saved, read as a column, and saved again. */
static bool is_name_of_old_index(fb_line name) {
    return opens_with(name, "Unnamed: 0") || opens_with(name, "...1") || opens_with(name, "X.1") ||
           (fb_length_of(name) == 1 && *name.next == 'X') ||
           (fb_length_of(name) == strlen("index") && opens_with(name, "index"));
}

/* Whether the header has no name for the column, or a name where the other columns have numbers. */
static bool is_under_corner(const fb_table *table, size_t place, const series *column) {
    const fb_row *header = &table->header;
    const bool shifted = lacks_corner(header, &table->first);
    if (!header->line.next || (shifted && place == header->margin)) {
        return shifted;
    }
    const fb_field name = field_at(header, place - shifted);
    const bool among_numbers = header->cells > 0 && header->names == header->leading_names;
    return name.kind == FB_EMPTY_FIELD || (name.kind == FB_NAME && among_numbers) ||
           (column->counts && is_name_of_old_index(name.text));
}

typedef enum column_role { CELLS, INDEX, UNCLEAR } column_role;

static column_role role_of_next_column(const fb_table *table, const fb_row *above) {
    const fb_row *header = &table->header;
    const size_t place = table->first.margin + table->index_cols;
    const series column = series_of_column(table, place);
    if (are_names(&column, &table->first)) {
        return INDEX;
    }
    if (is_under_corner(table, place, &column)) {
        /* A short row of numbers with an empty corner may be cells that lack their first. */
        const bool sure = table->index_cols == 0
                              ? header->cells == 0 || header->cells >= LONG_COUNT
                              : is_name_of_old_index(field_at(header, place).text);
        return is_ordered(&column) || (sure && column.numbers == column.length) ? INDEX : UNCLEAR;
    }
    if (table->index_cols > 0) {
        return CELLS;
    }
    if (is_long_count(&column)) {
        return INDEX;
    }
    const bool below_short_title = !header->line.next && lacks_corner(above, &table->first) &&
                                   column.length > 1 && column.rises && column.last.real > 1;
    return below_short_title || could_be_count(&column, table->first.delimiter) ? UNCLEAR : CELLS;
}

fb_status fb_find_index(fb_table *table, const fb_row *above, const fb_reading *reading) {
    const uint32_t flags = reading->options.flags;
    table->index_cols = (flags & FB_READ_INDEX) && fb_table_cols(table) > 0;
    column_role role = flags & FB_READ_NO_INDEX ? CELLS : INDEX;
    while (role == INDEX && fb_table_cols(table) > 1 && table->index_cols < FB_MOST_INDEX_COLS) {
        role = role_of_next_column(table, above);
        table->index_cols += role == INDEX;
    }
    if (role == UNCLEAR && !(flags & FB_READ_INDEX)) {
        return FB_REJECT(&table->first.from, table->first.first.text.next, reading->error,
                         "found a first column that may only name the rows, expected --index if "
                         "it does, or --no-index if it is cells");
    }
    return FB_OK;
}
