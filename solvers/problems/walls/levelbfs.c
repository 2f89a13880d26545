/* walls by levelbfs: a search numbers and counts each room; then each wall sums its neighbours.
 * engines/concurrent/levels.h has the method, its invariant and its sources. */
#include "engines/concurrent/levels.h"
#include "engines/queue_fill.h"
#include "problems/walls/levelbfs_digits.h"

typedef struct counting {
    const fb_grid *grid;
    fb_answer *answer;
    fb_level_search search;
} counting;

static void copy_rows(void *job, uint32_t share) {
    const counting *work = job;
    const fb_grid grid = *work->grid;
    const fb_range rows = fb_rows_of_share(work->search.team, grid.rows, share);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint32_t *to =
            (uint32_t *)work->search.states + fb_padded_index(work->search.layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] & 1 ? 0 : FB_UNFILLED;
        }
        to[-1] = 0;
    }
}

static void fill_rooms(fb_level_search *search, fb_frontier *frontier, uint8_t *last_digits) {
    const uint32_t *rooms = search->states, end = search->layout.size - search->layout.width;
    last_digits[0] = 0;
    for (uint32_t cell = search->layout.width, room = 0; cell < end; cell++) {
        if (rooms[cell] == FB_UNFILLED) {
            const fb_marking marking = {FB_UNFILLED, FB_UNFILLED ^ ++room, UINT32_MAX};
            last_digits[room] =
                (uint8_t)(fb_search_from(search, frontier, cell, marking, FB_WORDS_4) % 10);
        }
    }
}

static fb_status count_rooms(fb_team *team, void *job) {
    counting *work = job;
    fb_level_search *search = &work->search;
    fb_frontier frontier;
    if (!fb_level_search_create(search, team, work->grid, FB_WORDS_4) ||
        !fb_frontier_create(&frontier, search)) {
        return FB_ERROR_MEMORY;
    }
    uint8_t *last_digits = FB_SCRATCH(team->context, uint8_t, search->layout.size / 2 + 1);
    if (!last_digits) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "copy");
    fb_paint_border_rows(search, 0);
    fb_team_each_share(team, copy_rows, work);
    fb_enter_phase(team->context, "fill");
    fill_rooms(search, &frontier, last_digits);
    fb_enter_phase(team->context, "write");
    fb_team_each_share(team, fb_write_digit_share,
                       &(fb_digit_job){team, work->grid, search->states, last_digits,
                                       (uint8_t *)frontier.cells, work->answer});
    fb_count_levels(search);
    return FB_OK;
}

fb_status fb_walls_levelbfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, count_rooms,
                        &(counting){.grid = &input->grid, .answer = answer});
}
