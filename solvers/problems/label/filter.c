/* Tables of regions, and filtering them. */
#include "problems/label/regions.h"

#include <stdlib.h>
#include <sys/mman.h>

void fb_region_table_free(fb_region_table *table) {
    if (table) {
        free(table->regions);
        *table = (fb_region_table){0};
    }
}

/* Every entry is about to be written, and faulting in small pages would cost more than that. */
static void ask_for_huge_pages(void *memory, size_t bytes) {
    enum { HUGE_PAGE = 2 << 20 };
    size_t lead = -(uintptr_t)memory % HUGE_PAGE;
    if (bytes >= lead + HUGE_PAGE) {
        madvise((uint8_t *)memory + lead, (bytes - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
}

bool fb_resize_table(fb_region_table *table, size_t count, size_t spare) {
    if (table->capacity < count + spare) {
        fb_region_table_free(table);
        table->regions = malloc((count + spare) * sizeof *table->regions);
        if (!table->regions) {
            return false;
        }
        table->capacity = count + spare;
        ask_for_huge_pages(table->regions, table->capacity * sizeof *table->regions);
    }
    table->count = count;
    return true;
}

/* Regions above `area` stay, and so do the first `ties` that have just that area. */
typedef struct cutoff {
    uint32_t area, ties;
} cutoff;

/* Radix selection of the area of rank `wanted` from the top, a byte at a time: four passes,
 * whatever the areas are. */
static cutoff select_largest(const fb_region_table *table, uint32_t wanted) {
    cutoff found = {0, wanted};
    for (int shift = 24; shift >= 0; shift -= 8) {
        uint32_t counts[256] = {0}, digit = 255;
        for (size_t i = 0; i < table->count; i++) {
            uint32_t area = table->regions[i].area;
            counts[area >> shift & 255] += (area ^ found.area) >> shift >> 8 == 0;
        }
        for (; counts[digit] < found.ties; digit--) {
            found.ties -= counts[digit];
        }
        found.area |= digit << shift;
    }
    return found;
}

static bool touches(const fb_region_stats *region, uint32_t sides, fb_shape shape) {
    return ((sides & FB_LEFT_AND_RIGHT) &&
            (region->left == 0 || region->right + 1 == shape.cols)) ||
           ((sides & FB_TOP_AND_BOTTOM) &&
            (region->top == 0 || region->bottom + 1 == shape.rows)) ||
           ((sides & FB_FRONT_AND_BACK) &&
            (region->front == 0 || region->back + 1 == shape.layers));
}

/* A region on the border loses its area, so it is the last to count among the largest. */
void fb_filter_table(fb_region_table *table, fb_region_filter filter, fb_shape shape,
                     uint32_t *renamed) {
    for (size_t i = 0; filter.clear_border && i < table->count; i++) {
        table->regions[i].area *= !touches(&table->regions[i], filter.clear_border, shape);
    }
    filter.min_area += !filter.min_area;
    uint32_t kept = 0;
    uint32_t largest = filter.largest;
    cutoff least = largest && largest < table->count ? select_largest(table, largest) : (cutoff){0};
    renamed[0] = 0;
    for (size_t i = 0; i < table->count; i++) {
        uint32_t area = table->regions[i].area;
        bool wins_tie = area == least.area && least.ties;
        bool stays = area >= filter.min_area && (area > least.area || wins_tie);
        least.ties -= wins_tie;
        table->regions[kept] = table->regions[i];
        kept += stays;
        renamed[i + 1] = stays ? kept : 0;
    }
    table->count = kept;
}
