/* fb_solve: checks a call, runs the variant, and puts its errors into words. */
#include "core/solve.h"

#include "core/call.h"

#include <floodbench/error.h>
#include <floodbench/problem.h>

bool fb_has_many_values(const fb_input *input) {
    const fb_shape shape = fb_input_shape(input);
    uint64_t first = 0;
    for (size_t layer = 0; layer < shape.layers && !input->binary; layer++) {
        fb_grid grid = fb_grid_layer(&input->grid, layer);
        grid.cell_bytes = shape.cell_bytes;
        for (size_t row = 0; row < grid.rows; row++) {
            bool differs = false;
            for (size_t col = 0; col < grid.cols; col++) {
                uint64_t value = fb_grid_value(&grid, row, col) ^ input->background;
                first = first ? first : value;
                differs |= (value != 0) & (value != first);
            }
            if (differs) {
                return true;
            }
        }
    }
    return false;
}

fb_status fb_complete_input(fb_input *input, fb_error *error) {
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    fb_shape shape = fb_input_shape(input);
    fb_status status = fb_check_input_shape(input, error);
    if (status != FB_OK) {
        return status;
    }
    fb_grid grid = input->grid;
    grid.cell_bytes = shape.cell_bytes;
    grid.layers = shape.layers;
    grid.layer_stride = grid.layer_stride ? grid.layer_stride : grid.rows * grid.stride;
    if (!grid.cells || grid.stride < fb_shape_row_bytes(shape)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "the grid needs cells and a stride of at least its %u columns%s", grid.cols,
                       grid.cell_bytes > 1 ? ", counted in bytes" : "");
    }
    if (((uintptr_t)grid.cells | grid.stride | grid.layer_stride) & (grid.cell_bytes - 1)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "the grid's address and stride must be multiples of a cell's %u bytes",
                       grid.cell_bytes);
    }
    fb_set_grid(input, grid);
    input->background = problem->has_values ? input->background : 0;
    input->binary &= problem->has_values;
    if (!problem->has_connectivity || !input->connectivity) {
        input->connectivity = fb_connectivities(shape)[0];
    }
    return problem->check_input ? problem->check_input(input, error) : FB_OK;
}

/* Layers may follow each other, or their rows may take turns. */
static bool layers_overlap(const fb_grid *grid, const fb_answer *answer) {
    size_t step = answer->layer_stride;
    return grid->layers > 1 && step && step < (grid->rows - 1) * answer->stride + grid->cols &&
           (step < grid->cols || answer->stride < (grid->layers - 1) * step + grid->cols);
}

static fb_status check_answer(const fb_problem_descriptor *problem, const fb_request *request,
                              const fb_answer *answer, fb_error *error) {
    const fb_grid *grid = &request->input.grid;
    const void *buffer = request->writes_mask ? answer->cells : fb_answer_buffer(problem, answer);
    if (buffer ? answer->stride < grid->cols : fb_answer_cell_bytes(problem) && !request->table) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "the answer needs %s and a stride of at least the grid's %u columns",
                       problem->answer_kind == FB_ANSWER_LABELS && !request->writes_mask ? "labels"
                                                                                         : "cells",
                       grid->cols);
    }
    if (buffer && layers_overlap(grid, answer)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "the answer's layers overlap: found a layer stride of %zu",
                       answer->layer_stride);
    }
    return FB_OK;
}

static fb_status check_variant(const fb_problem_descriptor *problem, const fb_request *request,
                               fb_error *error) {
    const fb_variant *variant = request->options.variant;
    const fb_grid *grid = &request->input.grid;
    if (variant->interface_version != FB_INTERFACE_VERSION) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED,
                       "the variant has interface version %u, expected %u: recompile it",
                       variant->interface_version, FB_INTERFACE_VERSION);
    }
    if (!variant->name) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the variant has no name");
    }
    if (!fb_variant_method(variant, problem->info->problem)) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED, "%s does not solve %s", variant->name,
                       problem->info->name);
    }
    const uint32_t cell_bytes = fb_handed_cell_bytes(&request->input);
    if (cell_bytes > 1 && !(variant->traits & FB_WIDE_VALUES)) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED, "%s takes a byte a cell, not %u-bit values",
                       variant->name, 8 * cell_bytes);
    }
    if (grid->layers > 1 && !(variant->traits & FB_VOLUMES)) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED, "%s takes flat grids, not %u layers",
                       variant->name, grid->layers);
    }
    if (problem->has_values && (variant->traits & FB_BINARY_ONLY) &&
        !(request->options.flags & FB_KNOWN_BINARY) && fb_has_many_values(&request->input)) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED,
                       "%s takes binary grids only, and this one has several values",
                       variant->name);
    }
    return FB_OK;
}

static fb_status check_options(const fb_options *options, fb_error *error) {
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

static fb_status explain(fb_status status, const fb_problem_descriptor *problem,
                         const fb_request *request, fb_error *error) {
    const fb_grid *grid = &request->input.grid;
    const char *variant = request->options.variant->name;
    if (status == FB_ERROR_MEMORY) {
        return FB_FAIL(error, status, "out of memory: %s needs more for a %s grid", variant,
                       fb_size_text(fb_grid_shape(grid)).text);
    }
    if (status == FB_ERROR_UNSUPPORTED) {
        return FB_FAIL(error, status, "%s does not support this input", variant);
    }
    fb_status cause = problem->check_cells ? problem->check_cells(grid, error) : FB_OK;
    return cause != FB_OK
               ? cause
               : FB_FAIL(error, status, "%s failed with status %d", variant, (int)status);
}

fb_status fb_run_method(const fb_request *request, fb_answer *answer, fb_context *context) {
    const fb_input *input = &request->input;
    const fb_variant *variant = request->options.variant;
    fb_status status = fb_variant_method(variant, input->problem)->solve(input, answer, context);
    if (status != FB_OK || !(variant->traits & FB_ANY_LABEL_ORDER) ||
        (request->options.flags & FB_KEEP_LABEL_ORDER) ||
        fb_descriptor(input->problem)->answer_kind != FB_ANSWER_LABELS) {
        return status;
    }
    if (answer->regions > fb_shape_cells(fb_grid_shape(&input->grid))) {
        return FB_ERROR_ARGUMENT;
    }
    uint32_t *renamed = FB_SCRATCH(context, uint32_t, answer->regions + 1);
    if (!renamed) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "renumber");
    fb_order_labels(&input->grid, answer, renamed);
    return FB_OK;
}

/* Runs the request on cells that the variant can take, and gives the regions their true values. */
static fb_status run_on_handed_cells(const fb_request *request, fb_answer *answer,
                                     fb_context *context) {
    fb_request handed = *request;
    fb_status status = fb_hand_over_cells(&handed.input, request->options.variant, context)
                           ? handed.run(&handed, answer, context)
                           : FB_ERROR_MEMORY;
    const uint64_t flipped = fb_flipped_bits(&request->input);
    for (size_t i = 0; status == FB_OK && flipped && request->table && i < request->table->count;
         i++) {
        request->table->regions[i].value ^= flipped;
    }
    return status;
}

static fb_status run(const fb_request *request, fb_answer *answer, fb_workspace *workspace) {
    const fb_options *options = &request->options;
    fb_call call = {.workspace = workspace, .force_threads = options->flags & FB_FORCE_THREADS};
    fb_context context = fb_context_of(&call);
    context.isa = fb_variant_isa(options->variant, options->isa);
    context.filter = request->filter;
    context.variant = options->variant;
    if (options->variant->traits & FB_USES_THREADS) {
        context.threads = options->threads ? options->threads : fb_default_threads();
    }
    /* The caller's 0 is put back, so that the answer can go on to serve a grid of another size. */
    size_t layer_stride = answer->layer_stride;
    answer->layer_stride = layer_stride ? layer_stride : request->input.grid.rows * answer->stride;
    answer->day = answer->regions = 0;
    bool as_given = request->writes_mask || (!request->input.background && !request->input.binary);
    fb_status status = (as_given ? request->run : run_on_handed_cells)(request, answer, &context);
    answer->layer_stride = layer_stride;
    return status;
}

fb_status fb_run_request(fb_request *request, const fb_input *input, fb_answer *answer,
                         fb_workspace *workspace, fb_error *error) {
    if (!input || !answer) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input or the answer is NULL");
    }
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    if (!problem) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no problem %d", (int)input->problem);
    }
    request->input = *input;
    if (!request->options.variant) {
        request->options.variant = fb_variant_default();
    }
    fb_status status = fb_complete_input(&request->input, error);
    status = status == FB_OK ? check_answer(problem, request, answer, error) : status;
    status = status == FB_OK ? check_variant(problem, request, error) : status;
    status = status == FB_OK ? check_options(&request->options, error) : status;
    if (status != FB_OK) {
        return status;
    }
    fb_workspace *used = workspace ? workspace : fb_workspace_create(NULL);
    status = used ? run(request, answer, used) : FB_ERROR_MEMORY;
    if (!workspace) {
        fb_workspace_destroy(used);
    }
    return status == FB_OK ? FB_OK : explain(status, problem, request, error);
}

fb_status fb_solve(const fb_input *input, fb_answer *answer, const fb_options *options,
                   fb_workspace *workspace, fb_error *error) {
    if (options && (options->flags & FB_COLUMN_MAJOR) && input && answer && answer->labels &&
        fb_descriptor(input->problem) == fb_image_descriptor()) {
        return fb_label_regions(input, answer, NULL, NULL, options, workspace, error);
    }
    fb_request request = {.run = fb_run_method, .options = options ? *options : (fb_options){0}};
    return fb_run_request(&request, input, answer, workspace, error);
}
