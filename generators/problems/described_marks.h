/* Keeping a described problem's forced cells and its counts of marks. */
#ifndef FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_MARKS_H
#define FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_MARKS_H

#include "generators/problems/described.h"

/* The first two marks, of two kinds if there are two, go to the anchors. The others follow them
 * for CAST_TOGETHER, and are scattered over open cells for any other cast. */
typedef struct mark_layout {
    case_cast cast;
    fb_cell anchors[2];
    uint32_t counts[MOST_MARKS]; /* within the rules; cut to what the grid holds */
} mark_layout;

bool marks_fit(const grid_rules *rules, fb_shape size);
/* Whether they do, and the limit on cells leaves room for the fewest other grids. */
bool grid_fits(const grid_rules *rules, fb_shape size);
/* The squarest size that takes one of `parts` equal shares of the limit on cells, or as little more
 * as the sides allow. */
fb_shape largest_size(const grid_rules *rules, uint32_t parts);
/* The size with the most columns, or else the most rows, under the limit on cells. */
fb_shape longest_size(const grid_rules *rules, bool wide);
/* How many cells the problem does not force. */
uint32_t free_cell_count(const grid_rules *rules, fb_shape size);
uint32_t count_marks(const fb_case *instance, uint32_t kind);

void force_cells(fb_case *instance);
/* Replaces all marks. */
void place_marks(fb_case *instance, const mark_layout *layout, random_stream *random);
/* Makes an edited grid legal with as few changes as it can. A mark that is missed comes back where
 * the source had it. */
void restore_marks(const fb_case *source, const reshaping *change, fb_case *result);

#endif
