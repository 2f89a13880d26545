/* Numbers and users' text, as tables show them. */
#ifndef FLOODBENCH_RESULTS_TEXT_H
#define FLOODBENCH_RESULTS_TEXT_H

#include "bench/support/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Returned by value, so that format_time(t).text can be an argument of printf. */
typedef struct short_text {
    char text[48];
} short_text;

/* Three significant digits: "412 us", "1.50 ms", "8.25x", "11.2 MB" (of 2^20 bytes, as judges
 * count). Zero, which stands for no figure, is "-". */
short_text format_time(double nanoseconds);
short_text format_ratio(double ratio);
short_text format_memory(uint64_t bytes);

/* One field, without a separator, quoted as RFC 4180 asks. Text that a spreadsheet would take for
 * a formula gets an apostrophe in front. */
void write_csv_text(FILE *stream, const char *text);

/* Copies, to be freed. Both turn bytes that are no UTF-8 into '?'; the second does so with control
 * characters too. */
char *copy_as_utf8(const char *text);
char *copy_printable(const char *text);

bool holds_text(const text_list *list, const char *text);

#endif
