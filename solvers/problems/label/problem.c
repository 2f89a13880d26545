/* label: connected-component labelling. 0 is background, and a region is a 4- or 8-connected set of
 * cells with one other value. The answer numbers the regions from 1, in the raster order of their
 * first cells. */
#include <floodbench/error.h>
#include <floodbench/problem.h>
#include <floodbench/text.h>

static fb_status check_connectivity(const fb_input *input, fb_error *error) {
    if (input->connectivity != 4 && input->connectivity != 8) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "found connectivity %u, expected 4 or 8",
                       input->connectivity);
    }
    return FB_OK;
}

static uint64_t naive_passes(const fb_input *input) {
    return (uint64_t)input->grid.rows * input->grid.cols;
}

static const fb_problem_info info = {
    .problem = FB_LABEL,
    .name = "label",
    .summary = "connected regions of equal value, 4- or 8-connected",
    .judge_side = 1500,
    .time_limit_ms = 2000,
    .memory_limit_mb = 512,
};

const fb_problem_descriptor fb_label = {
    .info = &info,
    .problem = FB_LABEL,
    .benchmark_side = 1000,
    .least_cells = 1,
    .has_connectivity = true,
    .has_values = true,
    .answer_kind = FB_ANSWER_LABELS,
    .text = &fb_label_text,
    .check_input = check_connectivity,
    .naive_passes = naive_passes,
};
