#include "variants/auto/estimate.h"

/* Costs in sixteenths of a visit. */
enum { PER_WORD = 2, PER_CHANGED_WORD = 6, PER_RUN = 2, PER_VISIT = 16 };

/* Odd, so that the sample does not fall in step with a pattern of even period. */
enum { ROW_STEP = 61 };

size_t fb_labelling_cost(const fb_shape *shape, uint64_t *scratch) {
    size_t cost = 0, sampled = 0;
    uint32_t rows = shape->grid.rows;
    for (uint32_t row = fb_min(rows, ROW_STEP) / 2; row < rows; row += ROW_STEP, sampled++) {
        fb_joins joins = fb_join_row(shape, row, row > 0, scratch);
        for (size_t word = 0; word < shape->words; word++) {
            cost += PER_WORD;
            if (joins.up[word] != FB_ALL_BITS) {
                uint32_t runs = fb_count_bits(joins.members[word] & ~joins.left[word]);
                cost += PER_CHANGED_WORD + PER_RUN * runs;
            }
        }
    }
    return sampled ? cost * rows / sampled / PER_VISIT : 0;
}
