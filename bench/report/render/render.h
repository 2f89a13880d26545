/* A renderer for each output. Each has one function through which all of a document's text passes.
 */
#ifndef FLOODBENCH_REPORT_RENDER_H
#define FLOODBENCH_REPORT_RENDER_H

#include "bench/report/document.h"

#define CHART_FOLDER "charts"
#define PAGE_FOLDER "pages"

/* Plain text in aligned columns, without the charts. */
void write_terminal(FILE *stream, const document *page);
/* Lines that break at spaces; a word that is too long has one to itself. */
GPtrArray *wrap_words(const char *text, size_t width);

/* GitHub's Markdown, which links to the pictures in CHART_FOLDER. The main page leaves out each
 * section that is apart, and links to its page in PAGE_FOLDER. */
void write_markdown(FILE *stream, const document *page);
void write_markdown_page(FILE *stream, const block *section);
void write_markdown_table(FILE *stream, const table *grid);
void write_markdown_text(FILE *stream, const char *text);

/* One page that holds all that it shows. */
void write_html(FILE *stream, const document *page);

/* Both write the tables whose `file` is the one given. */
void write_csv(FILE *stream, const document *page, const char *file);
void write_latex(FILE *stream, const document *page, const char *file);

/* The same for one table. */
void write_table_csv(FILE *stream, table *grid);
void write_table_latex(FILE *stream, const table *grid);
/* The numbers that a panel draws. */
void write_panel_csv(FILE *stream, const panel *part);

#endif
