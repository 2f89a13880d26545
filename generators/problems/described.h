/* A problem that is described at run time. Its cells are 32-bit numbers, each standing for one of
 * the description's texts. Its cast is the marks, the forced cells and the header's numbers. */
#ifndef FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_H
#define FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_H

#include "generators/staging.h"

enum { MOST_MARKS = 16, MOST_NUMBERS = 8, MOST_DESCRIBED_PATTERNS = 48, TAG_NAME_SIZE = 40 };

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

/* No mark shares a value with another, with `open` or `solid`, or with the border. */
typedef struct grid_rules {
    fb_shape least, most;
    bool square;
    value_span open, solid;
    uint32_t first, last, border; /* the corners win over the border */
    mark_rule marks[MOST_MARKS];
    number_rule numbers[MOST_NUMBERS];
    uint32_t mark_count, number_count;
} grid_rules;

/* A row, and what it points to. The caller fills in `rules`, and the row's `descriptor`,
 * `shell_word`, `print_value` and `hash_answer`. */
typedef struct described_staging {
    staging row;
    grid_rules rules;

    uint32_t values[MOST_VALUES], marks[MOST_MARKS];
    pattern_use patterns[MOST_DESCRIBED_PATTERNS];
    pattern_parameter parameters[MOST_DESCRIBED_PATTERNS][MOST_PARAMETERS + 1];
    edge edges[16];
    case_tag tags[3 + 2 * (MOST_MARKS + MOST_NUMBERS)];
    char tag_names[3 + 2 * (MOST_MARKS + MOST_NUMBERS)][TAG_NAME_SIZE];
} described_staging;

/* Completes the row and adds it to the table. */
void add_described_staging(described_staging *described);

const grid_rules *rules_of(const fb_case *instance);
/* The header's numbers, in the order of their rules. */
int64_t *numbers_of(const fb_case *instance);
/* The value that the cell must have, or NOT_FORCED. */
uint32_t forced_value(const grid_rules *rules, fb_shape size, fb_cell cell);

#endif
