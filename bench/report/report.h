/* What the commands show of runs: a report's files, the terminal's tables, and comparisons. */
#ifndef FLOODBENCH_REPORT_REPORT_H
#define FLOODBENCH_REPORT_REPORT_H

#include "bench/results/changes.h"

#define MARKDOWN_FILE "README.md"
#define PAGE_FILE "report.html"
#define TABLE_FOLDER "tables"
#define FIGURE_FOLDER "figures"

typedef struct report_request {
    const char *readme_path; /* a Markdown file of the user's that gets the headline; or NULL */
    const char *subject;     /* whom the headline is about; NULL leaves that to the run */
    text_list variants;      /* the rows, beside the subject and the baseline; empty for all */
} report_request;

/* Writes the report on the run in a results folder into it. Dies with EXIT_USAGE, having changed
 * nothing, if the folder is damaged, the run lacks a name that is asked for, the README lacks its
 * marks, or a file that floodbench did not write is in the way. */
void write_report(const char *folder, const report_request *request);

/* The tables of bench and race. With `each_case`, they give the time on every input too. */
void print_run(const results *all, bool each_case);

typedef bool (*measurement_filter)(const void *user, const results *all,
                                   const measurement *measured);

/* Compares what `chosen` accepts, or everything if it is NULL, but never sweeps or the floor. */
change_list compare_folders(const char *before, const char *after, gate rule,
                            measurement_filter chosen, const void *user);
/* Returns EXIT_FINDING for a regression, and EXIT_USAGE if no case could be judged. */
int print_comparison(const change_list *list);

#endif
