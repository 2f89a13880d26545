/* swans (Baekjoon 3197). A lake has water, ice and two swans, which sit on water. Each day, all ice
 * with water above, below or beside it melts. The answer is the first day, from 0, on which the
 * swans are in one 4-connected region of water. */
#include <floodbench/error.h>
#include <floodbench/problem.h>
#include <floodbench/text.h>

static fb_status check_swans(const fb_grid *grid, fb_error *error) {
    size_t swans = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col++) {
            swans += grid->cells[row * grid->stride + col] == 'L';
        }
    }
    return swans == 2
               ? FB_OK
               : FB_FAIL(error, FB_ERROR_INPUT, "found %zu swans, expected exactly two", swans);
}

static uint64_t naive_passes(const fb_input *input) {
    return input->grid.rows + input->grid.cols;
}

static const fb_problem_info info = {
    .problem = FB_SWANS,
    .name = "swans",
    .judge_number = "3197",
    .summary = "the first day on which melting ice lets two swans meet",
    .judge_side = 1500,
    .time_limit_ms = 1000,
    .memory_limit_mb = 256,
};

const fb_problem_descriptor fb_swans = {
    .info = &info,
    .problem = FB_SWANS,
    .benchmark_side = 1500,
    .least_cells = 2,
    .answer_kind = FB_ANSWER_NUMBER,
    .text = &fb_swans_text,
    .number_name = "day",
    .check_cells = check_swans,
    .naive_passes = naive_passes,
};
