/* The readers of text, which text.c chooses among. */
#ifndef FLOODBENCH_FORMATS_TEXT_H
#define FLOODBENCH_FORMATS_TEXT_H

#include "formats/format.h"

/* The fast path, for text laid out as the judge does it. For any other bytes it returns
 * FB_ERROR_INPUT with no reason. */
fb_status fb_read_clean_text(const uint8_t *bytes, size_t size, fb_reading *reading);
/* Two numbers from 1 to FB_MAX_SIDE with one space between, then a line feed or the end. */
bool fb_take_clean_pair(fb_line *text, uint32_t *first, uint32_t *second);

/* A size line and rows of characters, as people save them. */
fb_status fb_read_sized_text(fb_text file, fb_reading *reading);

/* If the text opens with rows of a problem's grid, which sized text could not be read from, says so
 * in the reading's error. */
void fb_explain_missing_size(fb_text text, fb_reading *reading);

/* For a problem with values: each gives FB_ERROR_UNSUPPORTED, with the error untouched, if the text
 * is not of its kind. A table that fails on a field of one character may be a grid of characters.
 */
fb_status fb_read_numbers(fb_text text, fb_reading *reading, bool *met_character);
fb_status fb_read_bare_rows(fb_text text, fb_reading *reading);
fb_status fb_read_volume_text(fb_text file, fb_reading *reading);
/* Whether text that could be read either way is a table of numbers, and not characters. */
bool fb_prefers_numbers(fb_text text, const fb_read_options *options);

/* Tells that the lines from `text.next` up to `body` were skipped, if there are any. */
void fb_warn_of_titles(const fb_reading *reading, fb_text text, const uint8_t *body);
/* That, and all else that there is to tell of a file that has been read as characters. */
void fb_accept_characters(fb_reading *reading, fb_text text, const uint8_t *body);

/* For the strict check: each takes its bytes from `text`, or names what stands there instead. */
fb_status fb_expect_byte(fb_text *text, uint8_t byte, const char *expected, fb_error *error);
/* From 1 to `most` with no leading zero, then `closer`. */
fb_status fb_expect_number(fb_text *text, const char *what, uint32_t most, uint8_t closer,
                           uint32_t *value, fb_error *error);

#endif
