/* ward: labels the letters that hold a ward, marks the warded labels, and looks each cell up.
 * Even for a single ward, floodFill is slower over the patterns: it is poor on narrow corridors. */
#include "peer.h"

#include <string.h>

enum { LETTERS = 256, HIDDEN = '#', VISIBLE = '.' };

typedef struct ward_job {
    const fb_input *input;
    const fb_answer *answer;
    uint32_t *labels;
    uint8_t *shown; /* by label: HIDDEN or VISIBLE */
    bool first_pass;
} ward_job;

static uint8_t letter_at(const fb_grid *grid, fb_cell cell) {
    return fb_grid_row(grid, cell.row)[cell.col];
}

static uint8_t *answer_row(const fb_answer *answer, uint32_t row) {
    return answer->cells + row * answer->stride;
}

/* Returns how many letters hold a ward. */
static size_t find_letters(const fb_input *input, uint8_t letters[LETTERS]) {
    bool warded[LETTERS] = {false};
    for (size_t i = 0; i < input->ward_count; i++) {
        warded[letter_at(&input->grid, input->wards[i])] = true;
    }
    size_t count = 0;
    for (size_t letter = 0; letter < LETTERS; letter++) {
        letters[count] = (uint8_t)letter;
        count += warded[letter];
    }
    return count;
}

static void show_labels_row(const void *task, uint32_t row) {
    const ward_job *job = task;
    const size_t cols = job->input->grid.cols;
    const uint32_t *restrict labels = job->labels + row * cols;
    const uint8_t *restrict shown = job->shown;
    uint8_t *restrict cells = answer_row(job->answer, row);
    if (job->first_pass) {
#pragma GCC unroll 8
        for (size_t col = 0; col < cols; col++) {
            cells[col] = shown[labels[col]];
        }
        return;
    }
    _Static_assert(VISIBLE > HIDDEN, "the greater of two passes wins");
    for (size_t col = 0; col < cols; col++) {
        cells[col] = shown[labels[col]] > cells[col] ? shown[labels[col]] : cells[col];
    }
}

static void show_warded_labels(ward_job *job, uint32_t regions) {
    const fb_input input = *job->input;
    memset(job->shown, HIDDEN, (size_t)regions + 1);
    for (size_t i = 0; i < input.ward_count; i++) {
        fb_cell ward = input.wards[i];
        job->shown[job->labels[(size_t)ward.row * input.grid.cols + ward.col]] = VISIBLE;
    }
    job->shown[0] = HIDDEN;
    imgproc_for_rows(input.grid.rows, show_labels_row, job);
    job->first_pass = false;
}

static fb_status label_letters(ward_job *job, const uint8_t *letters, size_t count,
                               fb_context *context) {
    const fb_grid *grid = &job->input->grid;
    job->labels = context->scratch(context, grid_area(grid) * sizeof *job->labels);
    job->shown = context->scratch(context, grid_area(grid) + 1);
    uint8_t *cells = context->scratch(context, grid_area(grid));
    if (!job->labels || !job->shown || !cells) {
        return FB_ERROR_MEMORY;
    }
    const bool doubled = count > MOST_SEPARATE_PASSES && can_double(grid);
    for (size_t pass = 0; pass < (doubled ? 1 : count); pass++) {
        uint32_t regions = 0;
        fb_status status = FB_OK;
        if (doubled) {
            status = label_doubled(grid, true, job->labels, grid->cols, &regions, context);
        } else {
            fb_grid mask = mask_of(grid, UINT8_MAX, letters[pass], false, cells);
            status = imgproc_label(&mask, 4, job->labels, grid->cols, &regions);
        }
        if (status != FB_OK) {
            return status;
        }
        show_warded_labels(job, regions);
    }
    return FB_OK;
}

static void show_last_cell(const fb_input *input, const fb_answer *answer) {
    const uint32_t row = input->last.row, col = input->last.col;
    const fb_cell around[5] = {
        {row - 1, col}, {row, col - 1}, {row, col}, {row, col + 1}, {row + 1, col}};
    for (size_t i = 0; i < 5; i++) {
        if (around[i].row < input->grid.rows && around[i].col < input->grid.cols) {
            answer_row(answer, around[i].row)[around[i].col] = VISIBLE;
        }
    }
}

fb_status peer_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    ward_job job = {.input = input, .answer = answer, .first_pass = true};
    uint8_t letters[LETTERS];
    size_t count = find_letters(input, letters);
    fb_status status = FB_OK;
    if (count == 0) {
        for (uint32_t row = 0; row < grid->rows; row++) {
            memset(answer_row(answer, row), HIDDEN, grid->cols);
        }
    } else {
        status = label_letters(&job, letters, count, context);
    }
    show_last_cell(input, answer);
    return status;
}
