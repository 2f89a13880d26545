/* The catalogue of worst cases. A pattern, size and seed give the same case for ever. */
#ifndef FLOODBENCH_GENERATORS_PATTERNS_H
#define FLOODBENCH_GENERATORS_PATTERNS_H

#include <floodbench/shape.h>

#define PATTERN_DEFAULT_SEED 1

typedef struct pattern_parameter {
    const char *name, *meaning;
    double preset, least, most;
    bool whole; /* takes whole numbers only */
} pattern_parameter;

typedef struct pattern_info {
    const char *name;
    const char *worst_for;
    const pattern_parameter *parameters;
    size_t parameter_count;
    bool many_valued;    /* label: more values than 0 and 1 */
    uint32_t cell_bytes; /* with `bits`, the case is of the problem's wider form */
    bool flat, volume;   /* the sizes that it draws at */
} pattern_info;

static inline bool pattern_fits(const pattern_info *info, fb_shape size) {
    return size.layers > 1 ? info->volume : info->flat;
}

/* One of the patterns that fit the size. Past the last, it has no name. */
pattern_info pattern_for(fb_problem problem, fb_shape size, size_t index);
/* Those that fit a flat grid. */
size_t pattern_count(fb_problem problem);
pattern_info pattern_at(fb_problem problem, size_t index);

/* The pattern on which the naive variant's time grows fastest. */
const char *pattern_hard_for_naive(fb_problem problem);

/* `spec` is NAME or NAME:KEY=VALUE,KEY=VALUE. An unknown name is FB_ERROR_ARGUMENT. `info` may be
 * NULL. */
fb_status pattern_find(fb_problem problem, const char *spec, pattern_info *info, fb_error *error);
/* FB_ERROR_ARGUMENT, with the remedy, unless it fits. */
fb_status pattern_check_size(const pattern_info *info, fb_shape size, fb_error *error);
/* The spec decides the width of a cell, and not `size`. */
fb_status pattern_generate(fb_problem problem, const char *spec, fb_shape size, uint64_t seed,
                           fb_case *result, fb_error *error);

/* Turns a grid, whose nonzero bytes are open, into a case of any problem. A volume has no gaps
 * between its layers. */
fb_status case_from_shape(fb_problem problem, const fb_grid *shape, uint64_t seed, fb_case *result,
                          fb_error *error);

#endif
