/* Users' text, such as the names of their files, kept harmless in tables and on a terminal. */
#ifndef FLOODBENCH_SUPPORT_USER_TEXT_H
#define FLOODBENCH_SUPPORT_USER_TEXT_H

#include "bench/base/memory.h"

#include <stdbool.h>
#include <stdio.h>

/* One field, without a separator, quoted as RFC 4180 asks. Text that a spreadsheet would take for
 * a formula gets an apostrophe in front. */
void write_csv_text(FILE *stream, const char *text);

/* Copies, to be freed. Both turn bytes that are no UTF-8 into '?'; the second does so with control
 * characters too. */
char *copy_as_utf8(const char *text);
char *copy_printable(const char *text);

/* The columns that printable UTF-8 takes on a terminal, where Hangul is two wide. */
size_t display_width(const char *text);

/* A title, and under it a program's text, indented. Its control characters, which could steer the
 * terminal, become '?'. */
void print_block(FILE *stream, const char *title, const char *text, size_t size);

#endif
