/* What the harness asks the table of formats. It is not installed. */
#ifndef FLOODBENCH_FORMATS_H
#define FLOODBENCH_FORMATS_H

#include <floodbench.h>

/* A flag for fb_read: only the shape of an image, a map or an array is wanted. For any problem,
 * such a file then gives a case of fb_image_descriptor(), in bytes that are 0 or not. */
#define FB_READ_SHAPE 0x10000u

/* Fails if a file that opens with these bytes can't be read as any problem, whatever follows.
 * `page` is as in fb_read_options. */
fb_status fb_check_opening(const uint8_t *bytes, size_t size, uint32_t page, fb_error *error);

/* Whether the cells are the values of an image, an array or a table of numbers. */
bool fb_case_holds_numbers(const fb_case *instance);

/* The format of label map that a file's name asks for. The error lists the endings. */
fb_status fb_label_format_of(const char *name, fb_label_format *format, fb_error *error);

/* What fb_write_answer prints for label, with no need of a label map. */
fb_status fb_write_table_as_answer(FILE *stream, const fb_grid *grid, const fb_region_table *table,
                                   fb_error *error);

#endif
