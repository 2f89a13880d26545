/* Numbering regions in column-major order: by sorting the places of their first cells. */
#include "core/call.h"
#include "problems/label/regions.h"

#include <string.h>

/* Radix sort, from the lowest digit up, of `count` items by their upper halves, which are below
 * `limit`. Returns whichever of the two arrays ends up holding them. */
static const uint64_t *sort_items(uint64_t *items, uint64_t *spare, size_t count, size_t limit) {
    enum { FEW = 4096, SHORT_DIGIT = 6, LONG_DIGIT = 11 };
    const int digit_bits = count < FEW ? SHORT_DIGIT : LONG_DIGIT;
    const uint32_t digits = 1u << digit_bits;
    uint32_t starts[1 << LONG_DIGIT];
    for (int shift = 0; count > 1 && (limit - 1) >> shift; shift += digit_bits) {
        memset(starts, 0, digits * sizeof *starts);
        for (size_t i = 0; i < count; i++) {
            starts[items[i] >> 32 >> shift & (digits - 1)]++;
        }
        for (uint32_t digit = 0, before = 0; digit < digits; digit++) {
            uint32_t own = starts[digit];
            starts[digit] = before;
            before += own;
        }
        for (size_t i = 0; i < count; i++) {
            spare[starts[items[i] >> 32 >> shift & (digits - 1)]++] = items[i];
        }
        uint64_t *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

/* Entry i becomes what entry order[i] was. */
static bool reorder_table(fb_region_table *table, const uint64_t *order, fb_context *context) {
    fb_region_stats *copies = FB_SCRATCH(context, fb_region_stats, table->count);
    if (!copies) {
        return false;
    }
    memcpy(copies, table->regions, table->count * sizeof *copies);
    for (size_t i = 0; i < table->count; i++) {
        table->regions[i] = copies[(uint32_t)order[i]];
    }
    return true;
}

bool fb_arrange_regions(fb_region_table *table, const uint32_t *firsts, fb_shape shape,
                        uint32_t *renamed, fb_context *context) {
    const size_t count = table->count;
    if (!firsts) {
        fb_filter_table(table, context->filter, shape, renamed);
        return true;
    }
    uint64_t *items = FB_SCRATCH(context, uint64_t, 2 * count);
    uint32_t *kept = FB_SCRATCH(context, uint32_t, count + 1);
    if (!items || !kept) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        items[i] = (uint64_t)firsts[i] << 32 | i;
    }
    const uint64_t *order = sort_items(items, items + count, count, fb_shape_cells(shape));
    const bool filters = fb_filters(context->filter);
    if (table->regions && !reorder_table(table, order, context)) {
        return false;
    }
    if (table->regions && filters) {
        fb_filter_table(table, context->filter, shape, kept);
    }
    renamed[0] = 0;
    for (uint32_t i = 0; i < count; i++) {
        renamed[(uint32_t)order[i] + 1] = table->regions && filters ? kept[i + 1] : i + 1;
    }
    return true;
}
