/* A problem that is described at run time. Its cells are 32-bit numbers, each standing for one of
 * the description's texts. Its cast is the marks, the forced cells and the header's numbers. */
#ifndef FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_H
#define FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_H

#include "generators/staging.h"

enum { MOST_MARKS = 16, MOST_NUMBERS = 8, MOST_DESCRIBED_PATTERNS = 48, TAG_NAME_SIZE = 40 };

enum { MOST_DESCRIBED_TAGS = 5 + 2 * (MOST_MARKS + MOST_NUMBERS) };
/* What a case's `storage` holds, and what follows the header's numbers. */
enum { STORED_CELLS, STORED_NUMBERS, STORED_GRIDS };
enum { FORMAT_SEED = MOST_NUMBERS, NUMBER_SLOTS };

#define NOT_FORCED UINT32_MAX

typedef struct value_span {
    uint32_t first, count;
} value_span;

static inline bool span_holds(value_span span, uint32_t value) {
    return value - span.first < span.count;
}

typedef struct mark_rule {
    const char *name;
    value_span values;
    uint32_t least, most;
} mark_rule;

typedef struct number_rule {
    const char *name;
    int64_t least, most;
} number_rule;

/* Which cells are promised to be in one piece. */
typedef enum connection {
    CONNECTED_NONE,
    CONNECTED_MARKS, /* the marks, and the forced corners that are not solid */
    CONNECTED_ALL
} connection;

/* No mark shares a value with another, with `open` or `solid`, or with the border. */
typedef struct grid_rules {
    fb_shape least, most;
    bool square;
    value_span open, solid;
    uint32_t first, last, border; /* the corners win over the border */
    mark_rule marks[MOST_MARKS];
    number_rule numbers[MOST_NUMBERS];
    uint32_t mark_count, number_count;
    connection connected;
    uint32_t least_grids, most_grids;
    uint64_t most_cells; /* in all the grids of an input; 0 if only the sides limit them */
    bool seeded;         /* each case has a seed for a format program */
    /* Marks and numbers differ from pattern to pattern. A description with only the keys of version
     * 1.1 lacks this, and so keeps the cases that it had. */
    bool varied;
} grid_rules;

/* A row, and what it points to. The caller fills in `rules`, `is_legal`, and the row's
 * `descriptor`, `shell_word`, `print_value` and `hash_answer`. */
typedef struct described_staging {
    staging row;
    grid_rules rules;
    /* A costly test of the rules that only a program knows; NULL if there are none. */
    bool (*is_legal)(const fb_case *instance);

    uint32_t values[MOST_VALUES], marks[MOST_MARKS];
    pattern_use patterns[MOST_DESCRIBED_PATTERNS];
    pattern_parameter parameters[MOST_DESCRIBED_PATTERNS][MOST_PARAMETERS + 1];
    edge edges[16];
    case_tag tags[MOST_DESCRIBED_TAGS];
    char tag_names[MOST_DESCRIBED_TAGS][TAG_NAME_SIZE];
} described_staging;

/* Completes the row and adds it to the table. */
void add_described_staging(described_staging *described);

const grid_rules *rules_of(const fb_case *instance);
/* The header's numbers, in the order of their rules. */
int64_t *numbers_of(const fb_case *instance);
/* As cast_case, but it adds no other grids and no seed. */
fb_status cast_one_grid(fb_case *instance, case_cast chosen, random_stream *random,
                        fb_error *error);
/* The value that the cell must have, or NOT_FORCED. */
uint32_t forced_value(const grid_rules *rules, fb_shape size, fb_cell cell);

#endif
