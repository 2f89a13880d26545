/* What random volumes have beyond flat grids: a third side, and textures that cross the layers. */
#include "generators/cases/cases.h"

#include "generators/cases/paint.h"

enum { MOST_FOLDS = 6 };

/* Wider than two words of bits, and deep enough to be split among threads. */
static const fb_shape mixed_in = {12, 20, 131, 1};

bool plans_volumes(const case_plan *plan) {
    return plan->size.layers > 1;
}

case_plan plan_of_volumes(const case_plan *plan) {
    case_plan volumes = *plan;
    volumes.size = plans_volumes(plan) ? plan->size : mixed_in;
    volumes.with_volumes = false;
    return volumes;
}

fb_shape fold_into_layers(fb_shape size, random_stream *random) {
    size.layers = 1 + random_scale(random, MOST_FOLDS - 1);
    uint32_t *side = size.cols <= 16 && random_below(random, 2) ? &size.cols : &size.rows;
    *side = divide_up(*side, size.layers);
    return size;
}

fb_shape tiny_volume_size(uint32_t most_cells, random_stream *random) {
    fb_shape size = {.layers = 2 + random_below(random, 2)};
    const uint32_t area = larger(most_cells / size.layers, 1);
    size.rows = 1 + random_below(random, smaller(area, 3));
    size.cols = area / size.rows + 1 - random_scale(random, area / size.rows);
    return size;
}

/* One step back, none or one forward, but not past either end. */
static uint32_t wander(uint32_t position, uint32_t side, uint32_t choice) {
    return position + choice - 1 < side ? position + choice - 1 : position;
}

/* Each layer is the one before, perhaps moved by a cell and with a few cells changed. */
static void paint_drift(fb_case *instance, uint32_t values, random_stream *random) {
    const uint32_t *alphabet = staging_of(instance->input.problem)->values;
    const fb_grid cells = cells_of(instance), *grid = &instance->input.grid;
    for (uint32_t top = grid->rows; top < cells.rows; top += grid->rows) {
        const uint32_t shift = random_below(random, 2) ? 4 : random_below(random, 9);
        for (uint32_t row = 0; row < grid->rows; row++) {
            const uint32_t from = top - grid->rows + wander(row, grid->rows, shift / 3);
            for (uint32_t col = 0; col < grid->cols; col++) {
                set_cell(&cells, top + row, col,
                         get_cell(&cells, from, wander(col, grid->cols, shift % 3)));
            }
        }
        for (uint32_t changes = random_scale(random, 8) - 1; changes > 0; changes--) {
            const fb_cell cell = random_cell(random, grid);
            set_cell(&cells, top + cell.row, cell.col, alphabet[random_below(random, values)]);
        }
    }
}

/* Thin paths that step across faces, edges and corners, so that each contact matters. */
static void paint_paths(fb_case *instance, uint32_t values, random_stream *random) {
    const uint32_t *alphabet = staging_of(instance->input.problem)->values;
    const fb_grid cells = cells_of(instance), *grid = &instance->input.grid;
    paint_solid(&cells, (case_area){0, 0, cells.rows, cells.cols}, alphabet[0]);
    for (uint32_t paths = random_scale(random, 8); paths > 0; paths--) {
        const uint32_t value = alphabet[1 + random_below(random, values - 1)];
        uint32_t layer = random_below(random, grid->layers);
        fb_cell cell = random_cell(random, grid);
        for (uint32_t i = random_scale(random, cells.rows * cells.cols / 8 + 2); i > 0; i--) {
            set_cell(&cells, layer * grid->rows + cell.row, cell.col, value);
            const uint32_t step = random_below(random, 27);
            layer = wander(layer, grid->layers, step / 9);
            cell.row = wander(cell.row, grid->rows, step / 3 % 3);
            cell.col = wander(cell.col, grid->cols, step % 3);
        }
    }
}

void paint_across_layers(fb_case *instance, uint32_t values, random_stream *random) {
    const uint32_t choice = random_below(random, 4);
    if (choice < 2) {
        (choice ? paint_drift : paint_paths)(instance, values, random);
    }
}
