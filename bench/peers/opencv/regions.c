/* label with statistics. connectedComponentsWithStats takes two values only, and a call of it for
 * each value would be far slower than labelling first and measuring the runs afterwards. */
#include "peer.h"

#include <stdlib.h>
#include <string.h>

bool resize_table(fb_region_table *table, size_t count) {
    if (count > table->capacity) {
        fb_region_stats *grown = realloc(table->regions, count * sizeof *grown);
        if (!grown) {
            return false;
        }
        table->regions = grown;
        table->capacity = count;
    }
    table->count = count;
    return true;
}

static void add_run(fb_region_stats *region, uint8_t value, uint32_t row, uint32_t first,
                    uint32_t last) {
    const uint64_t length = last - first + 1;
    if (region->area == 0) {
        *region = (fb_region_stats){.value = value, .top = row, .left = first};
    }
    region->area += (uint32_t)length;
    region->row_sum += length * row;
    region->col_sum += length * (first + last) / 2;
    region->bottom = row;
    region->left = first < region->left ? first : region->left;
    region->right = last > region->right ? last : region->right;
}

static void measure_runs(const fb_grid *grid, const fb_answer *answer, fb_region_stats *regions) {
    memset(regions, 0, answer->regions * sizeof *regions);
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint32_t *labels = answer->labels + row * answer->stride;
        for (uint32_t first = 0, col = 0; col < grid->cols; col++) {
            if (col + 1 == grid->cols || labels[col + 1] != labels[col]) {
                if (labels[col]) {
                    add_run(&regions[labels[col] - 1], fb_grid_row(grid, row)[col], row, first,
                            col);
                }
                first = col + 1;
            }
        }
    }
}

static fb_status label_many_values(const fb_input *input, fb_answer *answer, fb_region_table *table,
                                   fb_context *context) {
    fb_status status = peer_label(input, answer, context);
    if (status != FB_OK) {
        return status;
    }
    if (!resize_table(table, answer->regions)) {
        return FB_ERROR_MEMORY;
    }
    measure_runs(&input->grid, answer, table->regions);
    return FB_OK;
}

fb_status fb_plugin_regions(const fb_input *input, fb_answer *answer, fb_region_table *table,
                            fb_context *context) {
    uint8_t foreground = 0;
    fb_status status = imgproc_use_threads(context->threads);
    if (status != FB_OK) {
        return status;
    }
    if (!is_two_valued(&input->grid, &foreground)) {
        return label_many_values(input, answer, table, context);
    }
    status = imgproc_label_regions(&input->grid, input->connectivity, answer, table);
    for (size_t i = 0; status == FB_OK && i < table->count; i++) {
        table->regions[i].value = foreground;
    }
    return status;
}
