/* The table of patterns: each is a shape with its parameters. */
#ifndef FLOODBENCH_GENERATORS_CATALOGUE_H
#define FLOODBENCH_GENERATORS_CATALOGUE_H

#include "generators/shapes/shapes.h"

enum {
    PATTERN_COMMON = 1,     /* every problem has it; the rest are for those that name them */
    PATTERN_MANY_VALUED = 2 /* it draws more than solid and open, with no `values` to say so */
};

typedef struct catalogue_row {
    const char *name;
    unsigned traits;
    shape_drawer *draw; /* NULL: it is only for volumes */
    const char *worst_for;
    const pattern_parameter *parameters;
} catalogue_row;

/* What one problem makes of a pattern. */
typedef struct pattern_use {
    const char *name;
    int plan;                            /* for the problem's own hooks; 0 where it has no row */
    const char *worst_for;               /* NULL: the catalogue's */
    const pattern_parameter *parameters; /* likewise */
} pattern_use;

/* How a problem draws a pattern in a volume. */
typedef struct volume_pattern {
    const char *name;
    shape_drawer *draw;
} volume_pattern;

/* A list of parameters ends with one that has no name. */
// clang-format off
#define PARAMETERS(...) (const pattern_parameter[]){__VA_ARGS__, {0}}
#define GRAIN(preset) {"grain", "the side of the square or cube that each drawn cell becomes", preset, 1, 1024, true}
#define VALUES(preset) {"values", "how many different values cells take", preset, 2, MOST_VALUES, true}
#define SCALE(preset) {"scale", "the width of a typical blob", preset, 1, 1024, true}
#define SPECKS(preset) {"specks", "one cell in this many is set at random", preset, 1, MILLION, true}
// clang-format on

/* NULL past the end. */
const catalogue_row *catalogue_at(size_t index);

#endif
