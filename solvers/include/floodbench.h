/* libfloodbench: solvers for grid connectivity.
 *
 * The library never prints or exits, and no answer depends on an earlier call. Calls on different
 * workspaces and answers may run at the same time. It borrows every pointer for the length of the
 * call only, unless the function says otherwise. Any `fb_error *` may be NULL. Start each struct
 * from zeros: zero is the default of every option. Rows and columns count from 0 here, and from 1
 * in files. */
#ifndef FLOODBENCH_H
#define FLOODBENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FB_API __attribute__((visibility("default")))

#define FB_MAX_SIDE 1000000u
#define FB_MAX_CELLS 1073741824u
#define FB_MAX_TRIP 100000000u
#define FB_MAX_THREADS 1024u

/* "MAJOR.MINOR.PATCH" of the library in use. */
FB_API const char *fb_version(void);

/* ---- Errors ---- */

typedef enum fb_status {
    FB_OK = 0,
    FB_ERROR_ARGUMENT = 1,    /* the call itself is wrong: a null pointer, a short stride */
    FB_ERROR_INPUT = 2,       /* the data is no instance of the problem */
    FB_ERROR_LIMIT = 3,       /* past one of the FB_MAX_ limits */
    FB_ERROR_UNSUPPORTED = 4, /* this variant, build or CPU can't do it */
    FB_ERROR_MEMORY = 5,
    FB_ERROR_IO = 6
} fb_status;

typedef struct fb_error {
    fb_status status;
    uint64_t line, column; /* from 1; 0 when the cause has no place in a file */
    char message[256];     /* the cause, without the place */
} fb_error;

/* ---- Problems ---- */

typedef enum fb_problem {
    FB_WARD = 0,
    FB_WALLS = 1,
    FB_SWANS = 2,
    FB_LABEL = 3,
    /* FB_LABEL with a grid whose cell_bytes is 2, 4 or 8. They are no further problems. */
    FB_LABEL_16 = 16,
    FB_LABEL_32 = 32,
    FB_LABEL_64 = 64
} fb_problem;
#define FB_PROBLEM_COUNT 4

typedef struct fb_problem_info {
    fb_problem problem;
    const char *name;
    const char *judge_number; /* on Baekjoon Online Judge; NULL for label */
    const char *summary;
    uint32_t judge_side; /* the most rows, and the most columns, that the judge uses */
    uint32_t judge_trip; /* 0 where there is no trip */
    uint32_t time_limit_ms, memory_limit_mb;
} fb_problem_info;

/* Both return static data, or NULL for an unknown problem. A name may be the judge's number. */
FB_API const fb_problem_info *fb_problem_describe(fb_problem problem);
FB_API const fb_problem_info *fb_problem_find(const char *name);

typedef struct fb_cell {
    uint32_t row, col;
} fb_cell;

/* The size of a grid, and the width of its cells. */
typedef struct fb_shape {
    uint32_t layers; /* 0 or 1: a flat grid */
    uint32_t rows, cols;
    uint32_t cell_bytes; /* 1 (also 0), 2, 4 or 8 */
} fb_shape;

/* Only the first `cols` cells of each row are read.
 *   ward   any bytes; equal bytes are the same letter
 *   walls  odd is a wall and even is open, so both '0'/'1' and 0/1 work
 *   swans  'X' is ice, 'L' is one of exactly two swans, all else is water
 *   label  0 is background; equal nonzero cells connect
 * Only label takes cells wider than a byte: integers in the machine's byte order. `cells` and the
 * strides must keep each one aligned. */
typedef struct fb_grid {
    const uint8_t *cells;
    uint32_t rows, cols;
    size_t stride;       /* bytes from one row to the next */
    uint32_t cell_bytes; /* 1, 2, 4 or 8; 0: what the problem's constant says, or else 1 */
    uint32_t layers;     /* 0 or 1: a flat grid; more: a volume */
    size_t layer_stride; /* bytes from one layer to the next; 0: rows * stride */
} fb_grid;

typedef struct fb_input {
    fb_problem problem;
    uint32_t connectivity; /* label: 4 (also 0) or 8; in a volume, 6 (also 0), 18 or 26 */
    fb_grid grid;
    const fb_cell *wards; /* ward: where the walker stood at each W */
    size_t ward_count;
    fb_cell last;        /* ward: where the trip ended */
    uint64_t background; /* label: the value that is in no region. A variant is always handed 0. */
    bool binary;         /* label: every cell but the background counts as 1, whatever it holds */
} fb_input;

/* The caller owns `cells` and `labels`. They need no clearing and must not overlap the grid. Only
 * the first `cols` elements of each row are written. */
typedef struct fb_answer {
    uint8_t *cells;      /* ward: '.' or '#'; walls: '0' to '9' */
    uint32_t *labels;    /* label: 0, or from 1 in the raster order of each region's first cell */
    size_t stride;       /* elements from one row to the next, at least cols */
    uint32_t day;        /* swans */
    uint32_t regions;    /* label */
    size_t layer_stride; /* elements from one layer to the next; 0: rows * stride */
} fb_answer;

/* Allocates the buffer that `input` needs, with stride = cols. Release it with fb_answer_free. */
FB_API fb_status fb_answer_create(const fb_input *input, fb_answer *answer, fb_error *error);
FB_API void fb_answer_free(fb_answer *answer);
/* On a difference in a grid, stores the first differing cell in `where` unless that is NULL. In a
 * volume, its row counts on through the layers. */
FB_API bool fb_answers_equal(const fb_input *input, const fb_answer *first, const fb_answer *second,
                             fb_cell *where);

/* The centroid is (row_sum / area, col_sum / area). The sums are exact, as doubles too. */
typedef struct fb_region_stats {
    uint64_t value;                          /* of the region's cells, read as unsigned */
    uint64_t row_sum, col_sum;               /* over the region's cells */
    uint32_t area, top, left, bottom, right; /* the bounds are inclusive */
    uint32_t front, back;                    /* the first and the last layer: 0 in a flat grid */
    uint64_t layer_sum;
} fb_region_stats, fb_region;

/* Measures a label map that the caller has, into `answer->regions` entries: entry i is label i + 1.
 * The grid's cells are not read, so each `value` is 0. */
FB_API fb_status fb_measure_regions(const fb_input *input, const fb_answer *answer,
                                    fb_region_stats *regions, fb_error *error);

/* Entry i is label i + 1. `regions` comes from malloc, and a table that is used again is only
 * reallocated when it is too small. */
typedef struct fb_region_table {
    fb_region_stats *regions;
    size_t count, capacity;
} fb_region_table;

FB_API void fb_region_table_free(fb_region_table *table);

/* Pairs of opposite sides of a grid. */
#define FB_LEFT_AND_RIGHT 1u
#define FB_TOP_AND_BOTTOM 2u
#define FB_FRONT_AND_BACK 4u

typedef struct fb_region_filter {
    uint32_t min_area; /* smaller regions become background */
    /* So do all but this many of the largest, the earlier winning a tie; 0: all. */
    uint32_t largest;
    uint32_t clear_border; /* regions that touch these sides are dropped before all else */
} fb_region_filter;

/* ---- Variants and plug-ins ---- */

typedef enum fb_isa {
    FB_ISA_BEST = 0,
    FB_ISA_PORTABLE = 1,
    FB_ISA_AVX2 = 2,
    FB_ISA_NEON = 3,
    FB_ISA_AVX512 = 4 /* F, BW, DQ, VL, VBMI, VBMI2, BITALG and VPOPCNTDQ */
} fb_isa;
#define FB_ISA_COUNT 5

/* For FB_ISA_BEST, the name of the set that it stands for on this CPU. NULL if out of range. */
FB_API const char *fb_isa_name(fb_isa isa);
FB_API bool fb_isa_available(fb_isa isa);

/* Told, on the solving thread, that a phase such as "link" starts and the one before it ends. The
 * name is static text, and may come more than once in a solve. Each function may be NULL. */
typedef struct fb_phase_observer {
    void (*enter)(void *user, const char *phase);
    void *user;
    void (*count)(void *user, const char *counter, uint64_t amount); /* see fb_count */
    void (*use_threads)(void *user, uint32_t threads);               /* see fb_report_threads */
} fb_phase_observer;

typedef void fb_loop_task(void *job, uint32_t index);

/* What fb_solve lends a variant for one call. A copy works as well as the original. */
typedef struct fb_context fb_context;
struct fb_context {
    uint32_t threads; /* the most that the variant may use, at least 1 */
    fb_isa isa;       /* never FB_ISA_BEST */
    /* Uncleared memory, aligned to 64 bytes and valid until the variant returns; NULL when there is
     * none. Call it from one thread at a time, and don't free it. */
    void *(*scratch)(fb_context *context, size_t bytes);
    /* Runs task(job, i) for each i below `count`, on at most `threads` threads, and waits for all.
     * There may be only one thread, so no task may wait for another. Call it on the solving thread,
     * and not from a task. */
    void (*parallel_for)(fb_context *context, uint32_t count, fb_loop_task *task, void *job);
    fb_phase_observer observer;       /* for fb_enter_phase */
    fb_region_filter filter;          /* for a variant with FB_FILTERS_REGIONS */
    struct fb_call *call;             /* private */
    const struct fb_variant *variant; /* the one that was called, for fb_parameter_value */
};

/* Says that a phase of the solve starts. Call it on the solving thread. */
static inline void fb_enter_phase(const fb_context *context, const char *phase) {
    if (context->observer.enter) {
        context->observer.enter(context->observer.user, phase);
    }
}

/* Adds to a counter of the variant's own, such as "retries". The name is static text. Call it on
 * the solving thread. */
static inline void fb_count(const fb_context *context, const char *counter, uint64_t amount) {
    if (context->observer.count) {
        context->observer.count(context->observer.user, counter, amount);
    }
}

/* Says that so many threads, the solving one among them, work on a step. The greatest report of a
 * solve is the number that it used. parallel_for reports by itself, so this is for a variant that
 * starts its own threads. Call it on the solving thread. */
static inline void fb_report_threads(const fb_context *context, uint32_t threads) {
    if (context->observer.use_threads) {
        context->observer.use_threads(context->observer.user, threads);
    }
}

/* fb_solve has checked sizes, pointers, strides and positions, and filled in every default:
 * connectivity, cell_bytes, layers and the layer strides are never 0. For wide cells, the problem
 * is the constant that names their width. A swans solver that does not find two swans returns
 * FB_ERROR_INPUT. */
typedef fb_status (*fb_solver)(const fb_input *input, fb_answer *answer, fb_context *context);
/* Labels, and fills the table as fb_label_regions does, growing it with realloc. */
typedef fb_status (*fb_region_solver)(const fb_input *input, fb_answer *answer,
                                      fb_region_table *table, fb_context *context);

typedef struct fb_method {
    fb_solver solve; /* NULL if the variant leaves this problem out */
    const char *description;
} fb_method;

typedef struct fb_named_method {
    const char *problem; /* its name, or FB_ANY_PROBLEM; NULL ends a list */
    fb_method method;
} fb_named_method;
#define FB_ANY_PROBLEM "*"

#define FB_USES_THREADS 1u
#define FB_USES_SIMD 2u
#define FB_ANY_LABEL_ORDER 4u /* labels 1..regions in any order; fb_solve renumbers them */
#define FB_BINARY_ONLY 8u  /* label: takes only grids whose foreground has one value, whichever */
#define FB_WIDE_VALUES 16u /* label: also takes cells of 2, 4 and 8 bytes */
#define FB_VOLUMES 32u     /* also takes grids of several layers */
/* `regions` applies context->filter, and takes an answer without labels. */
#define FB_FILTERS_REGIONS 64u
/* label: heeds input->binary in grids of bytes. Any other variant is handed a copy of 0s and 1s. */
#define FB_HEEDS_BINARY 128u

/* A choice that changes a variant's speed, and never its answer. */
typedef struct fb_parameter {
    const char *name; /* NULL ends a list */
    const char *meaning;
    uint32_t preset;
    uint32_t least, most;     /* of a whole number */
    const char *const *words; /* or else the words that stand for 0, 1 and so on, and then NULL */
} fb_parameter;
#define FB_MAX_PARAMETERS 8u

#define FB_INTERFACE_VERSION 2u

typedef struct fb_variant {
    uint32_t interface_version; /* FB_INTERFACE_VERSION */
    uint32_t traits;            /* the flags above */
    const char *name;
    fb_method ward, walls, swans, label; /* short for rows of `methods` with these names */
    const fb_named_method *methods;      /* may be NULL; the first row that fits counts */
    fb_region_solver regions;            /* NULL: regions are measured from the label map */
    const fb_parameter *parameters;      /* may be NULL */
    struct {
        uint32_t given, values[FB_MAX_PARAMETERS];
    } settings; /* private: fb_variant_configure fills it in */
} fb_variant;

/* Sets a parameter in the caller's copy of a variant, which fb_options can then name. An unknown
 * key or a wrong value gives FB_ERROR_ARGUMENT, says what is expected, and changes nothing. */
FB_API fb_status fb_variant_configure(fb_variant *variant, const char *key, const char *value,
                                      fb_error *error);

/* For a solver: the value of entry `index` of its variant's list of parameters. */
static inline uint32_t fb_parameter_value(const fb_context *context, const fb_parameter *list,
                                          uint32_t index) {
    const fb_variant *variant = context->variant;
    return variant && variant->parameters == list && (variant->settings.given >> index & 1u)
               ? variant->settings.values[index]
               : list[index].preset;
}

/* A plug-in is a shared object that defines this. It need not link against the library. */
FB_API extern const fb_variant fb_plugin;

/* A plug-in may also define any of the next three. */

/* Takes each parameter, before the first solve, in place of fb_plugin.parameters. Returns NULL, or
 * static text that says what is wrong with it. */
FB_API const char *fb_plugin_configure(const char *key, const char *value);

/* Stands for fb_plugin.regions. */
FB_API fb_status fb_plugin_regions(const fb_input *input, fb_answer *answer, fb_region_table *table,
                                   fb_context *context);

/* Defined without a value, it lets code that has no context at hand call FB_MARK_PHASE in place of
 * fb_enter_phase. Whoever measures phases fills it in. */
FB_API extern fb_phase_observer fb_plugin_phases;
#define FB_MARK_PHASE(phase)                                                                       \
    (fb_plugin_phases.enter ? fb_plugin_phases.enter(fb_plugin_phases.user, phase) : (void)0)

/* The built-in variants: static data, or NULL past the end and for an unknown name. */
FB_API size_t fb_variant_count(void);
FB_API const fb_variant *fb_variant_at(size_t index);
FB_API const fb_variant *fb_variant_find(const char *name);
FB_API const fb_variant *fb_variant_default(void);
/* NULL if the variant does not solve the problem. */
FB_API const fb_method *fb_variant_method(const fb_variant *variant, fb_problem problem);
/* The set that the variant is handed when `isa` is asked for. */
FB_API fb_isa fb_variant_isa(const fb_variant *variant, fb_isa isa);

/* ---- Solving ---- */

typedef struct fb_allocator {
    void *(*allocate)(void *user, size_t bytes); /* aligned to 64 bytes, or NULL */
    void (*release)(void *user, void *memory, size_t bytes);
    void *user;
} fb_allocator;

/* Keeps scratch memory, never data, from one solve to the next. One call uses it at a time. */
typedef struct fb_workspace fb_workspace;

/* Copies `allocator`. NULL, or one without `allocate`, means the C library's; one without `release`
 * is never given its memory back. Returns NULL when memory runs out. */
FB_API fb_workspace *fb_workspace_create(const fb_allocator *allocator);
FB_API void fb_workspace_destroy(fb_workspace *workspace);
/* Has each solve report their phases to a copy of `observer`; NULL ends that. */
FB_API void fb_workspace_observe(fb_workspace *workspace, const fb_phase_observer *observer);

#define FB_KEEP_LABEL_ORDER 1u /* don't renumber after an FB_ANY_LABEL_ORDER variant */
#define FB_FORCE_THREADS 2u    /* split even a grid too small to gain from it, as tests want */
#define FB_KNOWN_BINARY 4u     /* spare an FB_BINARY_ONLY variant the pass that checks the grid */
/* label: number the regions by their first cells with the column as the slowest axis and the layer
 * as the fastest. That is the raster order of a Fortran array that is passed as its transpose. */
#define FB_COLUMN_MAJOR 8u

typedef struct fb_options {
    const fb_variant *variant; /* NULL: the default */
    uint32_t threads;          /* an upper bound; 0: fb_default_threads() */
    fb_isa isa;
    uint32_t flags; /* those above */
} fb_options;

/* OpenMP's default team size, or 1 in a build without OpenMP. */
FB_API uint32_t fb_default_threads(void);

/* `options` and `workspace` may be NULL. After an error the answer's contents are undefined. */
FB_API fb_status fb_solve(const fb_input *input, fb_answer *answer, const fb_options *options,
                          fb_workspace *workspace, fb_error *error);

/* Solves label, drops the regions that `filter` refuses, numbers the rest from 1 in raster order
 * and measures them. Each of `answer->labels`, `filter` and `table` may be NULL, and the work for
 * it is then left out. */
FB_API fb_status fb_label_regions(const fb_input *input, fb_answer *answer,
                                  const fb_region_filter *filter, fb_region_table *table,
                                  const fb_options *options, fb_workspace *workspace,
                                  fb_error *error);

/* The next two take label's input, and write 0 or 1 to `answer->cells`. They run on rowsweep's
 * engine, whatever the variant. */

/* 1 for all but the background that is connected to one of `sides`. */
FB_API fb_status fb_fill_holes(const fb_input *input, uint32_t sides, fb_answer *answer,
                               const fb_options *options, fb_workspace *workspace, fb_error *error);
/* 1 for the cells that have the seed's value, even the background's, and are connected to it. */
FB_API fb_status fb_flood_region(const fb_input *input, uint32_t layer, fb_cell seed,
                                 fb_answer *answer, const fb_options *options,
                                 fb_workspace *workspace, fb_error *error);

/* An entry for each value of the grid but the background, connected or not, by rising value. */
FB_API fb_status fb_measure_values(const fb_input *input, fb_region_table *table, fb_error *error);

typedef enum fb_number_type {
    FB_NUMBER_UNSIGNED = 0,
    FB_NUMBER_SIGNED = 1,
    FB_NUMBER_FLOAT = 2
} fb_number_type;

typedef struct fb_intensity {
    double sum, min, max; /* a NaN among the cells makes all three NaN */
} fb_intensity;

/* Entry i is about the cells of `image` at which `map` holds values[i]. The values must rise; NULL
 * stands for 1 to `count`. The grids have one size. Floats have 4 or 8 bytes. */
FB_API fb_status fb_measure_intensity(const fb_grid *map, const uint64_t *values, size_t count,
                                      const fb_grid *image, fb_number_type type,
                                      fb_intensity *intensities, fb_error *error);

/* ---- Cases: inputs as files hold them ---- */

/* What fb_read took a file's cells for. */
typedef enum fb_content {
    FB_CONTENT_CHARACTERS = 0, /* problem text or a map */
    FB_CONTENT_NUMBERS = 1,    /* an array, a table, or an image whose reading the options chose */
    FB_CONTENT_MASK = 2,       /* an image of one or two values */
    FB_CONTENT_LABELS = 3,     /* flat patches of classes or instances */
    FB_CONTENT_SOFT_MASK = 4,  /* a mask with blurred or noisy edges */
    FB_CONTENT_PHOTOGRAPH = 5
} fb_content;

/* How a file was read. It is all zeros in a case that fb_read did not make. */
typedef struct fb_read_record {
    fb_content content;
    char summary[200]; /* for people, such as "a PNG image; a label image, read by value" */
} fb_read_record;

/* Owns what `input` points to. Release it with fb_case_free, which also takes a zeroed case. Cells
 * are the file's characters, but for label, where background is 0 and a 0/1 grid has 0 and '1'. A
 * function that fails to make a case leaves it zeroed. */
typedef struct fb_case {
    fb_input input;
    uint8_t *cells;   /* input.grid.cells, writable; NULL when they are borrowed */
    fb_cell start;    /* ward */
    const char *trip; /* ward: trip_length of U D L R W, not terminated */
    size_t trip_length;
    void *storage[4]; /* private: what fb_case_free passes to free */
    fb_read_record record;
} fb_case;

/* A case of uncleared cells without gaps, and an empty trip from (0, 0). */
FB_API fb_status fb_case_create(fb_problem problem, uint32_t rows, uint32_t cols, fb_case *result,
                                fb_error *error);
FB_API fb_status fb_case_create_shaped(fb_problem problem, fb_shape shape, fb_case *result,
                                       fb_error *error);
/* Copies the trip and walks it to set input.wards and input.last. An error changes nothing. */
FB_API fb_status fb_case_set_trip(fb_case *instance, fb_cell start, const char *trip, size_t length,
                                  fb_error *error);
FB_API void fb_case_free(fb_case *instance);
/* What the file held for a cell of this value: a number with its sign, a digit's number, or another
 * character's code point. */
FB_API int64_t fb_case_value(const fb_case *instance, uint64_t cell);

#define FB_READ_BORROW 1u       /* the case may point into the bytes, which must outlive it */
#define FB_READ_INVERT 2u       /* maps and images: swap foreground and background */
#define FB_READ_THRESHOLD 4u    /* `threshold` is set */
#define FB_READ_MERGE_WARDS 8u  /* input.wards may leave out a cell that it already holds */
#define FB_READ_VALUES 16u      /* label: cells keep their stored values, and equal ones connect */
#define FB_READ_NONZERO 32u     /* label: every stored value but 0 is the same foreground */
#define FB_READ_WIDE 64u        /* values past a byte make a case of FB_LABEL_16, _32 or _64 */
#define FB_READ_FOREGROUND 128u /* `background` names the foreground instead */
#define FB_READ_HEADER 256u     /* tables: the first row names the columns */
#define FB_READ_NO_HEADER 512u  /* tables: the first row is cells */
#define FB_READ_INDEX 1024u     /* tables: the first column names the rows */
#define FB_READ_NO_INDEX 2048u  /* tables: the first column is cells */
#define FB_READ_VOLUME 4096u    /* what may be colours, channels or times is a volume's slices */

typedef struct fb_read_options {
    uint32_t flags;
    /* The least value that is foreground. For an image of integers, a whole number from 0 to 255 is
     * a luma on that scale. Any other is compared with the stored numbers. */
    double threshold;
    /* label: the background; NULL is "0". For text of characters it lists characters. Otherwise it
     * lists whole numbers or #RRGGBB colours, with commas between. */
    const char *background;
    void (*warn)(void *user, uint64_t line, const char *message); /* may be NULL */
    void *user;
    uint32_t page; /* label: the one slice of a volume to read, from 1; 0: all */
} fb_read_options;

/* Reads problem text, also as editors and spreadsheets save it. For label, the content may also be
 * a map, an image, a NumPy array or a table of numbers, perhaps in gzip. With none of
 * FB_READ_THRESHOLD, _VALUES and _NONZERO, the content decides. A format left out of the build
 * gives FB_ERROR_UNSUPPORTED. `options` may be NULL. */
FB_API fb_status fb_read(fb_problem problem, const void *bytes, size_t size,
                         const fb_read_options *options, fb_case *result, fb_error *error);
/* Accepts only the judge's exact format and limits. */
FB_API fb_status fb_check(fb_problem problem, const void *bytes, size_t size, fb_error *error);

/* The writers flush the stream and leave it open. */
FB_API fb_status fb_write_case(FILE *stream, const fb_case *instance, fb_error *error);
FB_API fb_status fb_write_answer(FILE *stream, const fb_input *input, const fb_answer *answer,
                                 fb_error *error);

typedef enum fb_label_format {
    FB_LABELS_NPY = 0,
    FB_LABELS_TEXT = 1,
    FB_LABELS_PNG = 2,
    FB_LABELS_TIFF = 3
} fb_label_format;

/* A volume can't be written as PNG. */
FB_API fb_status fb_write_labels(FILE *stream, fb_label_format format, const fb_input *input,
                                 const fb_answer *answer, fb_error *error);

/* A CSV row per region, with positions from 1 and the values that the case's file held. */
FB_API fb_status fb_write_statistics(FILE *stream, const fb_case *instance,
                                     const fb_region_table *table, fb_error *error);

#ifdef __cplusplus
}
#endif

#endif
