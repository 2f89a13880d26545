/* Region statistics from a label map, which serves any variant. A row is taken a run of equal
 * labels at a time. */
#include "problems/label/regions.h"

#include "core/call.h"
#include "core/solve.h"
#include "simd/sets.h"

#include <floodbench/error.h>
#include <floodbench/problem.h>

#include <string.h>

typedef struct run {
    uint32_t label, row, first, last;
} run;

typedef uint32_t run_lister(const uint32_t *labels, uint32_t count, uint32_t *starts);
FB_COPIES(run_lister, fb_list_equal_runs);

/* Passes each run of a region to `add`. Returns a label that is past the count, or else 0. */
static inline __attribute__((always_inline)) uint32_t each_run(const fb_grid *grid,
                                                               const fb_answer *answer, fb_isa isa,
                                                               void (*add)(void *job, run cells),
                                                               void *job) {
    run_lister *list_runs = FB_COPY_FOR(isa, fb_list_equal_runs);
    uint32_t starts[FB_MOST_LISTED_LABELS + 16], regions = answer->regions;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col += FB_MOST_LISTED_LABELS) {
            const uint32_t *labels = answer->labels + row * answer->stride + col;
            for (uint32_t i = 0, count = list_runs(labels, grid->cols - col, starts); i < count;
                 i++) {
                uint32_t label = labels[starts[i]];
                if (label > regions) {
                    return label;
                }
                if (label) {
                    add(job, (run){label, row, col + starts[i], col + starts[i + 1] - 1});
                }
            }
        }
    }
    return 0;
}

static inline void add_to_region(void *job, run cells) {
    fb_region *region = (fb_region *)job + cells.label - 1;
    if (region->area == 0) {
        *region = (fb_region){0, cells.row, cells.first, cells.row, cells.last};
    }
    region->area += cells.last - cells.first + 1;
    region->bottom = cells.row;
    region->left = cells.first < region->left ? cells.first : region->left;
    region->right = cells.last > region->right ? cells.last : region->right;
}

fb_status fb_measure_regions(const fb_input *input, const fb_answer *answer, fb_region *regions,
                             fb_error *error) {
    if (!input || !answer || !answer->labels || (!regions && answer->regions)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input, the labels or the regions are NULL");
    }
    for (uint32_t i = 0; i < answer->regions; i++) {
        regions[i] = (fb_region){0};
    }
    uint32_t stray = each_run(&input->grid, answer, FB_ISA_BEST, add_to_region, regions);
    return stray ? FB_FAIL(error, FB_ERROR_ARGUMENT, "found label %u in a map of %u regions", stray,
                           answer->regions)
                 : FB_OK;
}

typedef struct measuring {
    fb_grid grid;
    fb_region_stats *regions;
} measuring;

static inline void add_to_stats(void *job, run cells) {
    const measuring *work = job;
    fb_region_stats *region = &work->regions[cells.label - 1];
    if (region->area == 0) {
        *region = (fb_region_stats){.value = fb_grid_value(&work->grid, cells.row, cells.first),
                                    .top = cells.row,
                                    .left = cells.first};
    }
    uint32_t length = cells.last - cells.first + 1;
    region->area += length;
    region->row_sum += (uint64_t)length * cells.row;
    region->col_sum += (uint64_t)length * (cells.first + cells.last) / 2;
    region->bottom = cells.row;
    region->left = cells.first < region->left ? cells.first : region->left;
    region->right = cells.last > region->right ? cells.last : region->right;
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
    measuring work = {*grid, request->table->regions};
    for (size_t i = 0, count = map->regions; i < count; i++) {
        work.regions[i].area = 0;
    }
    return each_run(grid, map, context->isa, add_to_stats, &work) ? FB_ERROR_ARGUMENT : FB_OK;
}

static fb_status apply_filter(const fb_request *request, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &request->input.grid;
    fb_enter_phase(context, "filter");
    uint32_t *renamed = FB_SCRATCH(context, uint32_t, request->table->count + 1);
    if (!renamed) {
        return FB_ERROR_MEMORY;
    }
    fb_filter_table(request->table, request->filter, renamed);
    for (uint32_t row = 0; answer->labels && row < grid->rows; row++) {
        uint32_t *labels = answer->labels + row * answer->stride;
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
    if (variant->regions && in_order &&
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

fb_status fb_label_regions_by(fb_region_solver routine, const fb_input *input, fb_answer *answer,
                              fb_region_table *table, const fb_options *options,
                              fb_workspace *workspace, fb_error *error) {
    (void)routine;
    return fb_label_regions(input, answer, NULL, table, options, workspace, error);
}
