/* Edits that every problem has. They move or repaint the cells, and the problem's row then carries
 * the cast over. */
#include "generators/cases/edit.h"

#include <floodbench/error.h>

static uint32_t line_after_drop(uint32_t line, band dropped, uint32_t lines_left) {
    if (line >= dropped.first + dropped.count) {
        return line - dropped.count;
    }
    return smaller(smaller(line, dropped.first), lines_left - 1);
}

fb_cell move_cell(const reshaping *change, const fb_grid *target, fb_cell cell) {
    if (change->orientation & ORIENT_TRANSPOSE) {
        cell = (fb_cell){cell.col, cell.row};
    }
    cell.row = line_after_drop(cell.row, change->dropped_rows, target->rows);
    cell.col = line_after_drop(cell.col, change->dropped_cols, target->cols);
    cell.row = change->orientation & ORIENT_FLIP_ROWS ? target->rows - 1 - cell.row : cell.row;
    cell.col = change->orientation & ORIENT_FLIP_COLS ? target->cols - 1 - cell.col : cell.col;
    return cell;
}

static void turn_cells(const fb_case *source, const reshaping *change, fb_case *result) {
    const fb_grid from = cells_of(source), to = cells_of(result);
    const uint32_t height = source->input.grid.rows;
    for (uint32_t row = 0; row < from.rows; row++) {
        const uint32_t top = row / height * result->input.grid.rows;
        for (uint32_t col = 0; col < from.cols; col++) {
            fb_cell cell = move_cell(change, &result->input.grid, (fb_cell){row % height, col});
            set_cell(&to, top + cell.row, cell.col, get_cell(&from, row, col));
        }
    }
}

static uint32_t line_before_drop(uint32_t line, band dropped) {
    return line < dropped.first ? line : line + dropped.count;
}

static void keep_cells(const fb_case *source, const reshaping *change, fb_case *result) {
    const fb_grid from = cells_of(source), to = cells_of(result);
    const band cols = change->dropped_cols;
    const uint32_t height = result->input.grid.rows;
    for (uint32_t row = 0; row < to.rows; row++) {
        const uint32_t old =
            line_before_drop(row / height, change->dropped_layers) * source->input.grid.rows +
            line_before_drop(row % height, change->dropped_rows);
        memcpy(cell_address(&to, row, 0), cell_address(&from, old, 0),
               (size_t)cols.first * to.cell_bytes);
        memcpy(cell_address(&to, row, cols.first),
               cell_address(&from, old, cols.first + cols.count),
               (size_t)(to.cols - cols.first) * to.cell_bytes);
    }
}

static fb_status move_cells(const fb_case *source, const reshaping *change, fb_case *result,
                            fb_error *error) {
    const fb_grid *grid = &source->input.grid;
    bool transpose = change->orientation & ORIENT_TRANSPOSE;
    fb_shape size =
        fb_flat_shape((transpose ? grid->cols : grid->rows) - change->dropped_rows.count,
                      (transpose ? grid->rows : grid->cols) - change->dropped_cols.count);
    size.layers = fb_grid_shape(grid).layers - change->dropped_layers.count;
    fb_status status = create_case(staging_of(source->input.problem), size, result, error);
    if (status == FB_OK) {
        result->input.connectivity = source->input.connectivity;
        (change->orientation ? turn_cells : keep_cells)(source, change, result);
    }
    return status;
}

static fb_status carry_cast(const fb_case *source, const reshaping *change, fb_case *result,
                            fb_error *error) {
    const staging *row = staging_of(source->input.problem);
    return row->carry ? free_on_error(row->carry(source, change, result, error), result) : FB_OK;
}

static fb_status reshape(const fb_case *source, reshaping change, fb_case *result,
                         fb_error *error) {
    fb_status status = move_cells(source, &change, result, error);
    return status == FB_OK ? carry_cast(source, &change, result, error) : status;
}

fb_status case_copy(const fb_case *source, fb_case *result, fb_error *error) {
    return reshape(source, (reshaping){0}, result, error);
}

fb_status case_orient(const fb_case *source, uint32_t orientation, fb_case *result,
                      fb_error *error) {
    return reshape(source, (reshaping){.orientation = orientation}, result, error);
}

fb_status case_repaint(const fb_case *source, void (*paint)(fb_case *instance, void *user),
                       void *user, fb_case *result, fb_error *error) {
    const reshaping none = {0};
    fb_status status = move_cells(source, &none, result, error);
    if (status != FB_OK) {
        return status;
    }
    paint(result, user);
    return carry_cast(source, &none, result, error);
}

static uint32_t count_rows(const fb_case *instance) {
    return instance->input.grid.rows;
}

static uint32_t count_cols(const fb_case *instance) {
    return instance->input.grid.cols;
}

uint32_t case_cell_count(const fb_case *instance) {
    return (uint32_t)fb_shape_cells(fb_input_shape(&instance->input));
}

uint32_t case_layer_count(const fb_case *instance) {
    return instance->input.grid.layers > 1 ? instance->input.grid.layers : 0;
}

fb_status case_drop_layers(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                           fb_error *error) {
    *result = (fb_case){0};
    if (count + 2 > case_layer_count(source)) {
        return FB_FAIL(error, FB_ERROR_INPUT, "a volume needs two layers");
    }
    return reshape(source, (reshaping){.dropped_layers = {first, count}}, result, error);
}

/* A square loses the same columns too. */
static fb_status drop_rows(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                           fb_error *error) {
    reshaping change = {.dropped_rows = {first, count}};
    if (staging_of(source->input.problem)->square) {
        change.dropped_cols = change.dropped_rows;
    }
    return reshape(source, change, result, error);
}

/* A square loses the rows that lie as far from the other end. */
static fb_status drop_cols(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                           fb_error *error) {
    reshaping change = {.dropped_cols = {first, count}};
    if (staging_of(source->input.problem)->square) {
        change.dropped_rows = (band){count_rows(source) - first - count, count};
    }
    return reshape(source, change, result, error);
}

static void paint_plain(fb_case *instance, void *user) {
    const band *cells = user;
    const fb_grid grid = cells_of(instance);
    uint32_t plain = staging_of(instance->input.problem)->values[0];
    for (uint32_t i = cells->first; i < cells->first + cells->count; i++) {
        set_cell(&grid, i / grid.cols, i % grid.cols, plain);
    }
}

/* Cells that are plain already cost no copy. */
static fb_status clear_cells(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                             fb_error *error) {
    const fb_grid grid = cells_of(source);
    uint32_t plain = staging_of(source->input.problem)->values[0], end = first + count;
    while (first < end && get_cell(&grid, first / grid.cols, first % grid.cols) == plain) {
        first++;
    }
    *result = (fb_case){0};
    if (first == end) {
        return FB_FAIL(error, FB_ERROR_INPUT, "those cells are plain already");
    }
    fb_status status =
        case_repaint(source, paint_plain, &(band){first, end - first}, result, error);
    if (status == FB_OK && case_hash(result) == case_hash(source)) {
        return free_on_error(FB_FAIL(error, FB_ERROR_INPUT, "those cells must stay"), result);
    }
    return status;
}

static uint32_t count_namings(const fb_case *instance) {
    return staging_of(instance->input.problem)->names > 0;
}

/* Gives letters or labels the plainest names, in order of appearance. */
static fb_status rename_values(const fb_case *source, uint32_t first, uint32_t count,
                               fb_case *result, fb_error *error) {
    (void)first, (void)count;
    const staging *row = staging_of(source->input.problem);
    fb_status status = case_copy(source, result, error);
    if (status != FB_OK || row->names == 0) {
        return status;
    }
    const fb_grid grid = cells_of(result);
    uint32_t seen[MOST_VALUES], used = row->value_count - row->names;
    memcpy(seen, row->values, used * sizeof *seen);
    for (uint32_t i = 0; i < grid.rows * grid.cols; i++) {
        uint32_t value = get_cell(&grid, i / grid.cols, i % grid.cols), number = 0;
        while (number < used && seen[number] != value) {
            number++;
        }
        if (number == row->value_count) {
            return free_on_error(FB_FAIL(error, FB_ERROR_INPUT, "too many values"), result);
        }
        used += number == used;
        seen[number] = value;
        set_cell(&grid, i / grid.cols, i % grid.cols, row->values[number]);
    }
    return FB_OK;
}

static const case_edit *edit_at(const case_edit *common, const case_edit *own, size_t index) {
    for (const case_edit *edit = common; edit->apply; edit++) {
        if (index-- == 0) {
            return edit;
        }
    }
    for (const case_edit *edit = own; edit && edit->apply; edit++) {
        if (index-- == 0) {
            return edit;
        }
    }
    return NULL;
}

const case_edit *case_cut(fb_problem problem, size_t index) {
    static const case_edit common[] = {{count_rows, drop_rows}, {count_cols, drop_cols}, {0}};
    return edit_at(common, staging_of(problem)->cuts, index);
}

const case_edit *case_simplification(fb_problem problem, size_t index) {
    static const case_edit common[] = {
        {case_cell_count, clear_cells}, {count_namings, rename_values}, {0}};
    return edit_at(common, staging_of(problem)->simplifications, index);
}

static uint64_t hash_step(uint64_t hash, uint32_t value) {
    return (hash ^ value) * 0x100000001B3u;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = hash_step(hash, ((const uint8_t *)bytes)[i]);
    }
    return hash;
}

uint64_t case_hash(const fb_case *instance) {
    const staging *problem = staging_of(instance->input.problem);
    const fb_grid grid = cells_of(instance);
    uint64_t hash = random_mix((uint64_t)grid.rows << 32 | grid.cols);
    hash = random_mix(hash + (problem->hash_cast ? problem->hash_cast(instance) : 0));
    const uint32_t connectivity = instance->input.connectivity;
    hash += (connectivity == 8) + ((uint64_t)case_layer_count(instance) << 32) +
            (connectivity > 8 ? connectivity << 16 : 0);
    for (uint32_t row = 0; row < grid.rows; row++) {
        for (uint32_t col = 0; col < grid.cols; col++) {
            hash = hash_step(hash, get_cell(&grid, row, col));
        }
    }
    return random_mix(hash);
}
