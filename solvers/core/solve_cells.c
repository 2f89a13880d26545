/* An input's `background` and `binary`, for the variants that know neither: they are handed a copy
 * of the grid in which the background is 0. */
#include "core/call.h"
#include "core/solve.h"
#include "simd/bits.h"

/* If no cell can hold the background, all values are in regions, and 0 needs a further bit. */
uint32_t fb_handed_cell_bytes(const fb_input *input) {
    uint32_t own = input->grid.cell_bytes;
    return input->binary ? 1 : fb_fits_cell(input->background, own) ? own : 2 * own;
}

uint64_t fb_flipped_bits(const fb_input *input) {
    uint32_t own = input->grid.cell_bytes;
    return input->binary                          ? 0
           : fb_fits_cell(input->background, own) ? input->background
                                                  : (uint64_t)1 << 8 * own;
}

FB_ALWAYS_INLINE void copy_row(const fb_input *input, fb_grid row, uint32_t cell_bytes, void *to,
                               uint32_t to_bytes, bool binary) {
    const uint64_t flipped = fb_flipped_bits(input), background = input->background;
    row.cell_bytes = cell_bytes; /* now a constant */
    for (size_t col = 0; col < row.cols; col++) {
        uint64_t value = fb_grid_value(&row, 0, col);
        if (to_bytes == 1) {
            ((uint8_t *)to)[col] = binary ? value != background : (uint8_t)(value ^ flipped);
        } else if (to_bytes == 2) {
            ((uint16_t *)to)[col] = (uint16_t)(value ^ flipped);
        } else if (to_bytes == 4) {
            ((uint32_t *)to)[col] = (uint32_t)(value ^ flipped);
        } else {
            ((uint64_t *)to)[col] = value ^ flipped;
        }
    }
}

FB_ALWAYS_INLINE void copy_cells(const fb_input *input, uint8_t *to, uint32_t cell_bytes) {
    const fb_grid *grid = &input->grid;
    const uint32_t to_bytes = fb_handed_cell_bytes(input);
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const fb_grid flat = fb_grid_layer(grid, layer);
        for (uint32_t row = 0; row < flat.rows; row++, to += (size_t)flat.cols * to_bytes) {
            const fb_grid cells = {.cells = fb_grid_row(&flat, row), .cols = flat.cols};
            if (input->binary) {
                copy_row(input, cells, cell_bytes, to, 1, true);
            } else if (to_bytes == cell_bytes) {
                copy_row(input, cells, cell_bytes, to, cell_bytes, false);
            } else {
                copy_row(input, cells, cell_bytes, to, 2 * cell_bytes, false);
            }
        }
    }
}

bool fb_hand_over_cells(fb_input *input, const fb_variant *variant, fb_context *context) {
    const uint32_t own = input->grid.cell_bytes;
    bool heeded = own == 1 && (variant->traits & FB_HEEDS_BINARY);
    if (!input->background && (!input->binary || heeded)) {
        return true;
    }
    fb_shape shape = fb_grid_shape(&input->grid);
    shape.cell_bytes = fb_handed_cell_bytes(input);
    uint8_t *cells = FB_SCRATCH(context, uint8_t, fb_shape_bytes(shape));
    if (!cells) {
        return false;
    }
    fb_enter_phase(context, "copy");
    if (own == 1) {
        copy_cells(input, cells, 1);
    } else if (own == 2) {
        copy_cells(input, cells, 2);
    } else if (own == 4) {
        copy_cells(input, cells, 4);
    } else {
        copy_cells(input, cells, 8);
    }
    fb_set_grid(input, fb_grid_over(cells, shape));
    input->grid.layer_stride = shape.rows * input->grid.stride;
    input->background = 0;
    return true;
}
