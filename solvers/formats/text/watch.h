/* What the readers of text tell a watch (see floodbench/text.h) as it tries a file's opening. */
#ifndef FLOODBENCH_FORMATS_WATCH_H
#define FLOODBENCH_FORMATS_WATCH_H

#include "formats/format.h"

/* So many rows settle how wide a table is. */
enum { FB_OPENING_ROWS = 8 };

typedef struct fb_extent {
    size_t stated_rows; /* 0 without a size line */
    size_t cols;
    bool numbers; /* a table, which may have comments */
    unsigned gaps;
    uint64_t lines_above; /* the first row */
    size_t good_rows;
} fb_extent;

/* `rows` stands before the first row, and gives the gaps and the lines above. */
void fb_start_extent(fb_reading *reading, const fb_text *rows, fb_extent extent);
/* So many rows have been read, and were good. */
void fb_note_rows(fb_reading *reading, size_t rows, size_t cols);

size_t fb_most_rows(size_t cols);
/* For more rows than that. */
fb_status fb_reject_many_rows(size_t cols, fb_error *error);

struct fb_watch {
    const fb_problem_descriptor *problem;
    fb_read_options options;
    const fb_format *wrapper; /* whose content is watched, or NULL */
    uint64_t next_trial;

    /* Once the opening has shown itself to be rows of text, all bytes are only counted. */
    bool counting;
    fb_extent extent;
    uint8_t line_end;
    size_t unit, low_byte; /* UTF-16 has units of two bytes */
    uint64_t counted, lines, column, rows, steps;
    bool line_is_settled; /* as a row or a comment */
};

fb_watch fb_watch_content(const fb_reading *reading, const fb_format *wrapper);
/* Counts the bytes that follow those seen so far, if the watch is counting. An odd last byte of
 * UTF-16 is left out. */
fb_status fb_watch_count(fb_watch *watch, const uint8_t *bytes, size_t size, fb_error *error);

#endif
