/* Region statistics and filters: what the general routine and rowsweep's own have in common. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_REGIONS_H
#define FLOODBENCH_PROBLEMS_LABEL_REGIONS_H

#include <floodbench/shape.h>

/* Refuses an input of another problem. NULL is left to the checks that follow. */
fb_status fb_check_is_label(const fb_input *input, fb_error *error);

static inline bool fb_filters(fb_region_filter filter) {
    return filter.min_area > 1 || filter.largest || filter.clear_border;
}

/* Room for `count` regions and `spare` entries after them. The contents are lost. */
bool fb_resize_table(fb_region_table *table, size_t count, size_t spare);

/* Drops the regions that the filter refuses. `renamed` gets each old label's new one, or 0, and
 * starts with the background's. */
void fb_filter_table(fb_region_table *table, fb_region_filter filter, fb_shape shape,
                     uint32_t *renamed);

static inline uint32_t fb_column_major_place(fb_shape shape, uint32_t layer, uint32_t row,
                                             uint32_t col) {
    return (col * shape.rows + row) * shape.layers + layer;
}

/* fb_filter_table with the context's filter. Before that, unless `firsts` is NULL, the regions are
 * sorted by these places of their first cells; the table may then have only its count. False if
 * memory runs out. */
bool fb_arrange_regions(fb_region_table *table, const uint32_t *firsts, fb_shape shape,
                        uint32_t *renamed, fb_context *context);

/* A mask of some regions of the cells that hold `value`, or with `others` of the rest. */
typedef struct fb_mask_request {
    uint64_t value;
    bool others;
    bool inverts;   /* the mask has all other cells instead */
    uint32_t sides; /* the regions that touch these */
    bool has_seed;  /* and the one that holds this */
    uint32_t seed_layer;
    fb_cell seed;
} fb_mask_request;

/* A row of a label map is cut into runs in pieces of this length. */
enum { FB_MOST_LISTED_LABELS = 2048 };

#endif
