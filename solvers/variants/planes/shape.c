#include "variants/planes/shape.h"

#include <string.h>

bool fb_shape_create(fb_shape *shape, const fb_input *input, fb_rule rule, fb_context *context) {
    uint32_t words = fb_words_for(input->grid.cols);
    bool all_members = rule.by_value && !rule.selects;
    *shape = (fb_shape){
        .kernels = fb_kernels_for(context->isa),
        .grid = input->grid,
        .rule = rule,
        .diagonal = input->connectivity == 8,
        .words = words,
        .members = FB_SCRATCH(context, uint64_t, all_members ? words : words * input->grid.rows),
        .pitch = all_members ? 0 : words,
    };
    if (shape->members && all_members) {
        memset(shape->members, 0xFF, words * sizeof *shape->members);
        shape->members[words - 1] = fb_last_word_mask(input->grid.cols);
    }
    return shape->members;
}

void fb_pack_members(const fb_shape *shape, uint32_t row) {
    if (shape->rule.selects) {
        shape->kernels->pack_row(fb_grid_row(&shape->grid, row), shape->grid.cols,
                                 shape->rule.selection, fb_members_row(shape, row));
    }
}

fb_packer fb_packer_for(const fb_shape *shape) {
    fb_packer packer = {*shape, shape->rule.selects && shape->rule.by_value, 0};
    packer.view.rule.by_value &= !packer.two_valued;
    return packer;
}

void fb_pack_next_row(fb_packer *packer, uint32_t row) {
    fb_shape *view = &packer->view;
    if (!packer->two_valued) {
        fb_pack_members(view, row);
        return;
    }
    const uint8_t *cells = fb_grid_row(&view->grid, row);
    uint64_t *members = fb_members_row(view, row);
    while (!view->kernels->pack_nonzero(cells, view->grid.cols, packer->value, members)) {
        if (packer->value) {
            packer->two_valued = false;
            view->rule.by_value = true;
            return;
        }
        for (size_t col = 0; !packer->value; col++) {
            packer->value = cells[col];
        }
    }
}

fb_joins fb_join_row(const fb_shape *shape, uint32_t row, bool with_above, uint64_t *scratch) {
    size_t part = fb_join_words(shape) / 4;
    fb_joins joins = {fb_members_row(shape, row), scratch, scratch + part, NULL, NULL};
    if (shape->diagonal) {
        joins.up_left = scratch + 2 * part;
        joins.up_right = scratch + 3 * part;
    }
    if (shape->rule.by_value) {
        const uint8_t *above = with_above ? fb_grid_row(&shape->grid, row - 1) : NULL;
        shape->kernels->join_bytes(fb_grid_row(&shape->grid, row), above, shape->grid.cols, &joins);
    } else {
        const uint64_t *above = with_above ? fb_members_row(shape, row - 1) : NULL;
        shape->kernels->join_bits(above, shape->grid.cols, &joins);
    }
    return joins;
}
