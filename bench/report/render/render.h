/* A renderer for each output. Each has one function through which all of a document's text passes.
 */
#ifndef FLOODBENCH_REPORT_RENDER_H
#define FLOODBENCH_REPORT_RENDER_H

#include "bench/report/document.h"

#define CHART_FOLDER "charts"

/* Plain text in aligned columns, without the charts. */
void write_terminal(FILE *stream, const document *page);

/* GitHub's Markdown. It links to the pictures in CHART_FOLDER. */
void write_markdown(FILE *stream, const document *page);
void write_markdown_table(FILE *stream, const table *grid);
void write_markdown_text(FILE *stream, const char *text);

/* One page that holds all that it shows. */
void write_html(FILE *stream, const document *page);

/* Both write the tables whose `file` is the one given. */
void write_csv(FILE *stream, const document *page, const char *file);
void write_latex(FILE *stream, const document *page, const char *file);

/* SVG files, to be freed. A chart has two panels to a row. */
char *chart_svg(const chart *figure);
char *heat_map_svg(const table *grid);

#endif
