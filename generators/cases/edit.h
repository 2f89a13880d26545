/* Making one valid case from another. The source is left alone; after an error the result is
 * zeroed. FB_ERROR_INPUT means that the edit would leave no instance of the problem. */
#ifndef FLOODBENCH_GENERATORS_CASES_EDIT_H
#define FLOODBENCH_GENERATORS_CASES_EDIT_H

#include <floodbench.h>

/* Transposing comes before the flips. */
enum { ORIENT_TRANSPOSE = 1, ORIENT_FLIP_ROWS = 2, ORIENT_FLIP_COLS = 4, ORIENTATION_COUNT = 8 };

fb_status case_copy(const fb_case *source, fb_case *result, fb_error *error);
fb_status case_orient(const fb_case *source, uint32_t orientation, fb_case *result,
                      fb_error *error);

/* A reduction acts on `count` rows, columns, steps or cells, from `first` on. */
typedef fb_status case_reduction(const fb_case *source, uint32_t first, uint32_t count,
                                 fb_case *result, fb_error *error);

/* A swan or a walker on a dropped line moves to the next line that stays. */
case_reduction case_drop_rows, case_drop_cols;
/* Later steps that would now leave the grid go too. */
case_reduction case_drop_steps;
/* Moves the start instead, so that the rest of the trip stays where it was. */
case_reduction case_skip_steps;
/* Gives cells, counted in raster order, the plainest value. Swans stay. If none would change, that
 * is FB_ERROR_INPUT, and costs no copy. */
case_reduction case_clear_cells;

/* Renames letters or labels to the plainest ones, in order of appearance. */
fb_status case_rename_values(const fb_case *source, fb_case *result, fb_error *error);

/* Equal cases have equal hashes, on every platform. */
uint64_t case_hash(const fb_case *instance);

#endif
