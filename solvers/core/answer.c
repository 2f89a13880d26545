/* Answers: their buffers, comparing them, and measuring labelled regions. */
#include "core/error.h"

#include <stdlib.h>
#include <string.h>

fb_status fb_answer_create(const fb_input *input, fb_answer *answer, fb_error *error) {
    if (!input || !answer) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input or the answer is NULL");
    }
    *answer = (fb_answer){.stride = input->grid.cols};
    fb_status status = fb_check_size(input->grid.rows, input->grid.cols, error);
    if (status != FB_OK || input->problem == FB_SWANS) {
        return status;
    }
    size_t cells = (size_t)input->grid.rows * input->grid.cols;
    if (input->problem == FB_LABEL) {
        answer->labels = malloc(cells * sizeof *answer->labels);
    } else {
        answer->cells = malloc(cells);
    }
    return answer->labels || answer->cells ? FB_OK : FB_FAIL_MEMORY(error);
}

void fb_answer_free(fb_answer *answer) {
    if (answer) {
        free(answer->cells);
        free(answer->labels);
        *answer = (fb_answer){0};
    }
}

static const uint8_t *row_bytes(const fb_input *input, const fb_answer *answer, uint32_t row) {
    size_t offset = row * answer->stride;
    return input->problem == FB_LABEL ? (const uint8_t *)(answer->labels + offset)
                                      : answer->cells + offset;
}

bool fb_answers_equal(const fb_input *input, const fb_answer *first, const fb_answer *second,
                      fb_cell *where) {
    if (where) {
        *where = (fb_cell){0, 0};
    }
    if (input->problem == FB_SWANS) {
        return first->day == second->day;
    }
    size_t cell_bytes = input->problem == FB_LABEL ? sizeof(uint32_t) : 1;
    for (uint32_t row = 0; row < input->grid.rows; row++) {
        const uint8_t *one = row_bytes(input, first, row), *other = row_bytes(input, second, row);
        if (memcmp(one, other, input->grid.cols * cell_bytes) != 0) {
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
    return input->problem != FB_LABEL || first->regions == second->regions;
}

static void add_run(fb_region *region, uint32_t row, uint32_t first, uint32_t last) {
    if (region->area == 0) {
        *region = (fb_region){0, row, first, row, last};
    }
    region->area += last - first + 1;
    region->bottom = row;
    region->left = first < region->left ? first : region->left;
    region->right = last > region->right ? last : region->right;
}

fb_status fb_measure_regions(const fb_input *input, const fb_answer *answer, fb_region *regions,
                             fb_error *error) {
    if (!input || !answer || !answer->labels || (!regions && answer->regions)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input, the labels or the regions are NULL");
    }
    for (uint32_t i = 0; i < answer->regions; i++) {
        regions[i] = (fb_region){0};
    }
    for (uint32_t row = 0; row < input->grid.rows; row++) {
        const uint32_t *labels = answer->labels + row * answer->stride;
        for (uint32_t col = 0; col < input->grid.cols; col++) {
            uint32_t label = labels[col], first = col;
            while (col + 1 < input->grid.cols && labels[col + 1] == label) {
                col++;
            }
            if (label > answer->regions) {
                return FB_FAIL(error, FB_ERROR_ARGUMENT, "found label %u in a map of %u regions",
                               label, answer->regions);
            }
            if (label) {
                add_run(&regions[label - 1], row, first, col);
            }
        }
    }
    return FB_OK;
}
