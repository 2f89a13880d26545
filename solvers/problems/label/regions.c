/* Region statistics from a label map, which serves any variant. A row is taken a run of equal
 * labels at a time. */
#include "problems/label/regions.h"

#include "core/call.h"
#include "core/solve.h"
#include "simd/bits.h"
#include "simd/sets.h"

#include <floodbench/error.h>
#include <floodbench/problem.h>

typedef uint32_t run_lister(const uint32_t *labels, uint32_t count, uint32_t *starts);
FB_COPIES(run_lister, fb_list_equal_runs);

static inline void add_run(const fb_grid *grid, fb_region_stats *region, uint32_t layer,
                           uint32_t row, uint32_t first, uint32_t last) {
    if (region->area == 0) {
        uint64_t value = grid ? fb_grid_value(grid, row, first) : 0;
        *region = (fb_region_stats){.value = value, .front = layer, .top = row, .left = first};
    }
    uint32_t length = last - first + 1;
    region->area += length;
    region->layer_sum += (uint64_t)length * layer;
    region->row_sum += (uint64_t)length * row;
    region->col_sum += (uint64_t)length * (first + last) / 2;
    region->back = layer;
    region->top = fb_min(region->top, row);
    region->bottom = fb_max(region->bottom, row);
    region->left = fb_min(region->left, first);
    region->right = fb_max(region->right, last);
}

/* Each region's area must be 0. `cells` may be NULL. Returns a label that is past the count, or
 * else 0. */
static uint32_t measure_layer(fb_shape shape, const fb_grid *cells, uint32_t layer,
                              const fb_answer *answer, fb_isa isa, fb_region_stats *regions) {
    run_lister *list_runs = FB_COPY_FOR(isa, fb_list_equal_runs);
    uint32_t starts[FB_MOST_LISTED_LABELS + 16], most = answer->regions;
    for (uint32_t row = 0; row < shape.rows; row++) {
        for (uint32_t col = 0; col < shape.cols; col += FB_MOST_LISTED_LABELS) {
            const uint32_t *labels =
                answer->labels + fb_answer_offset(answer, shape.rows, layer, row) + col;
            uint32_t count = list_runs(labels, shape.cols - col, starts);
            for (uint32_t i = 0; i < count; i++) {
                uint32_t label = labels[starts[i]];
                if (label > most) {
                    return label;
                }
                if (label) {
                    add_run(cells, &regions[label - 1], layer, row, col + starts[i],
                            col + starts[i + 1] - 1);
                }
            }
        }
    }
    return 0;
}

/* The same for all layers. The grid may have no cells. */
static uint32_t measure_map(fb_grid grid, const fb_answer *answer, fb_isa isa,
                            fb_region_stats *regions) {
    uint32_t stray = 0;
    for (uint32_t layer = 0; layer < grid.layers && !stray; layer++) {
        fb_grid flat = grid.cells ? fb_grid_layer(&grid, layer) : grid;
        stray = measure_layer(fb_grid_shape(&grid), grid.cells ? &flat : NULL, layer, answer, isa,
                              regions);
    }
    return stray;
}

fb_status fb_measure_regions(const fb_input *input, const fb_answer *answer,
                             fb_region_stats *regions, fb_error *error) {
    if (!input || !answer || !answer->labels || (!regions && answer->regions)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input, the labels or the regions are NULL");
    }
    for (uint32_t i = 0; i < answer->regions; i++) {
        regions[i] = (fb_region_stats){0};
    }
    fb_grid outline = fb_grid_over(NULL, fb_input_shape(input));
    uint32_t stray = measure_map(outline, answer, FB_ISA_BEST, regions);
    return stray ? FB_FAIL(error, FB_ERROR_ARGUMENT, "found label %u in a map of %u regions", stray,
                           answer->regions)
                 : FB_OK;
}

static fb_status label_and_measure(const fb_request *request, fb_answer *map, fb_context *context) {
    const fb_grid *grid = &request->input.grid;
    fb_request ordered = *request;
    ordered.options.flags &= ~FB_KEEP_LABEL_ORDER;
    fb_status status = fb_run_method(&ordered, map, context);
    if (status != FB_OK || map->regions > fb_shape_cells(fb_grid_shape(grid))) {
        return status != FB_OK ? status : FB_ERROR_ARGUMENT;
    }
    fb_enter_phase(context, "measure");
    if (!fb_resize_table(request->table, map->regions, 1)) {
        return FB_ERROR_MEMORY;
    }
    fb_region_stats *regions = request->table->regions;
    for (size_t i = 0, count = map->regions; i < count; i++) {
        regions[i].area = 0;
    }
    return measure_map(*grid, map, context->isa, regions) ? FB_ERROR_ARGUMENT : FB_OK;
}

static fb_status apply_filter(const fb_request *request, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &request->input.grid;
    fb_enter_phase(context, "filter");
    uint32_t *renamed = FB_SCRATCH(context, uint32_t, request->table->count + 1);
    if (!renamed) {
        return FB_ERROR_MEMORY;
    }
    fb_filter_table(request->table, request->filter, renamed);
    for (uint32_t row = 0; answer->labels && row < grid->layers * grid->rows; row++) {
        uint32_t *labels = answer->labels +
                           fb_answer_offset(answer, grid->rows, row / grid->rows, row % grid->rows);
        for (uint32_t col = 0; col < grid->cols; col++) {
            labels[col] = renamed[labels[col]];
        }
    }
    answer->regions = (uint32_t)request->table->count;
    return FB_OK;
}

/* The variant's own routine is used if it can do all that is asked. */
static fb_status find_regions(const fb_request *request, fb_answer *answer, fb_context *context) {
    const fb_variant *variant = request->options.variant;
    bool filters = fb_filters(request->filter);
    bool in_order =
        !(variant->traits & FB_ANY_LABEL_ORDER) || (request->options.flags & FB_KEEP_LABEL_ORDER);
    if (variant->regions && in_order && request->input.grid.layers == 1 &&
        ((variant->traits & FB_FILTERS_REGIONS) || (answer->labels && !filters))) {
        return variant->regions(&request->input, answer, request->table, context);
    }
    fb_answer map = *answer;
    if (!map.labels) {
        fb_shape shape = fb_grid_shape(&request->input.grid);
        map = (fb_answer){.labels = FB_SCRATCH(context, uint32_t, fb_shape_cells(shape)),
                          .stride = shape.cols,
                          .layer_stride = (size_t)shape.rows * shape.cols};
    }
    fb_status status = map.labels ? label_and_measure(request, &map, context) : FB_ERROR_MEMORY;
    answer->regions = map.regions;
    return status == FB_OK && filters ? apply_filter(request, answer, context) : status;
}

fb_status fb_label_regions(const fb_input *input, fb_answer *answer, const fb_region_filter *filter,
                           fb_region_table *table, const fb_options *options,
                           fb_workspace *workspace, fb_error *error) {
    const fb_problem_info *problem = input ? fb_problem_describe(input->problem) : NULL;
    if (problem && problem->problem != FB_LABEL) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "only label has regions, not %s", problem->name);
    }
    fb_region_table own = {0};
    fb_request request = {.run = find_regions,
                          .options = options ? *options : (fb_options){0},
                          .table = table ? table : &own,
                          .filter = filter ? *filter : (fb_region_filter){0}};
    if (!table && !fb_filters(request.filter) && answer && answer->labels) {
        request.run = fb_run_method;
        request.options.flags &= ~FB_KEEP_LABEL_ORDER;
    }
    fb_status status = fb_run_request(&request, input, answer, workspace, error);
    fb_region_table_free(&own);
    return status;
}
