/* Region statistics from a label map, which serves any variant. A row is taken a run of equal
 * labels at a time. */
#include "core/call.h"
#include "core/solve.h"
#include "problems/label/region_runs.h"

#include <floodbench/error.h>
#include <floodbench/problem.h>

#include <string.h>

typedef fb_status arranger(const fb_input *input, fb_answer *answer, fb_region_table *table,
                           bool column_major, fb_context *context);
FB_COPIES(arranger, fb_arrange_rowsweep);

static fb_grid grid_of_labels(const fb_answer *answer, fb_shape shape) {
    shape.cell_bytes = sizeof *answer->labels;
    fb_grid map = fb_grid_over(answer->labels, shape);
    map.stride = answer->stride * sizeof *answer->labels;
    map.layer_stride = answer->layer_stride * sizeof *answer->labels;
    return map;
}

typedef struct map_job {
    const fb_grid *cells; /* NULL if no values are wanted */
    fb_region_stats *regions;
    uint32_t *firsts;
    uint32_t count, stray;
} map_job;

static inline bool measure_run(void *opaque, fb_run run) {
    map_job *job = opaque;
    if (run.value > job->count) {
        job->stray = (uint32_t)run.value;
        return false;
    }
    fb_region_stats *region = &job->regions[run.value - 1];
    const bool is_new = region->area == 0;
    fb_add_run(region, run);
    if (is_new && job->cells) {
        const fb_grid layer = fb_grid_layer(job->cells, run.layer);
        region->value = fb_grid_value(&layer, run.row, run.first);
    }
    return true;
}

/* Each region's area must be 0. `cells` may be NULL. Returns a label that is past the count, or
 * else 0. */
static uint32_t measure_map(fb_shape shape, const fb_grid *cells, const fb_answer *answer,
                            fb_isa isa, fb_region_stats *regions) {
    map_job job = {.cells = cells, .regions = regions, .count = answer->regions};
    fb_each_run(grid_of_labels(answer, shape), 0, isa, measure_run, &job);
    return job.stray;
}

fb_status fb_measure_regions(const fb_input *input, const fb_answer *answer,
                             fb_region_stats *regions, fb_error *error) {
    if (!input || !answer || !answer->labels || (!regions && answer->regions)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input, the labels or the regions are NULL");
    }
    for (uint32_t i = 0; i < answer->regions; i++) {
        regions[i] = (fb_region_stats){0};
    }
    uint32_t stray = measure_map(fb_input_shape(input), NULL, answer, FB_ISA_BEST, regions);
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
    return measure_map(fb_grid_shape(grid), grid, map, context->isa, regions) ? FB_ERROR_ARGUMENT
                                                                              : FB_OK;
}

/* The labels were checked as they were measured. */
static inline bool lower_first(void *opaque, fb_run run) {
    const map_job *job = opaque;
    uint32_t *first = &job->firsts[run.value - 1];
    *first = fb_min(
        *first, fb_column_major_place(fb_grid_shape(job->cells), run.layer, run.row, run.first));
    return true;
}

static void rename_labels(fb_shape shape, const fb_answer *answer, const uint32_t *renamed) {
    for (uint32_t layer = 0; layer < shape.layers; layer++) {
        for (uint32_t row = 0; row < shape.rows; row++) {
            uint32_t *labels = answer->labels + fb_answer_offset(answer, shape.rows, layer, row);
            for (uint32_t col = 0; col < shape.cols; col++) {
                labels[col] = renamed[labels[col]];
            }
        }
    }
}

/* Orders and filters the regions of `map`, which is the answer's own if that has one. */
static fb_status arrange(const fb_request *request, const fb_answer *map, fb_answer *answer,
                         fb_context *context) {
    const fb_shape shape = fb_grid_shape(&request->input.grid);
    const size_t count = request->table->count;
    const bool column_major = request->options.flags & FB_COLUMN_MAJOR;
    fb_enter_phase(context, "filter");
    uint32_t *renamed = FB_SCRATCH(context, uint32_t, 2 * count + 1);
    if (!renamed) {
        return FB_ERROR_MEMORY;
    }
    map_job job = {.cells = &request->input.grid};
    if (column_major) {
        job.firsts = memset(renamed + count + 1, 0xFF, count * sizeof *renamed);
        fb_each_run(grid_of_labels(map, shape), 0, context->isa, lower_first, &job);
    }
    if (!fb_arrange_regions(request->table, job.firsts, shape, renamed, context)) {
        return FB_ERROR_MEMORY;
    }
    if (answer->labels) {
        rename_labels(shape, answer, renamed);
    }
    answer->regions = (uint32_t)request->table->count;
    return FB_OK;
}

static bool measures_by_forest(const fb_variant *variant) {
    return variant->regions && variant->regions == fb_variant_default()->regions;
}

static fb_status arrange_by_forest(const fb_request *request, fb_answer *answer,
                                   fb_context *context) {
    return FB_COPY_FOR(context->isa, fb_arrange_rowsweep)(&request->input, answer, request->table,
                                                          true, context);
}

/* The variant's own routine is used if it can do all that is asked. */
static fb_status find_regions(const fb_request *request, fb_answer *answer, fb_context *context) {
    const fb_variant *variant = request->options.variant;
    bool filters = fb_filters(request->filter);
    bool column_major = request->options.flags & FB_COLUMN_MAJOR;
    bool in_order =
        !(variant->traits & FB_ANY_LABEL_ORDER) || (request->options.flags & FB_KEEP_LABEL_ORDER);
    if (variant->regions && in_order && !column_major &&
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
    return status == FB_OK && (filters || column_major) ? arrange(request, &map, answer, context)
                                                        : status;
}

fb_status fb_check_is_label(const fb_input *input, fb_error *error) {
    const fb_problem_info *problem = input ? fb_problem_describe(input->problem) : NULL;
    if (problem && problem->problem != FB_LABEL) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "only label has regions, not %s", problem->name);
    }
    return FB_OK;
}

fb_status fb_label_regions(const fb_input *input, fb_answer *answer, const fb_region_filter *filter,
                           fb_region_table *table, const fb_options *options,
                           fb_workspace *workspace, fb_error *error) {
    fb_region_table own = {0};
    fb_request request = {.run = find_regions,
                          .options = options ? *options : (fb_options){0},
                          .table = table ? table : &own,
                          .filter = filter ? *filter : (fb_region_filter){0}};
    const fb_variant *variant = request.options.variant;
    bool labels_only = !table && !fb_filters(request.filter) && answer && answer->labels;
    if (request.options.flags & FB_COLUMN_MAJOR) {
        if (!variant || measures_by_forest(variant)) {
            request.run = arrange_by_forest;
            request.table = labels_only ? NULL : request.table;
        }
    } else if (labels_only) {
        request.run = fb_run_method;
        request.options.flags &= ~FB_KEEP_LABEL_ORDER;
    }
    fb_status status = fb_check_is_label(input, error);
    status = status == FB_OK ? fb_run_request(&request, input, answer, workspace, error) : status;
    fb_region_table_free(&own);
    return status;
}
