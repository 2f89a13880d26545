/* A report before it has a format. Every text in it is plain and may be a user's: markup exists
 * only in the renderers, which escape all that they are given. */
#ifndef FLOODBENCH_REPORT_DOCUMENT_H
#define FLOODBENCH_REPORT_DOCUMENT_H

#include "bench/report/document/chart.h"
#include "bench/report/document/table.h"

typedef enum block_kind {
    BLOCK_SECTION,
    BLOCK_SUBSECTION,
    BLOCK_PARAGRAPH,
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

typedef struct document {
    const char *title;
    block *first, *last;
    void **owned;
    size_t owned_count, owned_capacity;
} document;

/* These three return memory that lives until document_free. */
void *document_keep(document *report, void *allocated);
void *document_allocate(document *report, size_t count, size_t size);
/* Formats a text, with '?' for each control character. */
const char *phrase(document *report, const char *format, ...) __attribute__((format(printf, 2, 3)));
void document_free(document *report);

block *add_block(document *report, block_kind kind, const char *text);
void add_paragraph(document *report, const char *lead, const char *text);

/* An empty table with room for a header and `rows` rows. */
table *new_table(document *report, const char *file, const char *caption, size_t rows, size_t cols);
/* Drops the rows and columns that stayed empty, and words each figure. False if no row is
 * left. It may be called again. */
bool finish_table(document *report, table *grid);
/* Finishes the table and adds it, unless nothing is left of it. */
void add_table(document *report, table *grid);
/* The first block, from this one on, with a table that is exported to `file`; or NULL. */
const block *next_table(const block *from, const char *file);

chart *new_chart(document *report, const char *file, const char *caption, size_t most_panels);
panel *add_panel(document *report, chart *figure, panel_kind kind, size_t most_series);
/* Drops the panels without series and adds the chart, unless nothing is left of it. */
void add_chart(document *report, chart *figure);

#endif
