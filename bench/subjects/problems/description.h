/* A problem's description, as docs/your-own-problem.md sets it out. */
#ifndef FLOODBENCH_PROBLEMS_DESCRIPTION_H
#define FLOODBENCH_PROBLEMS_DESCRIPTION_H

#include "bench/subjects/problems/problem.h"
#include "generators/problems/described.h"

/* ---- The texts that cells may have, numbered from 0 ---- */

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

/* ---- The description ---- */

enum { FIELD_ROWS = MOST_NUMBERS, FIELD_COLS, FIELD_GRIDS, FIELD_COUNT, NO_FIELD = FIELD_COUNT };

/* Some text, then one of the numbers or sides. The last piece has NO_FIELD. */
typedef struct header_piece {
    const char *text;
    size_t length;
    uint32_t field;
} header_piece;

typedef enum checker_style { CHECKER_TESTLIB, CHECKER_KATTIS } checker_style;

#define NO_TOLERANCE (-1.0)

/* An input is the opening, each grid after its header, and the closing. If there is a format
 * program, that text is only what the program reads, and the input is what it prints.
 *
 * A description lasts as long as the process, and so do its strings. */
typedef struct description {
    const char *path, *name;
    char *header_text, *opening_text, *closing_text; /* each is empty, or ends with a line end */
    header_piece *header, *opening, *closing;
    const char *separator;
    size_t cell_width; /* in characters, if there is no separator */
    cell_texts texts;
    grid_rules rules;
    /* Paths from the current folder. All but the first may be NULL. */
    char *reference, *validator, *format, *checker;
    checker_style checker_style;
    double tolerance;                     /* absolute or relative; or NO_TOLERANCE */
    const char *input_file, *output_file; /* both NULL for the standard streams */
    double seconds, memory_mb;
    bool allowances, case_sensitive;
    void *document; /* what the strings point into */
} description;

/* Dies with EXIT_USAGE, naming the key at fault. */
void read_description(const char *path, description *result);
/* The same, for the row of the problem that it describes. A process has one at most. */
problem_row open_described_problem(const char *path);

/* ---- Cases as text, before any format program ---- */

/* NULL for a number that the description lacks. */
const char *field_name(const description *form, uint32_t field);
size_t byte_order_mark_size(const char *text, size_t size);

fb_status write_described_case(FILE *stream, const description *form, const fb_case *instance,
                               fb_error *error);
/* The promises that a generated case may miss: the connection, and the sum of the cells. */
fb_status check_promises(const fb_case *instance, fb_error *error);
/* Takes only the exact format, and only a case within the rules. */
fb_status parse_described_case(const description *form, fb_problem problem, const char *text,
                               size_t size, fb_case *result, fb_error *error);

#endif
