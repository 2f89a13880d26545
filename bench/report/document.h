/* What floodbench shows, before it has a format: headings, paragraphs, tables and charts. Every
 * text in it is plain and may be a user's. Markup exists only in the renderers, which escape all
 * that they are given. */
#ifndef FLOODBENCH_REPORT_DOCUMENT_H
#define FLOODBENCH_REPORT_DOCUMENT_H

#include "bench/report/drawing/colour.h"
#include "bench/results/statistics.h"
#include "bench/results/text.h"

#include <glib.h>

/* It owns all its parts. Start from zeros. */
typedef struct document {
    const char *title;
    bool ascii; /* figures are worded with "us" and "-", as for a terminal */
    struct block *first, *last;
    GPtrArray *owned;
} document;

/* What these four return lives until document_free. The last two turn control characters into '?'.
 */
void *document_keep(document *page, void *allocated);
void *document_allocate(document *page, size_t count, size_t size);
const char *phrase(document *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Takes over a text, which may be NULL. */
const char *keep_text(document *page, char *text);
void document_free(document *page);

/* ---- Tables ---- */

typedef enum cell_tone { TONE_PLAIN, TONE_BAD, TONE_GOOD, TONE_WARNING } cell_tone;

typedef struct cell {
    const char *text;      /* NULL in an empty cell; a figure gets its text when it is finished */
    const char *note;      /* may be NULL */
    const char *aside;     /* once finished: the interval and the note; may be NULL */
    const char *thumbnail; /* a data: address; may be NULL */
    estimate figure;
    figure_unit unit;
    rgb swatch, heat; /* a contender's colour, and a background; 0 for none */
    cell_tone tone;   /* its colour on a terminal */
    char bound;       /* '>' or '<' if the true figure lies on that side of this one; or 0 */
    bool shows_interval, strong;
    bool verbatim; /* only for CSV: the text keeps its line ends and other control characters */
    bool numeric;  /* a text that lines up as figures do */
} cell;

static inline cell text_cell(const char *text) {
    return (cell){.text = text && *text ? text : NULL};
}

/* An empty cell if the estimate is all zeros. */
cell figure_cell(figure_unit unit, estimate figure);
cell interval_cell(figure_unit unit, estimate figure);
/* A figure without an interval. It may be zero or negative. */
cell exact_cell(figure_unit unit, double value);
void add_note(document *page, cell *entry, const char *note);

typedef struct table {
    const char *file;    /* the exported files' base name; tables may share one */
    const char *name;    /* tells apart the tables that do; may be NULL */
    const char *caption; /* may be NULL on a terminal */
    const char *picture; /* a heat map: the base name of its SVG file, if it gets one */
    bool keeps_empty;    /* rows and columns without a text stay */
    bool transposed;     /* what is put in as a row comes out as a column */
    cell *cells;         /* once finished. Row 0 is the header, and column 0 names the rows. */
    size_t rows, cols;

    document *page;
    struct placed_cell *last_put;
} table;

table *new_table(document *page, const char *file, const char *caption);
/* Every row puts the same columns in the same order, and may stop early. */
void start_row(table *grid, const char *title, cell name);
void put_cell(table *grid, const char *title, cell entry);
void put_under(table *grid, cell header, cell entry);
/* Drops the rows and columns that stayed empty, and words each figure. False if no row is left. */
bool finish_table(table *grid);

static inline cell *cell_at(const table *grid, size_t row, size_t col) {
    return &grid->cells[row * grid->cols + col];
}

bool column_has_figures(const table *grid, size_t col);

/* Rounded to nine digits. That hides the last bits, in which maths libraries differ, from any later
 * rounding of a figure that lies exactly between two outcomes. */
double settle(double value);
/* Fills in `text` and `aside`. */
void word_cell(document *page, cell *entry);
/* "8.25x (8.01–8.50)" */
const char *with_interval(document *page, figure_unit unit, estimate figure);

/* The colour for a time that is `slowdown` times the fastest. A key shows powers of two. */
rgb heat_colour(double slowdown);
enum { HOTTEST_SLOWDOWN = 64 };
#define HEAT_KEY_TITLE "time over the row's fastest"

/* ---- Charts. Each is a set of small panels, so that a narrow page can stack them. ---- */

typedef enum panel_kind {
    PANEL_BARS,   /* a row for each series, on a linear axis */
    PANEL_DOTS,   /* the same, on a logarithmic one */
    PANEL_STACKS, /* bars made of layers */
    PANEL_CURVES  /* figures on a logarithmic axis, against a position */
} panel_kind;

typedef struct series_style {
    rgb colour;
    unsigned symbol; /* a second cue beside the colour; any number */
    bool muted;      /* drawn dashed or pale: the same variant also runs on more threads */
} series_style;

typedef struct chart_point {
    double position;
    estimate figure; /* all zeros leaves a gap in a curve */
} chart_point;

typedef struct series {
    const char *label;
    series_style style;
    chart_point *points; /* curves */
    size_t point_count;
    cell figure;     /* rows */
    double worst;    /* rows: a second mark, for the worst pattern; 0 for none */
    double *lengths; /* stacks: of each layer */
} series;

typedef struct panel {
    struct panel *next;
    panel_kind kind;
    const char *title, *figure_axis, *position_axis;
    figure_unit unit;
    bool log_positions; /* if they are all positive */
    double reference;   /* rows: where to draw a line; 0 for none */
    series *series;
    size_t series_count;
    series *layers; /* stacks: the label and the colour of each */
    size_t layer_count;
} panel;

typedef struct chart {
    const char *file; /* the SVG file's base name */
    const char *caption;
    panel *panels;
} chart;

panel *add_panel(document *page, chart *figure, panel_kind kind, size_t most_series);

/* ---- Blocks ---- */

typedef enum block_kind {
    BLOCK_SECTION,
    BLOCK_SUBSECTION,
    BLOCK_PARAGRAPH,
    BLOCK_LINE, /* a terminal neither wraps it nor sets it apart from the line or table before */
    BLOCK_TABLE,
    BLOCK_CHART,
    BLOCK_FOLD, /* what follows, up to BLOCK_FOLD_END, opens on a click */
    BLOCK_FOLD_END
} block_kind;

typedef struct block {
    struct block *next;
    block_kind kind;
    const char *lead; /* a paragraph's opening words, in bold; may be NULL */
    const char *text;
    table *table;
    chart *chart;
} block;

block *add_block(document *page, block_kind kind, const char *text);
void add_paragraph(document *page, const char *lead, const char *text);
void add_line(document *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Finishes the table and adds it, unless nothing is left of it. */
void add_table(document *page, table *grid);
/* Adds the panels that have a series, if there are any. */
void add_chart(document *page, chart figure);
/* Removes the headings and folds that have nothing under them. */
void drop_empty_parts(document *page);
/* The first block, from this one on, with a table that is exported to `file`; or NULL. */
const block *next_table(const block *from, const char *file);

#endif
