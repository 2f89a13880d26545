/* Making tables, and wording their figures. */
#include "bench/report/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

cell figure_cell(figure_unit unit, estimate figure) {
    return figure.value > 0 ? (cell){.unit = unit, .figure = figure} : (cell){0};
}

cell interval_cell(figure_unit unit, estimate figure) {
    cell made = figure_cell(unit, figure);
    made.shows_interval = true;
    return made;
}

cell exact_cell(figure_unit unit, double value) {
    return (cell){.unit = unit, .figure = {value, value, value}};
}

void add_note(document *page, cell *entry, const char *note) {
    entry->note = entry->note ? phrase(page, "%s, %s", entry->note, note) : note;
}

static double hottest_of(const table *grid) {
    return grid->hottest > 1 ? grid->hottest : 64;
}

rgb heat_colour(const table *grid, double slowdown) {
    const int steps = 1000;
    double share = log(slowdown) / log(hottest_of(grid));
    return ramp_colour((uint64_t)lround(settle(steps * fmin(fmax(share, 0), 1))), steps);
}

cell heat_key_step(const table *grid, int step) {
    double slowdown = settle(pow(hottest_of(grid), (double)step / (HEAT_KEY_STEPS - 1)));
    return (cell){phrase(grid->page, "%.3gx%s", slowdown, step + 1 == HEAT_KEY_STEPS ? "+" : ""),
                  .heat = heat_colour(grid, slowdown)};
}

const char *heat_key_title(const table *grid) {
    return grid->heat_key ? grid->heat_key : "time over the row's fastest";
}

double settle(double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.8e", value);
    return strtod(digits, NULL);
}

static short_text word_figure(const document *page, figure_unit unit, double value) {
    short_text made = format_figure(unit, settle(value));
    char *suffix = strstr(made.text, " us");
    if (suffix && !page->ascii) {
        snprintf(suffix, sizeof made.text - (size_t)(suffix - made.text), " µs");
    }
    return made;
}

/* "8.01–8.50" or "990 µs–1.02 ms" */
static const char *word_interval(document *page, figure_unit unit, estimate figure) {
    short_text low = word_figure(page, unit, figure.low);
    short_text high = word_figure(page, unit, figure.high);
    size_t low_digits = strspn(low.text, "-.0123456789e+");
    size_t high_digits = strspn(high.text, "-.0123456789e+");
    if (strcmp(low.text + low_digits, high.text + high_digits) == 0) {
        low.text[low_digits] = high.text[high_digits] = '\0';
    }
    const char *dash = figure.low < 0 ? " to " : page->ascii ? "-" : "–";
    return phrase(page, "%s%s%s", low.text, dash, high.text);
}

void word_cell(document *page, cell *entry) {
    cell interval = {0};
    if (entry->unit != UNIT_NONE) {
        entry->text = phrase(page, "%s%s", (char[]){entry->bound, '\0'},
                             word_figure(page, entry->unit, entry->figure.value).text);
        if (entry->shows_interval && !entry->bound && entry->figure.low != entry->figure.high) {
            interval.note = word_interval(page, entry->unit, entry->figure);
        }
    } else if (entry->text) {
        entry->text = document_keep(page, entry->verbatim ? copy_as_utf8(entry->text)
                                                          : copy_printable(entry->text));
    }
    if (entry->text && entry->note) {
        entry->note = phrase(page, "%s", entry->note);
        add_note(page, &interval, entry->note);
    }
    entry->aside = interval.note;
}

const char *with_interval(document *page, figure_unit unit, estimate figure) {
    cell entry = {.unit = unit, .figure = figure, .shows_interval = true};
    word_cell(page, &entry);
    return entry.aside ? phrase(page, "%s (%s)", entry.text, entry.aside) : entry.text;
}

/* Until a table is finished, its cells are a list from the last one back. */
typedef struct placed_cell {
    struct placed_cell *previous;
    size_t row, col;
    cell entry;
} placed_cell;

table *new_table(document *page, const char *file, const char *caption) {
    table *grid = document_allocate(page, 1, sizeof *grid);
    *grid = (table){.file = file, .caption = caption, .rows = 1, .page = page};
    return grid;
}

static void place(table *grid, size_t row, size_t col, cell entry) {
    word_cell(grid->page, &entry);
    placed_cell made = {grid->last_put, row, col, entry};
    grid->last_put = document_keep(grid->page, g_memdup2(&made, sizeof made));
}

static void put_at(table *grid, size_t col, cell header, cell entry) {
    if (col == grid->cols) {
        header.text = header.text ? header.text : "";
        place(grid, 0, grid->cols++, header);
    }
    place(grid, grid->rows - 1, col, entry);
}

void start_row(table *grid, const char *title, cell name) {
    grid->rows++;
    put_at(grid, 0, text_cell(title), name);
}

void put_under(table *grid, cell header, cell entry) {
    put_at(grid, grid->last_put->col + 1, header, entry);
}

void put_cell(table *grid, const char *title, cell entry) {
    put_under(grid, text_cell(title), entry);
}

/* Turns marks of the rows or columns that stay into their new places, counted from 1. */
static size_t number_marked(size_t *marks, size_t count, bool all) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        marks[i] = marks[i] || all || i == 0 ? ++kept : 0;
    }
    return kept;
}

bool finish_table(table *grid) {
    if (!grid->last_put) {
        return grid->rows > 1;
    }
    size_t *row_places = document_allocate(grid->page, grid->rows, sizeof *row_places);
    size_t *col_places = document_allocate(grid->page, grid->cols, sizeof *col_places);
    for (const placed_cell *put = grid->last_put; put; put = put->previous) {
        if (put->row > 0 && put->col > 0 && put->entry.text) {
            row_places[put->row] = col_places[put->col] = 1;
        }
    }
    size_t rows = number_marked(row_places, grid->rows, grid->keeps_empty);
    size_t cols = number_marked(col_places, grid->cols, grid->keeps_empty);
    grid->rows = grid->transposed ? cols : rows;
    grid->cols = grid->transposed ? rows : cols;
    grid->cells = document_allocate(grid->page, rows * cols, sizeof *grid->cells);
    for (; grid->last_put; grid->last_put = grid->last_put->previous) {
        size_t row = row_places[grid->last_put->row], col = col_places[grid->last_put->col];
        if (row > 0 && col > 0) {
            *(grid->transposed ? cell_at(grid, col - 1, row - 1)
                               : cell_at(grid, row - 1, col - 1)) = grid->last_put->entry;
        }
    }
    return grid->rows > 1;
}

bool column_has_figures(const table *grid, size_t col) {
    for (size_t row = 1; row < grid->rows; row++) {
        if (cell_at(grid, row, col)->unit != UNIT_NONE || cell_at(grid, row, col)->numeric) {
            return true;
        }
    }
    return false;
}
