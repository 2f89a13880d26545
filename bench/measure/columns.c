/* Aligning a table for the terminal. */
#include "bench/measure/columns.h"

#include "bench/base/diagnostics.h"
#include "bench/results/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static char *__attribute__((format(printf, 1, 0)))
format_printable(const char *format, va_list values) {
    char *text = NULL;
    if (vasprintf(&text, format, values) < 0) {
        die(EXIT_MACHINE, "out of memory");
    }
    char *printable = copy_printable(text);
    free(text);
    return printable;
}

void add_cell(columns *table, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_printable(format, values);
    va_end(values);
    text_list_add(&table->cells, text);
    free(text);
}

void print_line(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_printable(format, values);
    va_end(values);
    puts(text);
    free(text);
}

void add_heading(columns *table, char side, const char *text) {
    table->sides = reallocate(table->sides, table->count + 1, 1);
    table->sides[table->count++] = side;
    add_cell(table, "%s", text);
}

void add_owned_heading(columns *table, char side, char *text) {
    add_heading(table, side, text ? text : "");
    free(text);
}

void add_owned_cell(columns *table, char *text) {
    add_cell(table, "%s", text ? text : "");
    free(text);
}

void print_paragraph(const char *text) {
    enum { LINE_WIDTH = 100 };
    while (*text) {
        const char *space = strlen(text) > LINE_WIDTH ? memrchr(text, ' ', LINE_WIDTH + 1) : NULL;
        int length = (int)(space ? (size_t)(space - text) : strlen(text));
        print_line("%.*s", length, text);
        text += length + (space != NULL);
    }
}

static int width_of(const columns *table, size_t column) {
    int widest = 0;
    for (size_t i = table->count + column; i < table->cells.count; i += table->count) {
        int width = (int)display_width(table->cells.items[i]);
        widest = width > widest ? width : widest;
    }
    int heading = (int)display_width(table->cells.items[column]);
    return widest > 0 && heading > widest ? heading : widest;
}

/* Spaces are held back until text follows them, so no line ends in any. */
static void print_row(const columns *table, char *const *cells, const int *widths) {
    int spaces = 0;
    for (size_t column = 0; column < table->count; column++) {
        if (widths[column] == 0) {
            continue;
        }
        int padding = widths[column] - (int)display_width(cells[column]);
        spaces += 2 + (table->sides[column] == 'r' ? padding : 0);
        if (*cells[column]) {
            printf("%*s%s", spaces, "", cells[column]);
            spaces = 0;
        }
        spaces += table->sides[column] == 'r' ? 0 : padding;
    }
}

bool has_rows(const columns *table) {
    return table->cells.count > table->count;
}

void print_columns(columns *table) {
    int *widths = allocate_zeroed(table->count, sizeof *widths);
    for (size_t column = 0; column < table->count; column++) {
        widths[column] = width_of(table, column);
    }
    for (size_t first = 0; has_rows(table) && first < table->cells.count; first += table->count) {
        bool bold = first == 0 && use_colour(stdout);
        fputs(bold ? "\033[1m" : "", stdout);
        print_row(table, table->cells.items + first, widths);
        puts(bold ? "\033[0m" : "");
    }
    free(widths);
    free(table->sides);
    text_list_free(&table->cells);
    *table = (columns){0};
}
