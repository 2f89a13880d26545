/* The renderers. Each has one function through which all of the document's text passes. */
#ifndef FLOODBENCH_REPORT_FORMATS_H
#define FLOODBENCH_REPORT_FORMATS_H

#include "bench/report/document/document.h"

#define CHART_FOLDER "charts"

/* GitHub's Markdown. It links to the pictures in CHART_FOLDER. */
void write_markdown(FILE *stream, const document *report);
void write_markdown_table(FILE *stream, const table *grid);
void write_markdown_text(FILE *stream, const char *text);

/* One page that holds all that it shows. Panels that were not drawn are left out. */
void write_html(FILE *stream, const document *report);

/* Both write the tables whose `file` is the one given. */
void write_csv(FILE *stream, const document *report, const char *file);
void write_latex(FILE *stream, const document *report, const char *file);

#endif
