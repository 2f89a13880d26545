/* Edits of cases. Those that change the grid's shape carry swans and trips along through a map
 * from old positions to new ones. */
#include "generators/cases/edit.h"

#include "core/error.h"
#include "generators/cases/paint.h"

#include <stdlib.h>
#include <string.h>

typedef struct band {
    uint32_t first, count;
} band;

/* Either an orientation or dropped bands, never both. */
typedef struct reshaping {
    uint32_t orientation;
    band dropped_rows, dropped_cols;
} reshaping;

static uint32_t line_after_drop(uint32_t line, band dropped, uint32_t lines_left) {
    if (line >= dropped.first + dropped.count) {
        return line - dropped.count;
    }
    return lesser(lesser(line, dropped.first), lines_left - 1);
}

static fb_cell move_cell(const reshaping *change, const fb_grid *target, fb_cell cell) {
    if (change->orientation & ORIENT_TRANSPOSE) {
        cell = (fb_cell){cell.col, cell.row};
    }
    cell.row = line_after_drop(cell.row, change->dropped_rows, target->rows);
    cell.col = line_after_drop(cell.col, change->dropped_cols, target->cols);
    cell.row = change->orientation & ORIENT_FLIP_ROWS ? target->rows - 1 - cell.row : cell.row;
    cell.col = change->orientation & ORIENT_FLIP_COLS ? target->cols - 1 - cell.col : cell.col;
    return cell;
}

static void move_cells(const fb_grid *source, const reshaping *change, fb_case *result) {
    const fb_grid *target = &result->input.grid;
    for (uint32_t row = 0; row < source->rows; row++) {
        if (row - change->dropped_rows.first < change->dropped_rows.count) {
            continue;
        }
        for (uint32_t col = 0; col < source->cols; col++) {
            if (col - change->dropped_cols.first >= change->dropped_cols.count) {
                fb_cell to = move_cell(change, target, (fb_cell){row, col});
                result->cells[to.row * target->stride + to.col] =
                    source->cells[row * source->stride + col];
            }
        }
    }
}

static fb_status move_trip(const fb_case *source, const reshaping *change, fb_case *result,
                           fb_error *error) {
    char *trip = malloc(source->trip_length + 1);
    if (!trip) {
        return FB_FAIL(error, FB_ERROR_MEMORY, "out of memory for a trip");
    }
    fb_cell walker = source->start;
    fb_cell start = move_cell(change, &result->input.grid, walker), from = start;
    size_t length = 0;
    for (size_t i = 0; i < source->trip_length; i++) {
        take_step(&source->input.grid, source->trip[i], &walker);
        fb_cell to = move_cell(change, &result->input.grid, walker);
        if (source->trip[i] == 'W') {
            trip[length++] = 'W';
        } else if (to.row != from.row) {
            trip[length++] = "UD"[to.row > from.row];
        } else if (to.col != from.col) {
            trip[length++] = "LR"[to.col > from.col];
        }
        from = to;
    }
    fb_status status = fb_case_set_trip(result, start, trip, length, error);
    free(trip);
    return status;
}

static fb_status free_on_error(fb_status status, fb_case *result) {
    if (status != FB_OK) {
        fb_case_free(result);
        *result = (fb_case){0};
    }
    return status;
}

static fb_status reshape(const fb_case *source, reshaping change, fb_case *result,
                         fb_error *error) {
    const fb_grid *grid = &source->input.grid;
    fb_problem problem = source->input.problem;
    bool transpose = change.orientation & ORIENT_TRANSPOSE;
    uint32_t rows = (transpose ? grid->cols : grid->rows) - change.dropped_rows.count;
    uint32_t cols = (transpose ? grid->rows : grid->cols) - change.dropped_cols.count;
    *result = (fb_case){0};
    if (rows * cols < (problem == FB_SWANS ? 2u : 1u)) {
        return FB_FAIL(error, FB_ERROR_INPUT, "too few cells would be left");
    }
    fb_status status = fb_case_create(problem, rows, cols, result, error);
    if (status != FB_OK) {
        return status;
    }
    result->input.connectivity = source->input.connectivity;
    move_cells(grid, &change, result);
    if (problem == FB_SWANS) {
        fb_cell swans[2];
        find_swans(grid, swans);
        swans[0] = move_cell(&change, &result->input.grid, swans[0]);
        swans[1] = move_cell(&change, &result->input.grid, swans[1]);
        place_swans(result, swans);
    }
    return problem == FB_WARD ? free_on_error(move_trip(source, &change, result, error), result)
                              : FB_OK;
}

fb_status case_copy(const fb_case *source, fb_case *result, fb_error *error) {
    return reshape(source, (reshaping){0}, result, error);
}

fb_status case_orient(const fb_case *source, uint32_t orientation, fb_case *result,
                      fb_error *error) {
    return reshape(source, (reshaping){.orientation = orientation}, result, error);
}

fb_status case_drop_rows(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                         fb_error *error) {
    return reshape(source, (reshaping){.dropped_rows = {first, count}}, result, error);
}

fb_status case_drop_cols(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                         fb_error *error) {
    return reshape(source, (reshaping){.dropped_cols = {first, count}}, result, error);
}

static fb_status cut_trip(const fb_case *source, fb_cell start, band cut, fb_case *result,
                          fb_error *error) {
    fb_status status = case_copy(source, result, error);
    if (status != FB_OK) {
        return status;
    }
    char *trip = malloc(source->trip_length + 1);
    if (!trip) {
        return free_on_error(FB_FAIL(error, FB_ERROR_MEMORY, "out of memory for a trip"), result);
    }
    fb_cell walker = start;
    size_t length = 0;
    for (uint32_t i = 0; i < source->trip_length; i++) {
        if (i - cut.first >= cut.count &&
            take_step(&source->input.grid, source->trip[i], &walker)) {
            trip[length++] = source->trip[i];
        }
    }
    status = fb_case_set_trip(result, start, trip, length, error);
    free(trip);
    return free_on_error(status, result);
}

fb_status case_drop_steps(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                          fb_error *error) {
    return cut_trip(source, source->start, (band){first, count}, result, error);
}

fb_status case_skip_steps(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                          fb_error *error) {
    fb_cell start = source->start;
    for (uint32_t i = first; i < first + count; i++) {
        take_step(&source->input.grid, source->trip[i], &start);
    }
    return cut_trip(source, start, (band){first, count}, result, error);
}

static bool can_be_cleared(const fb_case *instance, uint32_t cell) {
    fb_problem problem = instance->input.problem;
    const fb_grid *grid = &instance->input.grid;
    uint8_t value = grid->cells[cell / grid->cols * grid->stride + cell % grid->cols];
    return value != cell_value(problem, 0) && (problem != FB_SWANS || value != 'L');
}

fb_status case_clear_cells(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                           fb_error *error) {
    uint32_t end = first + count;
    while (first < end && !can_be_cleared(source, first)) {
        first++;
    }
    if (first == end) {
        *result = (fb_case){0};
        return FB_FAIL(error, FB_ERROR_INPUT, "those cells are plain already");
    }
    fb_status status = case_copy(source, result, error);
    for (uint32_t i = first; status == FB_OK && i < end; i++) {
        if (can_be_cleared(source, i)) {
            result->cells[i] = cell_value(source->input.problem, 0);
        }
    }
    return status;
}

fb_status case_rename_values(const fb_case *source, fb_case *result, fb_error *error) {
    fb_problem problem = source->input.problem;
    fb_status status = case_copy(source, result, error);
    if (status != FB_OK || (problem != FB_WARD && problem != FB_LABEL)) {
        return status;
    }
    uint8_t names[256] = {0};
    uint32_t used = problem == FB_LABEL; /* the background keeps its value */
    for (uint32_t i = 0; i < source->input.grid.rows * source->input.grid.cols; i++) {
        uint8_t value = result->cells[i];
        if (value && !names[value]) {
            if (used == value_count(problem)) {
                return free_on_error(FB_FAIL(error, FB_ERROR_INPUT, "too many values"), result);
            }
            names[value] = cell_value(problem, used++);
        }
        result->cells[i] = names[value];
    }
    return FB_OK;
}

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3u;
    }
    return hash;
}

uint64_t case_hash(const fb_case *instance) {
    const fb_grid *grid = &instance->input.grid;
    uint64_t hash = random_mix((uint64_t)grid->rows << 32 | grid->cols);
    hash = random_mix(hash + ((uint64_t)instance->start.row << 32 | instance->start.col));
    hash += instance->input.connectivity == 8;
    for (uint32_t row = 0; row < grid->rows; row++) {
        hash = hash_bytes(hash, grid->cells + row * grid->stride, grid->cols);
    }
    return random_mix(hash_bytes(hash, (const uint8_t *)instance->trip, instance->trip_length));
}
