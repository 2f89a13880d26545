#include "variants/auto/estimate.h"

/* Relative costs, fitted to timings of rowsweep and bitset. */
enum { PER_WORD = 2, PER_CHANGED_WORD = 5, PER_RUN = 1, PER_VISIT = 32 };

/* Odd, so that the sample does not fall in step with a pattern of even period. */
enum { ROW_STEP = 61 };

fb_estimate fb_estimate_shape(const fb_shape *shape, uint64_t *scratch) {
    size_t cost = 0, sampled_rows = 0, members = 0, links = 0;
    uint32_t rows = shape->grid.rows, row = fb_min(rows, ROW_STEP) / 2;
    do {
        fb_pack_members(shape, row - (row > 0));
        fb_pack_members(shape, row);
        fb_joins joins = fb_join_row(shape, row, row > 0, scratch);
        fb_row_counts counts = shape->kernels->count_joins(&joins, shape->words);
        cost += PER_WORD * shape->words + PER_CHANGED_WORD * counts.changed_words +
                PER_RUN * counts.changed_runs;
        members += counts.members;
        links += counts.links;
        sampled_rows++;
    } while ((row += ROW_STEP) < rows);
    /* Without cycles, regions of n cells have (n - 1) / n links a cell. */
    return (fb_estimate){cost * rows / sampled_rows / PER_VISIT, 2 * links < members};
}
