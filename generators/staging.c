/* What follows from a problem's row: its sizes, and blank cases. */
#include "generators/staging.h"

#include <floodbench/error.h>

const fb_problem_descriptor *descriptor_of(const staging *row) {
    return row->descriptor ? row->descriptor : fb_descriptor(row->problem);
}

fb_shape full_size(const staging *row) {
    uint32_t side = descriptor_of(row)->info->judge_side;
    return row->full.rows ? row->full : row->most.rows ? row->most : fb_flat_shape(side, side);
}

static bool has_room(const staging *row, fb_shape size) {
    return !row->has_room || row->has_room(row, size);
}

fb_status check_case_size(const staging *row, fb_shape size, fb_error *error) {
    if (size.layers > 1 && !row->volumes) {
        return FB_FAIL(error, FB_ERROR_INPUT,
                       "found the size %s, expected a flat grid: %s has no volumes",
                       fb_size_text(size).text, descriptor_of(row)->info->name);
    }
    const fb_shape least = row->least, most = row->most;
    if (most.rows && (size.rows < least.rows || size.rows > most.rows || size.cols < least.cols ||
                      size.cols > most.cols)) {
        return FB_FAIL(error, FB_ERROR_INPUT,
                       "found the size %s, expected %u to %u rows and %u to %u columns",
                       fb_size_text(size).text, least.rows, most.rows, least.cols, most.cols);
    }
    if (row->square && size.rows != size.cols) {
        return FB_FAIL(error, FB_ERROR_INPUT, "found the size %s, expected a square",
                       fb_size_text(size).text);
    }
    if (size.rows && size.cols && !has_room(row, size)) {
        return FB_FAIL(error, FB_ERROR_INPUT, "found the size %s, expected room for %s",
                       fb_size_text(size).text, row->room_for);
    }
    return fb_check_shape(size, error);
}

fb_shape fit_size(const staging *row, fb_shape size, fb_shape most) {
    size.layers = most.layers > 1 ? larger(smaller(size.layers, most.layers), 2) : 1;
    size.rows = larger(smaller(size.rows, most.rows), row->least.rows);
    size.cols = larger(smaller(size.cols, most.cols), row->least.cols);
    if (row->square) {
        size.rows = size.cols = smaller(size.rows, size.cols);
    }
    while (!has_room(row, size) && (size.rows < most.rows || size.cols < most.cols)) {
        bool widen = size.cols < most.cols && (size.cols <= size.rows || size.rows == most.rows);
        size.cols += widen;
        size.rows += !widen || row->square;
    }
    return size;
}

fb_status create_case(const staging *row, fb_shape size, fb_case *result, fb_error *error) {
    *result = (fb_case){0};
    fb_status status = check_case_size(row, size, error);
    if (status != FB_OK) {
        return status;
    }
    size.cell_bytes = row->cell_bytes;
    return row->create ? row->create(row, size, result, error)
                       : fb_case_create_shaped(row->problem, size, result, error);
}

fb_status cast_case(fb_case *instance, case_cast cast, random_stream *random, fb_error *error) {
    const staging *row = staging_of(instance->input.problem);
    return row->cast ? row->cast(instance, cast, random, error) : FB_OK;
}

fb_status free_on_error(fb_status status, fb_case *instance) {
    if (status != FB_OK) {
        fb_case_free(instance);
    }
    return status;
}

/* From the end, since a wide cell covers canvas cells that come after it. */
void spell_canvas(const canvas *art, const uint32_t *alphabet, fb_case *result) {
    const fb_grid grid = cells_of(result);
    for (uint32_t row = grid.rows; row-- > 0;) {
        const uint8_t *drawn = canvas_row(art, row);
        for (uint32_t col = grid.cols; col-- > 0;) {
            set_cell(&grid, row, col, alphabet[drawn[col]]);
        }
    }
}
