/* The files of a report. */
#ifndef FLOODBENCH_REPORT_OUTPUT_H
#define FLOODBENCH_REPORT_OUTPUT_H

#include "bench/report/document/document.h"

#define MARKDOWN_FILE "README.md"
#define PAGE_FILE "report.html"
#define TABLE_FOLDER "tables"

/* Renders everything, and only then writes, each file atomically. If the charts were not drawn,
 * those of an earlier report stay, and so does its page: they show the same data. Dies with
 * EXIT_USAGE, having changed nothing, if a file that floodbench did not write is in the way. */
void write_report(const char *folder, document *report, bool charts_drawn);

#endif
