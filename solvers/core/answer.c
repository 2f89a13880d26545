/* Answers: their buffers, by the kind of answer, and comparing them. */
#include <floodbench/error.h>
#include <floodbench/problem.h>

#include <stdlib.h>
#include <string.h>

size_t fb_answer_cell_bytes(const fb_problem_descriptor *problem) {
    return problem->answer_kind == FB_ANSWER_LABELS ? sizeof(uint32_t)
                                                    : problem->answer_kind == FB_ANSWER_CHARACTERS;
}

fb_answer fb_answer_over(const fb_problem_descriptor *problem, void *buffer, size_t stride) {
    return (fb_answer){.cells = problem->answer_kind == FB_ANSWER_CHARACTERS ? buffer : NULL,
                       .labels = problem->answer_kind == FB_ANSWER_LABELS ? buffer : NULL,
                       .stride = stride};
}

void *fb_answer_buffer(const fb_problem_descriptor *problem, const fb_answer *answer) {
    if (problem->answer_kind == FB_ANSWER_LABELS) {
        return answer->labels;
    }
    return problem->answer_kind == FB_ANSWER_CHARACTERS ? answer->cells : NULL;
}

fb_status fb_answer_create(const fb_input *input, fb_answer *answer, fb_error *error) {
    if (!input || !answer) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input or the answer is NULL");
    }
    *answer = (fb_answer){.stride = input->grid.cols};
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    if (!problem) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no problem %d", (int)input->problem);
    }
    fb_shape shape = fb_input_shape(input);
    fb_status status = fb_check_shape(shape, error);
    size_t bytes = fb_shape_cells(shape) * fb_answer_cell_bytes(problem);
    if (status != FB_OK || bytes == 0) {
        return status;
    }
    void *buffer = malloc(bytes);
    *answer = fb_answer_over(problem, buffer, input->grid.cols);
    return buffer ? FB_OK : FB_FAIL_MEMORY(error);
}

void fb_answer_free(fb_answer *answer) {
    if (answer) {
        free(answer->cells);
        free(answer->labels);
        *answer = (fb_answer){0};
    }
}

/* `row` counts on through the layers. */
static size_t row_offset(const fb_answer *answer, fb_shape shape, uint32_t row) {
    return fb_answer_offset(answer, shape.rows, row / shape.rows, row % shape.rows);
}

bool fb_answers_equal(const fb_input *input, const fb_answer *first, const fb_answer *second,
                      fb_cell *where) {
    if (where) {
        *where = (fb_cell){0, 0};
    }
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    if (!problem) {
        return false;
    }
    size_t cell_bytes = fb_answer_cell_bytes(problem);
    if (cell_bytes == 0) {
        return first->day == second->day;
    }
    const uint8_t *first_bytes = fb_answer_buffer(problem, first);
    const uint8_t *second_bytes = fb_answer_buffer(problem, second);
    const fb_shape shape = fb_grid_shape(&input->grid);
    for (uint32_t row = 0; row < fb_shape_rows(shape); row++) {
        const uint8_t *one = first_bytes + row_offset(first, shape, row) * cell_bytes;
        const uint8_t *other = second_bytes + row_offset(second, shape, row) * cell_bytes;
        if (memcmp(one, other, shape.cols * cell_bytes) != 0) {
            size_t same = 0;
            while (one[same] == other[same]) {
                same++;
            }
            if (where) {
                *where = (fb_cell){row, (uint32_t)(same / cell_bytes)};
            }
            return false;
        }
    }
    return problem->answer_kind != FB_ANSWER_LABELS || first->regions == second->regions;
}

void fb_order_labels(const fb_grid *grid, fb_answer *answer, uint32_t *renamed) {
    memset(renamed, 0, ((size_t)answer->regions + 1) * sizeof *renamed);
    uint32_t seen = 0;
    const fb_shape shape = fb_grid_shape(grid);
    for (uint32_t row = 0; row < fb_shape_rows(shape); row++) {
        uint32_t *labels = answer->labels + row_offset(answer, shape, row);
        for (uint32_t col = 0; col < grid->cols; col++) {
            uint32_t label = labels[col];
            if (label > answer->regions) {
                continue;
            }
            if (label && !renamed[label]) {
                renamed[label] = ++seen;
            }
            labels[col] = renamed[label];
        }
    }
}
