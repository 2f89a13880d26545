/* ward (Baekjoon 23747). A walker crosses a grid of letters and places wards on the way. A ward
 * makes its whole 4-connected region of one letter visible. The last cell of the trip and its four
 * neighbours are visible too. The answer marks each visible cell '.', and the others '#'. */
#include "simd/sets.h"

#include <floodbench/error.h>
#include <floodbench/problem.h>
#include <floodbench/text.h>

typedef void bounder(const fb_cell *cells, size_t count, fb_cell bounds[2]);
FB_COPIES(bounder, fb_bound_cells);

static bool on_grid(const fb_grid *grid, fb_cell cell) {
    return (cell.row < grid->rows) & (cell.col < grid->cols);
}

static fb_status check_trip(const fb_input *input, fb_error *error) {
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
    fb_cell bounds[2] = {{0, 0}, {0, 0}};
    if (input->ward_count) {
        FB_COPY_FOR(FB_ISA_BEST, fb_bound_cells)(input->wards, input->ward_count, bounds);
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

static uint64_t naive_passes(const fb_input *input) {
    return input->ward_count + 1;
}

static const fb_problem_info info = {
    .problem = FB_WARD,
    .name = "ward",
    .judge_number = "23747",
    .summary = "the cells visible after a trip that wards regions",
    .judge_side = 1000,
    .judge_trip = 200000,
    .time_limit_ms = 2000,
    .memory_limit_mb = 1024,
};

const fb_problem_descriptor fb_ward = {
    .info = &info,
    .problem = FB_WARD,
    .benchmark_side = 1000,
    .least_cells = 1,
    .has_trip = true,
    .answer_kind = FB_ANSWER_CHARACTERS,
    .text = &fb_ward_text,
    .check_input = check_trip,
    .naive_passes = naive_passes,
};
