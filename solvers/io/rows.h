/* The rows of a grid as people save them, for problem text and for maps. */
#ifndef FLOODBENCH_IO_ROWS_H
#define FLOODBENCH_IO_ROWS_H

#include "io/alphabet.h"
#include "io/lines.h"

/* Which separators label's rows use; the others are cells. `text` stands before the first row. */
unsigned fb_choose_gaps(const fb_text *text, fb_line size_line, const fb_grid *size,
                        const char *background);

/* Reads the rows into `result`, whose grid has only its size. Only ward's text may go on after
 * them. The caller frees the case on failure. */
fb_status fb_read_rows(fb_text *text, fb_alphabet *alphabet, fb_case *result, fb_error *error);

/* Checks that rows of L or l, from `rows.next` on, hold two swans. `grid` is what they read as. */
fb_status fb_check_swans(fb_text rows, const fb_grid *grid, fb_error *error);

#endif
