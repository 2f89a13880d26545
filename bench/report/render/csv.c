/* Tables as CSV, with figures as plain numbers. Tables that share a file are stacked under one
 * header, their columns matched by title. A column of figures brings further columns for what its
 * cells have besides: an interval, units that differ, a note. */
#include "bench/report/render/render.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const unit_names[UNIT_COUNT] = {
    [UNIT_NONE] = "",     [UNIT_NANOSECONDS] = "ns", [UNIT_RATIO] = "x", [UNIT_BYTES] = "bytes",
    [UNIT_PERCENT] = "%", [UNIT_EXPONENT] = "",      [UNIT_WHOLE] = "",  [UNIT_NUMBER] = ""};

typedef struct csv_column {
    const char *title;
    figure_unit unit;
    bool mixed_units, has_intervals, has_notes;
} csv_column;

typedef struct csv_layout {
    csv_column *columns;
    size_t count;
    bool named;
} csv_layout;

static csv_column *column_titled(csv_layout *layout, const char *title) {
    for (size_t i = 1; i < layout->count; i++) {
        if (strcmp(layout->columns[i].title, title) == 0) {
            return &layout->columns[i];
        }
    }
    layout->columns = g_realloc_n(layout->columns, layout->count + 1, sizeof *layout->columns);
    layout->columns[layout->count] = (csv_column){.title = title};
    return &layout->columns[layout->count++];
}

static void include_table(csv_layout *layout, const table *grid) {
    layout->named |= grid->name != NULL;
    if (layout->count > 0 && strcmp(layout->columns[0].title, cell_at(grid, 0, 0)->text) != 0) {
        layout->columns[0].title = "row";
    }
    for (size_t col = 0; col < grid->cols; col++) {
        csv_column *column = col == 0 && layout->count > 0
                                 ? &layout->columns[0]
                                 : column_titled(layout, cell_at(grid, 0, col)->text);
        for (size_t row = 1; row < grid->rows; row++) {
            const cell *entry = cell_at(grid, row, col);
            column->has_notes |= entry->text && (entry->note || entry->bound);
            column->has_intervals |= entry->figure.low != entry->figure.high;
            if (entry->unit != UNIT_NONE) {
                column->mixed_units |= column->unit != UNIT_NONE && column->unit != entry->unit;
                column->unit = entry->unit;
            }
        }
    }
}

static void write_title(FILE *stream, const char *separator, const char *title, const char *part,
                        const char *unit_name) {
    g_autofree char *full = *unit_name ? g_strdup_printf("%s%s (%s)", title, part, unit_name)
                                       : g_strdup_printf("%s%s", title, part);
    fputs(separator, stream);
    write_csv_text(stream, full);
}

static void write_header(FILE *stream, const csv_layout *layout) {
    fputs(layout->named ? "table," : "", stream);
    for (size_t i = 0; i < layout->count; i++) {
        const csv_column *column = &layout->columns[i];
        write_title(stream, i > 0 ? "," : "", column->title, "",
                    column->mixed_units ? "" : unit_names[column->unit]);
        if (column->has_intervals) {
            write_title(stream, ",", column->title, " low", "");
            write_title(stream, ",", column->title, " high", "");
        }
        if (column->mixed_units) {
            write_title(stream, ",", column->title, " unit", "");
        }
        if (column->has_notes) {
            write_title(stream, ",", column->title, " note", "");
        }
    }
    fputc('\n', stream);
}

/* Four significant digits or more, and no exponent for large values. */
static void write_number(FILE *stream, double value) {
    value = settle(value);
    fprintf(stream, fabs(value) >= 1000 ? "%.0f" : "%.4g", value);
}

static void write_note(FILE *stream, const cell *entry) {
    const char *bound = entry->bound == '>'   ? "lower bound"
                        : entry->bound == '<' ? "upper bound"
                                              : "";
    const char *note = entry->text && entry->note ? entry->note : "";
    g_autofree char *both = g_strdup_printf("%s%s%s", bound, *bound && *note ? ", " : "", note);
    fputc(',', stream);
    write_csv_text(stream, both);
}

static void write_cell(FILE *stream, const csv_column *column, const cell *entry) {
    if (entry->unit != UNIT_NONE) {
        write_number(stream, entry->figure.value);
    } else if (entry->text) {
        write_csv_text(stream, entry->text);
    }
    for (int end = 0; end < 2 && column->has_intervals; end++) {
        fputc(',', stream);
        if (entry->figure.low != entry->figure.high && !entry->bound) {
            write_number(stream, end == 0 ? entry->figure.low : entry->figure.high);
        }
    }
    if (column->mixed_units) {
        fprintf(stream, ",%s", unit_names[entry->unit]);
    }
    if (column->has_notes) {
        write_note(stream, entry);
    }
}

static const cell *cell_under(const table *grid, size_t row, const char *title) {
    static const cell empty = {0};
    for (size_t col = 1; col < grid->cols; col++) {
        if (strcmp(cell_at(grid, 0, col)->text, title) == 0) {
            return cell_at(grid, row, col);
        }
    }
    return &empty;
}

static void write_rows(FILE *stream, const csv_layout *layout, const table *grid) {
    for (size_t row = 1; row < grid->rows; row++) {
        if (layout->named) {
            write_csv_text(stream, grid->name ? grid->name : "");
            fputc(',', stream);
        }
        for (size_t i = 0; i < layout->count; i++) {
            const csv_column *column = &layout->columns[i];
            fputs(i > 0 ? "," : "", stream);
            write_cell(stream, column,
                       i > 0 ? cell_under(grid, row, column->title) : cell_at(grid, row, 0));
        }
        fputc('\n', stream);
    }
}

void write_csv(FILE *stream, const document *page, const char *file) {
    csv_layout layout = {0};
    const block *first = next_table(page->first, file);
    for (const block *part = first; part; part = next_table(part->next, file)) {
        include_table(&layout, part->table);
    }
    write_header(stream, &layout);
    for (const block *part = first; part; part = next_table(part->next, file)) {
        write_rows(stream, &layout, part->table);
    }
    free(layout.columns);
}

void write_table_csv(FILE *stream, table *grid) {
    block alone = {.kind = BLOCK_TABLE, .table = grid};
    write_csv(stream, &(document){.first = &alone}, grid->file);
}

static void add_series(table *grid, const panel *part, const series *line) {
    for (size_t j = 0; j < line->point_count; j++) {
        const chart_point *at = &line->points[j];
        start_row(grid, "series", text_cell(line->label));
        put_cell(grid, part->position_axis,
                 part->kind == PANEL_STRIPS ? text_cell(part->layers[(size_t)at->position].label)
                                            : exact_cell(UNIT_NUMBER, at->position));
        put_cell(grid, part->figure_axis, figure_cell(part->unit, at->figure));
    }
    if (line->points) {
        return;
    }
    start_row(grid, "series", text_cell(line->label));
    put_cell(grid, part->kind == PANEL_STACKS ? "time" : part->figure_axis, line->figure);
    put_cell(grid, "slowest", line->worst > 0 ? exact_cell(part->unit, line->worst) : (cell){0});
    for (size_t i = 0; i < part->layer_count; i++) {
        put_cell(grid, phrase(grid->page, "in %s", part->layers[i].label),
                 exact_cell(part->unit, line->lengths[i]));
    }
}

void write_panel_csv(FILE *stream, const panel *part) {
    document scratch = {0};
    table *grid = new_table(&scratch, part->stem, NULL);
    for (size_t i = 0; i < part->series_count; i++) {
        add_series(grid, part, &part->series[i]);
    }
    if (finish_table(grid)) {
        write_table_csv(stream, grid);
    }
    document_free(&scratch);
}
