/* The lines of a table of numbers, and their fields. */
#ifndef FLOODBENCH_FORMATS_FIELDS_H
#define FLOODBENCH_FORMATS_FIELDS_H

#include "formats/text/lines.h"

typedef enum fb_field_kind {
    FB_EMPTY_FIELD,
    FB_WHOLE_NUMBER, /* of 64 bits with its sign; true and false are 1 and 0 */
    FB_REAL_NUMBER,  /* any other, NaN and R's NA included */
    FB_LEADING_ZERO, /* such as 0110, which is more likely four cells */
    FB_ERROR_VALUE,  /* what a program writes for a cell that it has no number for */
    FB_NAME
} fb_field_kind;

typedef struct fb_field {
    fb_line text; /* without blanks and quotes around it */
    fb_field_kind kind;
    bool quoted;
    int64_t whole;
    double real; /* set for either kind of number */
} fb_field;

static inline bool fb_is_number(const fb_field *field) {
    return field->kind == FB_WHOLE_NUMBER || field->kind == FB_REAL_NUMBER;
}

/* The first of ';', ',', a tab and '|' that the line has; or else ' ', for any run of blanks. */
uint8_t fb_choose_delimiter(fb_line line);
/* Takes a field and the delimiter after it. Past the line's end, all fields are empty. Numbers mean
 * the same in every locale, but between semicolons a comma is a decimal point too. */
fb_field fb_take_field(fb_line *line, uint8_t delimiter);
/* Such as "0,255" or "-1", but not ".0" or "01", which name characters. */
bool fb_is_list_of_numbers(const char *list);

/* Whether two letters stand side by side. */
bool fb_has_word(fb_line line);
/* What is left of a whole line without its comment: nothing, if it has only empty fields. */
fb_line fb_table_content(fb_line line);
/* The next line that has such content. Its empty fields are kept. */
bool fb_take_table_row(fb_text *text, fb_line *row);

/* What a line holds, by its fields. */
typedef struct fb_row {
    fb_line line; /* NULL pointers past the last row */
    fb_text from; /* the text from this row on */
    uint8_t delimiter;
    size_t margin, end;   /* the fields before the first that is not empty, and up to the last */
    size_t names, cells;  /* a cell is any field that is neither a name nor empty */
    size_t leading_names; /* those before the first cell */
    fb_field first, last; /* of those that are not empty */
} fb_row;

/* With a `delimiter` of 0 the line chooses its own. */
fb_row fb_examine_row(fb_text *text, uint8_t delimiter);

static inline size_t fb_width_of(const fb_row *row) {
    return row->end - row->margin;
}

#endif
