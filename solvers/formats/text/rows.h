/* The rows of a grid as people save them, for problem text and for maps. */
#ifndef FLOODBENCH_FORMATS_ROWS_H
#define FLOODBENCH_FORMATS_ROWS_H

#include "formats/format.h"

/* ---- What each character of a row stands for ---- */

enum { FB_NOT_A_CELL = 0x100, FB_TOO_MANY_VALUES = 0x200 };

typedef struct fb_alphabet {
    uint16_t ascii[256]; /* a cell, or FB_NOT_A_CELL, which is all of the upper half */
    const char *expected;
    bool one_case; /* its letters would do in the other case, but not mixed */
    /* For a grid of values, in which any printable character is a cell. */
    bool open, joined; /* joined: all foreground is the one value */
    const char *named; /* characters that are background, or else foreground */
    bool named_are_foreground;
    /* Each character beyond ASCII gets a cell value that no ASCII character has. */
    uint32_t holder[256];
} fb_alphabet;

/* `first` is the grid's first byte, whose case the rest must share. */
void fb_alphabet_of_form(fb_alphabet *alphabet, const fb_text_form *form, uint8_t first);
/* Heeds `background`, FB_READ_FOREGROUND and FB_READ_NONZERO. `gaps` are the separators in use,
 * which therefore are no cells. */
void fb_alphabet_of_values(fb_alphabet *alphabet, const fb_read_options *options, unsigned gaps);
/* A cell, FB_NOT_A_CELL or FB_TOO_MANY_VALUES. */
unsigned fb_cell_of(fb_alphabet *alphabet, uint32_t character);

/* ---- Rows ---- */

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
