/* Text in aligned columns on standard output. */
#ifndef FLOODBENCH_TIMING_COLUMNS_H
#define FLOODBENCH_TIMING_COLUMNS_H

#include "bench/base/memory.h"

#include <stdbool.h>

typedef struct columns {
    text_list cells; /* row after row; the first row is the heading */
    char *sides;     /* a letter for each column: 'l' or 'r' */
    size_t count;
} columns;

/* All headings come before the first cell. Control characters in any text are made harmless. */
void add_heading(columns *table, char side, const char *text);
void add_cell(columns *table, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* These two free the text, which may be NULL for none. */
void add_owned_heading(columns *table, char side, char *text);
void add_owned_cell(columns *table, char *text);
bool has_rows(const columns *table);
/* Leaves out a column whose cells are all empty, and a table without rows. Frees the table. */
void print_columns(columns *table);
/* A line of its own, as harmless. */
void print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Sentences, broken at spaces to fit a terminal. */
void print_paragraph(const char *text);

#endif
