/* Region statistics and filters: what the general routine and rowsweep's own have in common. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_REGIONS_H
#define FLOODBENCH_PROBLEMS_LABEL_REGIONS_H

#include <floodbench.h>

static inline bool fb_filters(fb_region_filter filter) {
    return filter.min_area > 1 || filter.largest;
}

/* Room for `count` regions and `spare` entries after them. The contents are lost. */
bool fb_resize_table(fb_region_table *table, size_t count, size_t spare);

/* Drops the regions that the filter refuses. `renamed` gets each old label's new one, or 0, and
 * starts with the background's. */
void fb_filter_table(fb_region_table *table, fb_region_filter filter, uint32_t *renamed);

/* A row of a label map is cut into runs in pieces of this length. */
enum { FB_MOST_LISTED_LABELS = 2048 };

#endif
