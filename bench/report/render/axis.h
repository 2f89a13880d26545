/* A chart's axis: where a value lies on it, and its ticks. */
#ifndef FLOODBENCH_REPORT_AXIS_H
#define FLOODBENCH_REPORT_AXIS_H

#include "bench/report/render/canvas.h"

enum { GREY = 0x848d97 };

typedef struct range {
    double low, high;
} range;

typedef struct axis {
    range values;
    bool logarithmic, upright, whole, unlabelled;
    figure_unit unit;
    range pixels; /* where the lowest and the highest value lie */
    range across; /* its grid lines run between these, and its labels are at the first */
} axis;

double pixel_of(const axis *scale, double value);
void draw_axis(canvas *sheet, const axis *scale);

#endif
