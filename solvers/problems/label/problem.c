/* label: connected-component labelling. 0 is background, and a region is a connected set of cells
 * with one other value. The answer numbers the regions from 1, in the raster order of their first
 * cells. */
#include <floodbench/error.h>
#include <floodbench/problem.h>
#include <floodbench/text.h>

const uint32_t *fb_connectivities(fb_shape shape) {
    static const uint32_t flat[] = {4, 8, 0}, volume[] = {6, 18, 26, 0};
    return shape.layers > 1 ? volume : flat;
}

static fb_status check_connectivity(const fb_input *input, fb_error *error) {
    for (const uint32_t *known = fb_connectivities(fb_grid_shape(&input->grid)); *known; known++) {
        if (input->connectivity == *known) {
            return FB_OK;
        }
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT, "found connectivity %u, expected %s",
                   input->connectivity,
                   input->grid.layers > 1 ? "6, 18 or 26 for a volume" : "4 or 8");
}

static uint64_t naive_passes(const fb_input *input) {
    return fb_shape_cells(fb_grid_shape(&input->grid));
}

static const fb_problem_info info = {
    .problem = FB_LABEL,
    .name = "label",
    .summary = "connected regions of equal value, 4- or 8-connected",
    .judge_side = 1500,
    .time_limit_ms = 2000,
    .memory_limit_mb = 512,
};

const fb_problem_descriptor fb_label = {
    .info = &info,
    .problem = FB_LABEL,
    .benchmark_side = 1000,
    .least_cells = 1,
    .has_connectivity = true,
    .has_volumes = true,
    .has_values = true,
    .answer_kind = FB_ANSWER_LABELS,
    .text = &fb_label_text,
    .check_input = check_connectivity,
    .naive_passes = naive_passes,
};
