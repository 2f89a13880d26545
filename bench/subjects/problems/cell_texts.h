/* The texts that a described problem's cells may have, numbered from 0. */
#ifndef FLOODBENCH_PROBLEMS_CELL_TEXTS_H
#define FLOODBENCH_PROBLEMS_CELL_TEXTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_TEXT UINT32_MAX

/* One text, or all the numbers or letters that "1..100" or "a..z" stands for. */
typedef struct text_range {
    enum { RANGE_OF_ONE, RANGE_OF_NUMBERS, RANGE_OF_LETTERS } kind;
    const char *text;
    int64_t least, most;
    uint32_t first_value;
} text_range;

typedef struct cell_texts {
    text_range *ranges;
    size_t range_count;
    uint32_t count;
} cell_texts;

typedef struct text_buffer {
    char bytes[24];
} text_buffer;

/* Reads a whole number as a program would print it, of at most 19 digits. Returns its length, or 0
 * if the text does not start with one. */
size_t scan_number(const char *text, size_t size, int64_t *number);

size_t count_characters(const char *text, size_t size);
/* The bytes in the text's first `count` characters, or all of them. */
size_t bytes_of_characters(const char *text, size_t size, size_t count);

text_range parse_text_range(const char *text);
bool ranges_overlap(const text_range *first, const text_range *second);
/* False, with no change, if the range runs backwards or there would be 2^32 texts. */
bool add_text_range(cell_texts *texts, text_range range);

/* The result may point into `buffer`. */
const char *text_of_value(const cell_texts *texts, uint32_t value, text_buffer *buffer);
/* The first value with this text, or NO_TEXT. */
uint32_t value_of_text(const cell_texts *texts, const char *text, size_t size);

#endif
