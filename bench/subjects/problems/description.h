/* A problem's description, as docs/your-own-problem.md sets it out. */
#ifndef FLOODBENCH_PROBLEMS_DESCRIPTION_H
#define FLOODBENCH_PROBLEMS_DESCRIPTION_H

#include "bench/subjects/problems/cell_texts.h"
#include "generators/problems/described.h"

enum { FIELD_ROWS = MOST_NUMBERS, FIELD_COLS, FIELD_COUNT, NO_FIELD = FIELD_COUNT };

/* Some text, then one of the numbers or sides. The last piece has NO_FIELD. */
typedef struct header_piece {
    const char *text;
    size_t length;
    uint32_t field;
} header_piece;

/* It lasts as long as the process, and so do its strings. */
typedef struct description {
    const char *path, *name;
    char *header_text; /* with the line end that follows it */
    header_piece *header;
    const char *separator;
    size_t cell_width; /* in characters, if there is no separator */
    cell_texts texts;
    grid_rules rules;
    char *reference, *validator; /* paths from the current folder; `validator` may be NULL */
    double seconds, memory_mb;
    void *document; /* what the strings point into */
} description;

/* Dies with EXIT_USAGE, naming the key at fault. */
void read_description(const char *path, description *result);

/* ---- Cases as text ---- */

/* NULL for a number that the description lacks. */
const char *field_name(const description *form, uint32_t field);
size_t byte_order_mark_size(const char *text, size_t size);

fb_status write_described_case(FILE *stream, const description *form, const fb_case *instance,
                               fb_error *error);
/* Takes only the exact format, and only a case within the rules. */
fb_status parse_described_case(const description *form, fb_problem problem, const char *text,
                               size_t size, fb_case *result, fb_error *error);

#endif
