/* Tables of texts and figures. */
#ifndef FLOODBENCH_REPORT_TABLE_H
#define FLOODBENCH_REPORT_TABLE_H

#include "bench/report/drawing/colour.h"
#include "bench/results/statistics.h"
#include "bench/results/text.h"

typedef struct cell {
    const char *text;      /* NULL in an empty cell */
    const char *note;      /* may be NULL */
    const char *aside;     /* from finish_table: the interval and the note; may be NULL */
    const char *thumbnail; /* a data: address; may be NULL */
    estimate figure;
    figure_unit unit;
    rgb swatch, heat; /* a contender's colour, and a background; 0 for none */
    char bound;       /* '>' or '<' if the true figure lies on that side of this one; or 0 */
    bool shows_interval, strong;
} cell;

typedef struct table {
    const char *file; /* the exported files' base name; tables may share one */
    const char *name; /* tells apart the tables that do; may be NULL */
    const char *caption;
    const char *picture; /* a heat map: the base name of its SVG file, if it gets one */
    cell *cells;
    size_t rows, cols; /* row 0 is the header, and column 0 names the rows */
} table;

static inline cell *cell_at(const table *grid, size_t row, size_t col) {
    return &grid->cells[row * grid->cols + col];
}

/* An empty cell if the estimate is all zeros. */
cell figure_cell(figure_unit measure, estimate figure);
cell interval_cell(figure_unit measure, estimate figure);
/* A figure without an interval. It may be zero or negative. */
cell exact_cell(figure_unit measure, double value);

bool column_has_figures(const table *grid, size_t col);
bool table_has_heat(const table *grid);

/* The colour for a time that is `slowdown` times the fastest, and the steps that a key shows. */
rgb heat_colour(double slowdown);
enum { HEAT_KEY_STEPS = 7 };
extern const int heat_key[HEAT_KEY_STEPS];
#define HEAT_KEY_TITLE "time over the row's fastest"

/* Rounded to nine digits. That hides the last bits, in which maths libraries differ, from any later
 * rounding of a figure that lies exactly between two outcomes. */
double settle(double value);
/* As format_figure, but settled, and with "µs". */
short_text word_figure(figure_unit measure, double value);
/* "8.01–8.50" or "990 µs–1.02 ms"; empty if the interval is. */
short_text format_interval(figure_unit measure, estimate figure);

#endif
