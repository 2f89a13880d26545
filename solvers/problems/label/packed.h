/* The solvers of label that work on packed bits. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_PACKED_H
#define FLOODBENCH_PROBLEMS_LABEL_PACKED_H

#include "engines/plane.h"
#include "problems/label/regions.h"

FB_PER_SET_SOLVERS(label);

/* fb_label_regions, from the runs. */
fb_status fb_regions_rowsweep(const fb_input *input, fb_answer *answer, fb_region_table *table,
                              fb_context *context) FB_PER_SET(fb_regions_rowsweep);
/* The same, perhaps with FB_COLUMN_MAJOR, for which `table` may be NULL. */
fb_status fb_arrange_rowsweep(const fb_input *input, fb_answer *answer, fb_region_table *table,
                              bool column_major, fb_context *context)
    FB_PER_SET(fb_arrange_rowsweep);
/* Writes 0 or 1 to each of the answer's cells. */
fb_status fb_mask_rowsweep(const fb_input *input, const fb_mask_request *wanted, fb_answer *answer,
                           fb_context *context) FB_PER_SET(fb_mask_rowsweep);
/* Lists where each run of equal cells starts in the first piece of `count`, and then where the
 * last ends. Returns their number. `starts` needs 16 entries more than a piece has. */
uint32_t fb_list_equal_runs(const uint8_t *cells, uint32_t cell_bytes, uint32_t count,
                            uint32_t *starts) FB_PER_SET(fb_list_equal_runs);

#define FB_LABEL_RULE ((fb_rule){.selects = true, .selection = FB_NONZERO, .by_value = true})

#endif
