/* Making one valid case from another. The source is left alone; after an error the result is
 * zeroed. FB_ERROR_INPUT means that the edit would leave no instance of the problem. */
#ifndef FLOODBENCH_GENERATORS_CASES_EDIT_H
#define FLOODBENCH_GENERATORS_CASES_EDIT_H

#include "generators/staging.h"

/* Transposing comes before the flips. */
enum { ORIENT_TRANSPOSE = 1, ORIENT_FLIP_ROWS = 2, ORIENT_FLIP_COLS = 4, ORIENTATION_COUNT = 8 };

typedef struct band {
    uint32_t first, count;
} band;

/* Either an orientation or dropped bands, never both. Zeros change nothing. */
struct reshaping {
    uint32_t orientation;
    band dropped_rows, dropped_cols, dropped_layers;
};

/* Where a cell ends up. One on a dropped line moves to the next line that stays. */
fb_cell move_cell(const reshaping *change, const fb_grid *target, fb_cell cell);

fb_status case_copy(const fb_case *source, fb_case *result, fb_error *error);
fb_status case_orient(const fb_case *source, uint32_t orientation, fb_case *result,
                      fb_error *error);
/* Lets `paint` change the cells of a copy, then puts back what it needs of the cast. */
fb_status case_repaint(const fb_case *source, void (*paint)(fb_case *instance, void *user),
                       void *user, fb_case *result, fb_error *error);

/* What a shrinker may try; NULL past the last. Cuts make a case smaller: rows, columns, then the
 * problem's own. Simplifications make it plainer: cells, names of values, then the problem's own.
 * No chain of them leads back to a case that it has left. */
const case_edit *case_cut(fb_problem problem, size_t index);
const case_edit *case_simplification(fb_problem problem, size_t index);

/* A cut for problems that have volumes. It leaves at least two layers, so that a volume stays one.
 */
uint32_t case_layer_count(const fb_case *instance);
fb_status case_drop_layers(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                           fb_error *error);

/* The extent of an edit that acts on cells, in raster order. */
uint32_t case_cell_count(const fb_case *instance);

/* Equal cases have equal hashes, on every platform. */
uint64_t case_hash(const fb_case *instance);
/* FNV-1a, carried on from `hash`. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
