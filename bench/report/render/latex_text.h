/* Plain text for LaTeX, and how wide it sets. */
#ifndef FLOODBENCH_REPORT_LATEX_TEXT_H
#define FLOODBENCH_REPORT_LATEX_TEXT_H

#include "bench/base/memory.h"

#include <stdbool.h>
#include <stdio.h>

void write_latex_text(FILE *stream, const char *text);
/* The same, for TeX to break into lines: it may also do so inside a word that is very long. */
void write_latex_paragraph(FILE *stream, const char *text);

/* Widths are in hundredths of a point, in Computer Modern at 8 points, and err on the wide side. */
int latex_width(const char *text, size_t length, bool bold);
/* Adds the text as lines of at most that width: broken after spaces and commas where it can be. */
void wrap_latex_text(text_list *lines, const char *text, bool bold, int width);

#endif
