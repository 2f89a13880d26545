/* The headline's place in a Markdown file of the user's. */
#ifndef FLOODBENCH_REPORT_README_H
#define FLOODBENCH_REPORT_README_H

#include "bench/report/sections/sections.h"

typedef struct readme {
    const char *path;
    char *text;              /* to be freed */
    size_t size, start, end; /* the lines between the two marks */
    bool crlf;
} readme;

/* Dies with EXIT_USAGE unless the file has each mark once, in order, on a line of its own. */
readme readme_load(const char *path);
void readme_rewrite(const readme *file, const headline *quoted);

#endif
