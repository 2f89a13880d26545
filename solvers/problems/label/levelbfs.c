/* label by levelbfs: each unlabelled cell, in raster order, starts a search of its region. The
 * threads share a level only if it is wide, so small and thin regions are filled by one of them.
 * engines/concurrent/levels.h has the method, its invariant and its sources. */
#include "engines/concurrent/levels.h"
#include "engines/queue_fill.h"

typedef struct labelling {
    const fb_input *input;
    fb_answer *answer;
    fb_level_search search;
} labelling;

/* Negating a value sets its FB_UNFILLED bit, unless it is the background. */
static void copy_rows(void *job, uint32_t share) {
    const labelling *work = job;
    const fb_grid grid = work->input->grid;
    const fb_range rows = fb_rows_of_share(work->search.team, grid.rows, share);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint32_t *to =
            (uint32_t *)work->search.states + fb_padded_index(work->search.layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = 0u - from[col];
        }
        to[-1] = 0;
    }
}

static void write_rows(void *job, uint32_t share) {
    const labelling *work = job;
    const fb_grid *grid = &work->input->grid;
    const fb_range rows = fb_rows_of_share(work->search.team, grid->rows, share);
    const uint32_t *cells = work->search.states;
    for (uint32_t row = rows.first; row < rows.end; row++) {
        memcpy(work->answer->labels + row * work->answer->stride,
               cells + fb_padded_index(work->search.layout, row, 0), grid->cols * sizeof *cells);
    }
}

FB_ALWAYS_INLINE uint32_t fill_regions(fb_level_search *search, fb_frontier *frontier,
                                       fb_state_kind kind) {
    const uint32_t *cells = search->states, end = search->layout.size - search->layout.width;
    uint32_t count = 0;
    for (uint32_t cell = search->layout.width; cell < end; cell++) {
        if (cells[cell] & FB_UNFILLED) {
            const fb_marking marking = {cells[cell], cells[cell] ^ ++count, UINT32_MAX};
            fb_search_from(search, frontier, cell, marking, kind);
        }
    }
    return count;
}

static fb_status label(fb_team *team, void *job) {
    labelling *work = job;
    fb_level_search *search = &work->search;
    const bool corners = work->input->connectivity == 8;
    fb_frontier frontier;
    if (!fb_level_search_create(search, team, &work->input->grid,
                                corners ? FB_WORDS_8 : FB_WORDS_4) ||
        !fb_frontier_create(&frontier, search)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "copy");
    fb_paint_border_rows(search, 0);
    fb_team_each_share(team, copy_rows, work);
    fb_enter_phase(team->context, "fill");
    work->answer->regions = corners ? fill_regions(search, &frontier, FB_WORDS_8)
                                    : fill_regions(search, &frontier, FB_WORDS_4);
    fb_enter_phase(team->context, "write");
    fb_team_each_share(team, write_rows, work);
    fb_count_levels(search);
    return FB_OK;
}

fb_status fb_label_levelbfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, label,
                        &(labelling){.input = input, .answer = answer});
}
