/* label by unionfind, in a volume: unite each cell with its earlier neighbours, then number the
 * roots. A cell that equals the one to its left is in that one's set, and need only look at the
 * neighbours which that one lacks: at most one in each earlier row. */
#include "engines/cell_sets.h"
#include "engines/volume.h"
#include "problems/label/volume.h"

/* A row's cells, and the index of its first among the sets. Index 0 is the background's. */
typedef struct cell_row {
    fb_grid grid;
    uint32_t first;
    bool aslant; /* an earlier row whose neighbours lie in the next columns too */
} cell_row;

static cell_row row_at(const fb_grid *grid, uint32_t layer, uint32_t row) {
    cell_row found = {.grid = fb_grid_layer(grid, layer),
                      .first = (layer * grid->rows + row) * grid->cols + 1};
    found.grid.cells = fb_grid_row(&found.grid, row);
    return found;
}

FB_ALWAYS_INLINE bool holds(const cell_row *row, uint32_t col, uint64_t value,
                            uint32_t cell_bytes) {
    const fb_grid cells = {.cells = row->grid.cells, .cell_bytes = cell_bytes};
    return col < row->grid.cols && fb_grid_value(&cells, 0, col) == value;
}

/* The column of an earlier row with which the cell has yet to be united, or UINT32_MAX. Where both
 * `col` - 1 and `col` + 1 are, it gives the latter. */
FB_ALWAYS_INLINE uint32_t new_contact(const cell_row *other, uint32_t col, uint64_t value,
                                      bool continues, uint32_t cell_bytes) {
    if (holds(other, col, value, cell_bytes)) {
        bool known = continues && (other->aslant || holds(other, col - 1, value, cell_bytes));
        return known ? UINT32_MAX : col;
    }
    return other->aslant && holds(other, col + 1, value, cell_bytes) ? col + 1 : UINT32_MAX;
}

FB_ALWAYS_INLINE void unite_row(uint32_t *parents, cell_row here, const cell_row *earlier,
                                int count, uint32_t cell_bytes) {
    here.grid.cell_bytes = cell_bytes; /* now a constant */
    uint64_t left = 0;
    for (uint32_t col = 0, cell = here.first; col < here.grid.cols; col++, cell++) {
        const uint64_t value = fb_grid_value(&here.grid, 0, col);
        const bool continues = value == left;
        left = value;
        parents[cell] = !value ? 0 : continues ? parents[cell - 1] : cell;
        for (const cell_row *other = earlier; value && other < earlier + count; other++) {
            uint32_t contact = new_contact(other, col, value, continues, cell_bytes);
            if (contact != UINT32_MAX) {
                fb_union(parents, cell, other->first + contact);
            }
            if (!continues && other->aslant && contact != col &&
                holds(other, col - 1, value, cell_bytes)) {
                fb_union(parents, cell, other->first + col - 1);
            }
        }
    }
}

static void unite_with_earlier_rows(const fb_input *input, uint32_t *parents, uint32_t layer,
                                    uint32_t row) {
    const fb_grid *grid = &input->grid;
    cell_row here = row_at(grid, layer, row), earlier[FB_EARLIER_ROWS];
    int count = 0;
    for (int way = 0; way < fb_rows_touched(input->connectivity); way++) {
        uint32_t other_layer = layer + (uint32_t)fb_earlier_rows[way].layers;
        uint32_t other_row = row + (uint32_t)fb_earlier_rows[way].rows;
        if (other_layer < grid->layers && other_row < grid->rows) {
            earlier[count] = row_at(grid, other_layer, other_row);
            earlier[count++].aslant = way < fb_rows_touched_aslant(input->connectivity);
        }
    }
    if (grid->cell_bytes == 1) {
        unite_row(parents, here, earlier, count, 1);
    } else if (grid->cell_bytes == 2) {
        unite_row(parents, here, earlier, count, 2);
    } else if (grid->cell_bytes == 4) {
        unite_row(parents, here, earlier, count, 4);
    } else {
        unite_row(parents, here, earlier, count, 8);
    }
}

fb_status fb_label_volume_unionfind(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_shape shape = fb_grid_shape(&input->grid);
    const uint32_t cells = (uint32_t)fb_shape_cells(shape), rows = (uint32_t)fb_shape_rows(shape);
    uint32_t *parents = FB_SCRATCH(context, uint32_t, cells + 1), count = 0;
    if (!parents) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "unite");
    parents[0] = 0;
    for (uint32_t row = 0; row < rows; row++) {
        unite_with_earlier_rows(input, parents, row / shape.rows, row % shape.rows);
    }
    fb_enter_phase(context, "number");
    for (uint32_t cell = 1; cell <= cells; cell++) {
        parents[cell] = parents[cell] == cell ? ++count : parents[parents[cell]];
    }
    fb_enter_phase(context, "write");
    for (uint32_t row = 0; row < rows; row++) {
        memcpy(answer->labels +
                   fb_answer_offset(answer, shape.rows, row / shape.rows, row % shape.rows),
               parents + 1 + (size_t)row * shape.cols, shape.cols * sizeof *parents);
    }
    answer->regions = count;
    return FB_OK;
}
