/* A pattern at a glance. */
#ifndef FLOODBENCH_REPORT_THUMBNAIL_H
#define FLOODBENCH_REPORT_THUMBNAIL_H

#include "bench/results/results.h"

enum { THUMBNAIL_CELLS = 17, THUMBNAIL_SIDE = 2 * THUMBNAIL_CELLS }; /* the second in pixels */

/* The case's pattern on a small grid, drawn as `show` does, as the data: address of a PNG image.
 * Free it. NULL for a file, for a pattern that this build lacks, and without libpng. */
char *pattern_thumbnail(const result_case *subject);

#endif
