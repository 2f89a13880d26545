/* Where the cells are in a table of numbers, as NumPy, pandas, R and spreadsheets write them. */
#ifndef FLOODBENCH_FORMATS_SURVEY_H
#define FLOODBENCH_FORMATS_SURVEY_H

#include "formats/format.h"
#include "formats/text/fields.h"

enum { FB_MOST_INDEX_COLS = 4 };

typedef struct fb_table {
    fb_row first;      /* the first row of cells, whose margin and end all rows share */
    fb_row header;     /* its line has NULL pointers if there is none */
    size_t index_cols; /* those after the margin that name the rows */
    size_t rows;       /* of all layers together */
    size_t layers;     /* 0 in a flat table */
    fb_row size_line;  /* its line has NULL pointers if there is none */
    fb_text titles;    /* from below the comments that open the file */
    const uint8_t *titles_end;
} fb_table;

static inline size_t fb_table_cols(const fb_table *table) {
    return fb_width_of(&table->first) - table->index_cols;
}

/* Gives FB_ERROR_UNSUPPORTED, with the error untouched, if the text is no table of numbers. The
 * rows are only counted, not checked. */
fb_status fb_survey_table(fb_text text, fb_reading *reading, fb_table *table);

/* Reads the rows of a table that has been surveyed. `met_character` is as for fb_read_numbers. */
fb_status fb_read_table(const fb_table *table, fb_reading *reading, bool *met_character);

/* Whether all its fields are names, and differ as a header's do. */
bool fb_is_row_of_names(const fb_row *row);
/* Settles the header and the index of a table without a size line. `first` is its first line that
 * holds a cell, and `above` is the title before that, if there is one. */
fb_status fb_find_header(fb_table *table, const fb_row *above, const fb_reading *reading);
fb_status fb_find_index(fb_table *table, const fb_row *above, const fb_reading *reading);

#endif
