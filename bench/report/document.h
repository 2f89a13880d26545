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
    const char *file;     /* the exported files' base name, which tables may share; or NULL */
    const char *name;     /* tells apart the tables that do; may be NULL */
    const char *caption;  /* may be NULL on a terminal */
    const char *picture;  /* a heat map: the base name of its SVG file, if it gets one */
    double hottest;       /* a heat map: the slowdown that has the last colour; 0 for 64 */
    const char *heat_key; /* what its colours show; NULL for the time over the row's fastest */
    bool gallery;         /* each row is a card: a large thumbnail, a name, and a text */
    const char *stem;     /* set by name_parts: its own files' base name, and its LaTeX label */
    bool keeps_empty;     /* rows and columns without a text stay */
    bool transposed;      /* what is put in as a row comes out as a column */
    cell *cells;          /* once finished. Row 0 is the header, and column 0 names the rows. */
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

/* The colour for a time that is `slowdown` times the fastest. */
rgb heat_colour(const table *grid, double slowdown);
/* The key to a table's colours: its steps, then its title. */
enum { HEAT_KEY_STEPS = 7 };
cell heat_key_step(const table *grid, int step);
const char *heat_key_title(const table *grid);

/* ---- Charts. Each is a set of small panels, so that a narrow page can stack them. ---- */

typedef enum panel_kind {
    PANEL_DOTS,   /* a row for each series, on a logarithmic axis */
    PANEL_STACKS, /* a row for each series: a bar made of layers */
    PANEL_STRIPS, /* a row for each layer, with a mark of each series; positions count the rows */
    PANEL_CURVES  /* figures against a position */
} panel_kind;

enum { SYMBOL_COUNT = 12 };

typedef struct series_style {
    rgb colour;
    unsigned symbol; /* a second cue beside the colour; 0 is a square */
    bool muted;      /* drawn dashed or pale: the same variant also runs on more threads */
    bool guide;      /* a dashed line without symbols: it was not measured */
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
    const char *stem;   /* set by name_parts: the base name of its PDF and CSV files */
    bool log_positions; /* if they are all positive */
    bool whole_positions;
    bool linear_figures; /* curves: from zero up, in place of a logarithmic axis */
    double reference;    /* rows: where to draw a line; 0 for none */
    series *series;
    size_t series_count;
    series *layers; /* the label of each, and in stacks its colour */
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
    BLOCK_TERMS,    /* a paragraph that defines words of the block before */
    BLOCK_CONTENTS, /* a link to each section */
    BLOCK_LINE, /* a terminal neither wraps it nor sets it apart from the line or table before */
    BLOCK_TABLE,
    BLOCK_CHART,
    BLOCK_FOLD, /* what follows, up to BLOCK_FOLD_END, opens on a click */
    BLOCK_FOLD_END
} block_kind;

typedef struct block {
    struct block *next;
    block_kind kind;
    /* A paragraph's opening words, in bold, or what the contents say of a section; may be NULL. */
    const char *lead;
    const char *text;
    const char *stem; /* of a section, set by name_parts: its anchor, and its page's base name */
    bool apart;       /* a section of details: it has a page of its own, or is folded away */
    bool beside;      /* a wide page may set it next to the following block */
    table *table;
    chart *chart;
} block;

block *add_block(document *page, block_kind kind, const char *text);
block *insert_block(document *page, block *after, block_kind kind, const char *text);
block *add_section(document *page, const char *title, const char *about);
void add_details(document *page, const char *title, const char *about);
void add_paragraph(document *page, const char *lead, const char *text);
void add_line(document *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Finishes the table and adds it, unless nothing is left of it. */
void add_table(document *page, table *grid);
/* Adds the panels that have a series, if there are any. */
void add_chart(document *page, chart figure);
/* Removes the headings and folds that have nothing under them. */
void drop_empty_parts(document *page);
/* Gives each section, exported table and panel a name that is safe for a file, and unique. */
void name_parts(document *page);
/* The first block, from this one on, with a table that is exported to `file`; or NULL. */
const block *next_table(const block *from, const char *file);

#endif
