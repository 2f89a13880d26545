/* fb_solve: checks a call, runs the variant, and puts its errors into words. */
#include "core/error.h"
#include "core/workspace.h"
#include "simd/kernels.h"

#include <string.h>

static bool on_grid(const fb_grid *grid, fb_cell cell) {
    return (cell.row < grid->rows) & (cell.col < grid->cols);
}

static fb_status check_trip(const fb_input *input, fb_cell bounds[2], fb_error *error) {
    if (input->ward_count && !input->wards) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "ward_count is set but wards is NULL");
    }
    if (input->ward_count > FB_MAX_TRIP) {
        return FB_FAIL(error, FB_ERROR_LIMIT, "found %zu wards, past the limit of 100,000,000",
                       input->ward_count);
    }
    if (!on_grid(&input->grid, input->last)) {
        return FB_FAIL(error, FB_ERROR_INPUT, "the last cell (%u, %u) is off the grid",
                       input->last.row, input->last.col);
    }
    if (input->ward_count) {
        fb_kernels_for(FB_ISA_BEST)->bound_cells(input->wards, input->ward_count, bounds);
    }
    if (!on_grid(&input->grid, bounds[1])) {
        size_t i = 0;
        while (on_grid(&input->grid, input->wards[i])) {
            i++;
        }
        return FB_FAIL(error, FB_ERROR_INPUT, "ward %zu at (%u, %u) is off the grid", i,
                       input->wards[i].row, input->wards[i].col);
    }
    return FB_OK;
}

static fb_status check_input(const fb_input *input, fb_cell ward_bounds[2], fb_error *error) {
    if (!fb_problem_describe(input->problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no problem %d", (int)input->problem);
    }
    fb_status status = fb_check_size(input->grid.rows, input->grid.cols, error);
    if (status != FB_OK) {
        return status;
    }
    if (!input->grid.cells || input->grid.stride < input->grid.cols) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "the grid needs cells and a stride of at least its %u columns",
                       input->grid.cols);
    }
    if (input->problem == FB_LABEL && input->connectivity != 4 && input->connectivity != 8) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "found connectivity %u, expected 4 or 8",
                       input->connectivity);
    }
    return input->problem == FB_WARD ? check_trip(input, ward_bounds, error) : FB_OK;
}

static fb_status check_answer(const fb_input *input, const fb_answer *answer, fb_error *error) {
    bool wants_labels = input->problem == FB_LABEL;
    bool has_buffer = wants_labels ? answer->labels != NULL : answer->cells != NULL;
    if (input->problem != FB_SWANS && (!has_buffer || answer->stride < input->grid.cols)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "the answer needs %s and a stride of at least the grid's %u columns",
                       wants_labels ? "labels" : "cells", input->grid.cols);
    }
    return FB_OK;
}

static fb_status check_options(const fb_options *options, fb_problem problem, fb_error *error) {
    const fb_variant *variant = options->variant;
    if (variant->interface_version != FB_INTERFACE_VERSION) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED,
                       "the variant has interface version %u, expected %u",
                       variant->interface_version, FB_INTERFACE_VERSION);
    }
    if (!variant->name) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the variant has no name");
    }
    if (!fb_variant_method(variant, problem)) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED, "%s does not solve %s", variant->name,
                       fb_problem_describe(problem)->name);
    }
    if (!fb_isa_name(options->isa)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no instruction set %d",
                       (int)options->isa);
    }
    if (!fb_isa_available(options->isa)) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED, "this CPU or build has no %s",
                       fb_isa_name(options->isa));
    }
    if (options->threads > FB_MAX_THREADS) {
        return FB_FAIL(error, FB_ERROR_LIMIT, "found %u threads, past the limit of %u",
                       options->threads, FB_MAX_THREADS);
    }
    return FB_OK;
}

/* Renumbers labels into the raster order of each region's first cell. */
static fb_status order_labels(const fb_grid *grid, fb_answer *answer, fb_context *context) {
    if (answer->regions > (size_t)grid->rows * grid->cols) {
        return FB_ERROR_ARGUMENT;
    }
    uint32_t *renamed = FB_SCRATCH(context, uint32_t, answer->regions + 1);
    if (!renamed) {
        return FB_ERROR_MEMORY;
    }
    memset(renamed, 0, (answer->regions + 1) * sizeof *renamed);
    uint32_t seen = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        uint32_t *labels = answer->labels + row * answer->stride;
        for (uint32_t col = 0; col < grid->cols; col++) {
            uint32_t label = labels[col];
            if (label > answer->regions) {
                continue; /* wrong already; left for the caller's check to find */
            }
            if (label && !renamed[label]) {
                renamed[label] = ++seen;
            }
            labels[col] = renamed[label];
        }
    }
    return FB_OK;
}

static size_t count_swans(const fb_grid *grid) {
    size_t swans = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col++) {
            swans += grid->cells[row * grid->stride + col] == 'L';
        }
    }
    return swans;
}

static fb_status explain(fb_status status, const fb_input *input, const char *variant,
                         fb_error *error) {
    if (status == FB_ERROR_MEMORY) {
        return FB_FAIL(error, status, "out of memory: %s needs more for a %ux%u grid", variant,
                       input->grid.rows, input->grid.cols);
    }
    if (status == FB_ERROR_UNSUPPORTED) {
        return FB_FAIL(error, status, "%s does not support this input", variant);
    }
    size_t swans = input->problem == FB_SWANS ? count_swans(&input->grid) : 2;
    if (swans != 2) {
        return FB_FAIL(error, FB_ERROR_INPUT, "found %zu swans, expected exactly two", swans);
    }
    return FB_FAIL(error, status, "%s failed with status %d", variant, (int)status);
}

static fb_status run(const fb_input *input, fb_answer *answer, const fb_options *options,
                     fb_call *call) {
    const fb_variant *variant = options->variant;
    uint32_t threads = options->threads ? options->threads : fb_default_threads();
    call->context = (fb_context){.threads = variant->traits & FB_USES_THREADS ? threads : 1,
                                 .isa = fb_kernels_for(options->isa)->isa,
                                 .scratch = fb_lend_scratch};
    call->force_threads = options->flags & FB_FORCE_THREADS;
    answer->day = answer->regions = 0;
    fb_status status =
        fb_variant_method(variant, input->problem)->solve(input, answer, &call->context);
    if (status == FB_OK && input->problem == FB_LABEL && (variant->traits & FB_ANY_LABEL_ORDER) &&
        !(options->flags & FB_KEEP_LABEL_ORDER)) {
        status = order_labels(&input->grid, answer, &call->context);
    }
    return status;
}

fb_status fb_solve(const fb_input *input, fb_answer *answer, const fb_options *options,
                   fb_workspace *workspace, fb_error *error) {
    if (!input || !answer) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input or the answer is NULL");
    }
    fb_input task = *input;
    task.connectivity = task.problem == FB_LABEL && task.connectivity ? task.connectivity : 4;
    fb_options chosen = options ? *options : (fb_options){0};
    chosen.variant = chosen.variant ? chosen.variant : fb_variant_default();

    fb_call call = {0};
    fb_status status = check_input(&task, call.ward_bounds, error);
    status = status == FB_OK ? check_answer(&task, answer, error) : status;
    status = status == FB_OK ? check_options(&chosen, task.problem, error) : status;
    if (status != FB_OK) {
        return status;
    }
    call.workspace = workspace ? workspace : fb_workspace_create(NULL);
    status = call.workspace ? run(&task, answer, &chosen, &call) : FB_ERROR_MEMORY;
    if (!workspace) {
        fb_workspace_destroy(call.workspace);
    }
    return status == FB_OK ? FB_OK : explain(status, &task, chosen.variant->name, error);
}
