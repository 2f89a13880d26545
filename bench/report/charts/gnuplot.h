/* Drawing a document's charts. */
#ifndef FLOODBENCH_REPORT_GNUPLOT_H
#define FLOODBENCH_REPORT_GNUPLOT_H

#include "bench/report/document/document.h"

/* Draws every panel and returns NULL, or draws none and returns why gnuplot could not. */
const char *draw_charts(document *report);

#endif
