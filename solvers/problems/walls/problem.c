/* walls (Baekjoon 16946). Cells are open or walls, and a room is a 4-connected region of open
 * cells. For each wall, the answer is the size modulo 10 of the room that removing that wall alone
 * would make: 1, plus each different room beside it. An open cell's answer is 0. */
#include <floodbench/problem.h>
#include <floodbench/text.h>

static uint64_t naive_passes(const fb_input *input) {
    return (uint64_t)input->grid.rows * input->grid.cols;
}

static const fb_problem_info info = {
    .problem = FB_WALLS,
    .name = "walls",
    .judge_number = "16946",
    .summary = "the room that removing each wall would open, modulo 10",
    .judge_side = 1000,
    .time_limit_ms = 2000,
    .memory_limit_mb = 512,
};

const fb_problem_descriptor fb_walls = {
    .info = &info,
    .problem = FB_WALLS,
    .benchmark_side = 1000,
    .least_cells = 1,
    .answer_kind = FB_ANSWER_CHARACTERS,
    .text = &fb_walls_text,
    .naive_passes = naive_passes,
};
