/* fb_fill_holes and fb_flood_region: each says which regions of which cells rowsweep is to mark. */
#include "core/solve.h"
#include "problems/label/regions.h"
#include "simd/sets.h"

#include <floodbench/error.h>
#include <floodbench/shape.h>

typedef fb_status masker(const fb_input *input, const fb_mask_request *wanted, fb_answer *answer,
                         fb_context *context);
FB_COPIES(masker, fb_mask_rowsweep);

typedef struct mask_call {
    fb_request request;
    fb_mask_request wanted;
} mask_call;

static fb_status write_mask(const fb_request *request, fb_answer *answer, fb_context *context) {
    const fb_input *input = &request->input;
    fb_mask_request wanted = ((const mask_call *)request)->wanted;
    wanted.value = input->background;
    if (wanted.has_seed) {
        const fb_grid layer = fb_grid_layer(&input->grid, wanted.seed_layer);
        const uint64_t value = fb_grid_value(&layer, wanted.seed.row, wanted.seed.col);
        wanted.others = input->binary && value != input->background;
        wanted.value = wanted.others ? input->background : value;
    }
    return FB_COPY_FOR(context->isa, fb_mask_rowsweep)(input, &wanted, answer, context);
}

static fb_status find_mask(const fb_input *input, fb_mask_request wanted, fb_answer *answer,
                           const fb_options *options, fb_workspace *workspace, fb_error *error) {
    mask_call call = {
        {.run = write_mask, .options = options ? *options : (fb_options){0}, .writes_mask = true},
        wanted};
    call.request.options.variant = fb_variant_find("rowsweep");
    fb_status status = fb_check_is_label(input, error);
    return status == FB_OK ? fb_run_request(&call.request, input, answer, workspace, error)
                           : status;
}

fb_status fb_fill_holes(const fb_input *input, uint32_t sides, fb_answer *answer,
                        const fb_options *options, fb_workspace *workspace, fb_error *error) {
    return find_mask(input, (fb_mask_request){.sides = sides, .inverts = true}, answer, options,
                     workspace, error);
}

fb_status fb_flood_region(const fb_input *input, uint32_t layer, fb_cell seed, fb_answer *answer,
                          const fb_options *options, fb_workspace *workspace, fb_error *error) {
    const fb_shape shape = input ? fb_grid_shape(&input->grid) : (fb_shape){0};
    if (input && (layer >= shape.layers || seed.row >= shape.rows || seed.col >= shape.cols)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "the seed at layer %u, row %u, column %u lies outside the %s grid", layer,
                       seed.row, seed.col, fb_size_text(shape).text);
    }
    return find_mask(input, (fb_mask_request){.has_seed = true, .seed_layer = layer, .seed = seed},
                     answer, options, workspace, error);
}
