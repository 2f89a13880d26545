/* ward by levelbfs: one search, whose first frontier is all the wards.
 * engines/concurrent/levels.h has the method, its invariant and its sources. */
#include "engines/concurrent/levels.h"
#include "problems/ward/ward.h"

enum { VISIBLE = 0x100, BORDER = 0xFFFF };

typedef struct revealing {
    const fb_input *input;
    fb_answer *answer;
    fb_level_search search;
} revealing;

static void copy_rows(void *job, uint32_t share) {
    const revealing *work = job;
    const fb_grid grid = work->input->grid;
    const fb_range rows = fb_rows_of_share(work->search.team, grid.rows, share);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint16_t *to =
            (uint16_t *)work->search.states + fb_padded_index(work->search.layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col];
        }
        to[-1] = BORDER;
    }
}

static void write_rows(void *job, uint32_t share) {
    const revealing *work = job;
    const fb_grid grid = work->input->grid;
    const fb_range rows = fb_rows_of_share(work->search.team, grid.rows, share);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const uint16_t *from =
            (uint16_t *)work->search.states + fb_padded_index(work->search.layout, row, 0);
        uint8_t *to = work->answer->cells + row * work->answer->stride;
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] & VISIBLE ? '.' : '#';
        }
    }
}

static fb_status reveal(fb_team *team, void *job) {
    revealing *work = job;
    const fb_input *input = work->input;
    fb_level_search *search = &work->search;
    fb_frontier frontier;
    if (!fb_level_search_create(search, team, &input->grid, FB_LETTERS) ||
        !fb_frontier_create(&frontier, search)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "copy");
    fb_paint_border_rows(search, UINT8_MAX);
    fb_team_each_share(team, copy_rows, work);
    fb_enter_phase(team->context, "fill");
    uint16_t *letters = search->states;
    uint32_t count = 0;
    for (size_t i = 0; i < input->ward_count; i++) {
        const uint32_t ward =
            fb_padded_index(search->layout, input->wards[i].row, input->wards[i].col);
        if (!(letters[ward] & VISIBLE)) {
            letters[ward] |= VISIBLE;
            frontier.cells[count++] = ward;
        }
    }
    fb_set_frontier(&frontier, 0, count);
    fb_exhaust(search, &frontier, (fb_marking){0, VISIBLE, UINT16_MAX});
    fb_enter_phase(team->context, "write");
    fb_team_each_share(team, write_rows, work);
    fb_reveal_last_cell(input, work->answer);
    fb_count_levels(search);
    return FB_OK;
}

fb_status fb_ward_levelbfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, reveal,
                        &(revealing){.input = input, .answer = answer});
}
