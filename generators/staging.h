/* All that the generators know of one problem. A case is a grid and a *cast*: whatever else the
 * problem needs, such as swans, a trip, marked cells or numbers in the header. Shapes, textures and
 * edits make grids, and the problem's row adds the cast. Any hook but `stage` may be NULL. */
#ifndef FLOODBENCH_GENERATORS_STAGING_H
#define FLOODBENCH_GENERATORS_STAGING_H

#include "generators/catalogue.h"
#include "generators/cells.h"

#include <floodbench/problem.h>

typedef enum case_cast {
    CAST_APART,     /* in the first and the last cell */
    CAST_CROSSED,   /* in the other two corners */
    CAST_TOGETHER,  /* side by side */
    CAST_BUSY,      /* as much as is allowed, all over the grid */
    CAST_IDLE,      /* as little as is allowed */
    CAST_WALLED_IN, /* cut off by solid cells */
    CAST_RANDOM,
    CAST_COUNT
} case_cast;

typedef enum edge_fill {
    FILL_PLAIN, /* value 0 */
    FILL_SOLID, /* value 1 */
    FILL_CHECKERED,
    FILL_DOTTED, /* one region, with a hole in every second cell of every second row */
    FILL_MIXED,
    FILL_EVERY_VALUE
} edge_fill;

/* A case at the edge of a limit. Its size is cut, or grown, to what the problem allows. */
typedef struct edge {
    const char *name;
    fb_shape size;
    edge_fill fill;
    case_cast cast;
} edge;

// clang-format off
#define SIDES(height, width) {.rows = (height), .cols = (width)}
#define FULL_SIZE {.layers = FB_MAX_SIDE, .rows = FB_MAX_SIDE, .cols = FB_MAX_SIDE}
// clang-format on

typedef struct case_tag {
    const char *name, *meaning;
    bool corner; /* a degenerate case, which would make a poor sample */
} case_tag;

static inline uint64_t bit_if(bool condition, uint32_t bit) {
    return (uint64_t)condition << bit;
}

/* An edit acts on `count` rows, columns, steps or cells from `first` on, out of `extent`. It leaves
 * the source alone. FB_ERROR_INPUT means that it would give no other instance of the problem. After
 * an error the result is zeroed. */
typedef struct case_edit {
    uint32_t (*extent)(const fb_case *instance);
    fb_status (*apply)(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                       fb_error *error);
} case_edit;

typedef struct reshaping reshaping;

typedef struct staging staging;
struct staging {
    fb_problem problem;
    const fb_problem_descriptor *descriptor; /* NULL: the library's */
    const char *shell_word;                  /* PROBLEM in a command line; NULL: the name */

    /* Sizes. Without `most`, the judge's side is the full size, and larger ones are allowed. */
    fb_shape least, most;
    fb_shape full; /* if `most` has too many cells: the size of the full-size cases */
    bool square;
    uint32_t margin; /* the width of a border that the problem fills itself */
    bool (*has_room)(const staging *self, fb_shape size);
    const char *room_for;
    /* Instead of fb_case_create_shaped. */
    fb_status (*create)(const staging *self, fb_shape size, fb_case *result, fb_error *error);

    /* Cells. Random grids take `values`, of which there are at least two, the plainest first. */
    const uint32_t *values;
    uint32_t cell_bytes; /* 0 means 1 */
    uint32_t value_count;
    uint32_t names;        /* this many of the last values differ in name only */
    const uint32_t *marks; /* the values that only the cast puts down */
    uint32_t mark_count;
    void (*print_value)(FILE *stream, const staging *self, uint32_t value);

    /* Patterns. `prepare` comes before the grain is applied. `stage` then spells the canvas, which
     * lies at the start of the case's own cells, and adds the cast. */
    const pattern_use *patterns;   /* ends with a row of zeros, like each list below */
    const volume_pattern *volumes; /* NULL: the problem has only flat grids */
    const char *const *hardest;    /* the patterns that slow programs fail on */
    const char *hard_for_naive;
    int file_plan; /* for a grid from a file */
    void (*prepare)(canvas *art, int plan);
    fb_status (*stage)(canvas *art, int plan, fb_case *result, fb_error *error);

    /* The cast. `cast` replaces any earlier one. `carry` brings the source's over to a grid that
     * was made from the source's by `change`, and perhaps painted over. `complete` gives a grid of
     * values and marks its nth plain cast, or returns FB_ERROR_INPUT if it has no more. */
    const char *const
        *cast_words; /* for each cast before CAST_RANDOM; NULL where it adds nothing */
    fb_status (*cast)(fb_case *instance, case_cast cast, random_stream *random, fb_error *error);
    fb_status (*carry)(const fb_case *source, const reshaping *change, fb_case *result,
                       fb_error *error);
    fb_status (*complete)(fb_case *instance, uint32_t nth, fb_error *error);
    uint64_t (*hash_cast)(const fb_case *instance);
    void (*print_cast)(FILE *stream, const fb_case *instance); /* after the size */

    /* Beside those that every problem has. */
    const edge *edges;
    const case_edit *cuts, *simplifications;
    const case_tag *tags;
    uint64_t (*find_tags)(const fb_case *instance); /* bit n is tags[n] */
    /* Small cases that agree on this number test much the same. See variety.h. */
    uint64_t (*classify)(const fb_case *instance);
    /* Where `classify` can't know the answer: a costly way to get its hash. False for a case that
     * turns out to be illegal. */
    bool (*hash_answer)(const fb_case *instance, uint64_t *hash);
};

/* NULL for an unknown problem. */
const staging *staging_of(fb_problem problem);
const fb_problem_descriptor *descriptor_of(const staging *row);
/* Makes the row, which must outlive its use, the one problem beyond the library's. */
void staging_add(staging *row);

fb_shape full_size(const staging *row);
/* FB_ERROR_INPUT, with the reason, unless the problem has cases of this size. */
fb_status check_case_size(const staging *row, fb_shape size, fb_error *error);
/* The legal size nearest to `size` within `most`, which is legal itself. */
fb_shape fit_size(const staging *row, fb_shape size, fb_shape most);
/* Uncleared cells and no cast. */
fb_status create_case(const staging *row, fb_shape size, fb_case *result, fb_error *error);
fb_status cast_case(fb_case *instance, case_cast cast, random_stream *random, fb_error *error);
/* Passes the status on, and releases the case unless that is FB_OK. */
fb_status free_on_error(fb_status status, fb_case *instance);

/* For `stage`: turns each canvas value n into alphabet[n]. */
void spell_canvas(const canvas *art, const uint32_t *alphabet, fb_case *result);

#endif
