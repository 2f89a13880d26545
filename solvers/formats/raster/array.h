/* The items of an array of up to three axes, as NumPy's and NIfTI's files end with them. */
#ifndef FLOODBENCH_FORMATS_ARRAY_H
#define FLOODBENCH_FORMATS_ARRAY_H

#include "formats/raster/raster.h"

typedef struct fb_array {
    const char *name; /* as in "the array is cut short" */
    fb_pixel_layout layout;
    uint64_t sides[3];       /* layers, rows and columns */
    bool fortran_order;      /* the first axis varies fastest */
    double slope, intercept; /* unless `slope` is 0, a value is slope * item + intercept */
    size_t most_padding;     /* bytes that may follow the items */
} fb_array;

/* `file` stands at the items. Its length is checked before anything is allocated. */
fb_status fb_read_array(fb_text file, const fb_array *array, fb_reading *reading);

#endif
