/* Building a document. It owns all its parts, and frees them together. */
#include "bench/report/document/document.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void *document_keep(document *report, void *allocated) {
    if (report->owned_count == report->owned_capacity) {
        report->owned_capacity = 2 * report->owned_capacity + 64;
        report->owned = reallocate(report->owned, report->owned_capacity, sizeof *report->owned);
    }
    report->owned[report->owned_count++] = allocated;
    return allocated;
}

void *document_allocate(document *report, size_t count, size_t size) {
    return document_keep(report, allocate_zeroed(count, size));
}

const char *phrase(document *report, const char *format, ...) {
    char *raw = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&raw, format, arguments);
    va_end(arguments);
    if (length < 0) {
        die(EXIT_MACHINE, "out of memory");
    }
    char *printable = copy_printable(raw);
    free(raw);
    return document_keep(report, printable);
}

void document_free(document *report) {
    for (size_t i = 0; i < report->owned_count; i++) {
        free(report->owned[i]);
    }
    free(report->owned);
    *report = (document){0};
}

block *add_block(document *report, block_kind kind, const char *text) {
    block *added = document_allocate(report, 1, sizeof *added);
    *added = (block){.kind = kind, .text = text};
    *(report->last ? &report->last->next : &report->first) = added;
    report->last = added;
    return added;
}

void add_paragraph(document *report, const char *lead, const char *text) {
    add_block(report, BLOCK_PARAGRAPH, text)->lead = lead;
}

table *new_table(document *report, const char *file, const char *caption, size_t rows,
                 size_t cols) {
    table *grid = document_allocate(report, 1, sizeof *grid);
    *grid = (table){.file = file, .caption = caption, .rows = rows + 1, .cols = cols};
    grid->cells = document_allocate(report, grid->rows * cols, sizeof *grid->cells);
    return grid;
}

static void word_cell(document *report, cell *entry) {
    short_text interval = {""};
    if (entry->unit != UNIT_NONE) {
        const char bound[] = {entry->bound, '\0'};
        entry->text =
            phrase(report, "%s%s", bound, word_figure(entry->unit, entry->figure.value).text);
        if (entry->shows_interval && !entry->bound) {
            interval = format_interval(entry->unit, entry->figure);
        }
    } else if (entry->text) {
        entry->text = phrase(report, "%s", entry->text);
    }
    if (entry->text && (entry->note || interval.text[0])) {
        entry->aside =
            phrase(report, "%s%s%s", interval.text, interval.text[0] && entry->note ? ", " : "",
                   entry->note ? entry->note : "");
    }
}

bool finish_table(document *report, table *grid) {
    bool *row_used = document_allocate(report, grid->rows, sizeof(bool));
    bool *col_used = document_allocate(report, grid->cols, sizeof(bool));
    row_used[0] = col_used[0] = true;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            word_cell(report, cell_at(grid, row, col));
            if (row > 0 && col > 0 && cell_at(grid, row, col)->text) {
                row_used[row] = col_used[col] = true;
            }
        }
    }
    size_t kept = 0, rows = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        rows += row_used[row];
        for (size_t col = 0; col < grid->cols && row_used[row]; col++) {
            if (col_used[col]) {
                grid->cells[kept++] = *cell_at(grid, row, col);
            }
        }
    }
    grid->rows = rows;
    grid->cols = rows > 0 ? kept / rows : 0;
    return rows > 1;
}

void add_table(document *report, table *grid) {
    if (finish_table(report, grid)) {
        add_block(report, BLOCK_TABLE, NULL)->table = grid;
    }
}

const block *next_table(const block *from, const char *file) {
    while (from && !(from->table && strcmp(from->table->file, file) == 0)) {
        from = from->next;
    }
    return from;
}

chart *new_chart(document *report, const char *file, const char *caption, size_t most_panels) {
    chart *figure = document_allocate(report, 1, sizeof *figure);
    *figure = (chart){.file = file, .caption = caption};
    figure->panels = document_allocate(report, most_panels, sizeof *figure->panels);
    return figure;
}

panel *add_panel(document *report, chart *figure, panel_kind kind, size_t most_series) {
    panel *added = &figure->panels[figure->panel_count++];
    *added = (panel){.kind = kind};
    added->series = document_allocate(report, most_series, sizeof *added->series);
    return added;
}

void add_chart(document *report, chart *figure) {
    size_t kept = 0;
    for (size_t i = 0; i < figure->panel_count; i++) {
        const panel *part = &figure->panels[i];
        for (size_t row = 0; row < part->series_count; row++) {
            word_cell(report, &part->series[row].figure);
        }
        if (part->series_count > 0) {
            figure->panels[kept++] = *part;
        }
    }
    figure->panel_count = kept;
    if (kept > 0) {
        add_block(report, BLOCK_CHART, NULL)->chart = figure;
    }
}
