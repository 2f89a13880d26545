/* The rows of a grid as people save them, for problem text and for maps. */
#ifndef FLOODBENCH_FORMATS_ROWS_H
#define FLOODBENCH_FORMATS_ROWS_H

#include "formats/text/alphabet.h"
#include "formats/text/lines.h"

/* A separator that the options name is a cell, but for the commas in a list of numbers. */
unsigned fb_gaps_not_named(unsigned gaps, const fb_read_options *options);
/* Which separators label's rows use; the others are cells. `text` stands before the first row. */
unsigned fb_choose_gaps(const fb_text *text, fb_line size_line, const fb_grid *size,
                        const fb_read_options *options);

typedef struct fb_row_style {
    size_t least_cols;
    uint8_t delimiter;
    bool numbers; /* a table, which may have comments */
    bool headed;  /* the first line is no row */
} fb_row_style;

/* Counts the rows where no size line does, and stops as soon as they pass a limit. Refuses a row of
 * empty fields among them, and equal blocks of rows, which are how a volume's slices are saved. */
fb_status fb_count_rows(fb_text text, fb_row_style style, size_t *rows, fb_error *error);

/* Reads the rows into the result, whose grid has only its size, `stated` by the file or not. Only a
 * text form with a tail may go on after them. */
fb_status fb_read_rows(fb_text *text, bool stated, fb_alphabet *alphabet, fb_reading *reading);

/* Checks that `grid` has as many marks as the form asks. `rows` is the text that it came from. */
fb_status fb_check_marks(const fb_text_form *form, const fb_text *rows, const fb_grid *grid,
                         fb_error *error);

#endif
