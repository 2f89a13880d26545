#include "problems/swans/levelbfs_lake.h"

#include "problems/swans/swans.h"

typedef struct copying {
    fb_melting_lake *lake;
    fb_swan_tally *tallies; /* of each share */
} copying;

static void copy_rows(void *job, uint32_t share) {
    const copying *work = job;
    const fb_level_search *search = &work->lake->search;
    const fb_grid grid = *work->lake->grid;
    const fb_range rows = fb_rows_of_share(search->team, grid.rows, share);
    fb_swan_tally tally = {0};
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const uint8_t *from = fb_grid_row(&grid, row);
        uint8_t *to = (uint8_t *)search->states + fb_padded_index(search->layout, row, 0);
        for (size_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == 'X' ? FB_ICE : FB_WATER;
        }
        to[-1] = FB_SHORE;
        fb_tally_row(&tally, &grid, row);
    }
    work->tallies[share] = tally;
}

fb_status fb_melting_lake_create(fb_melting_lake *lake, const fb_team *team, const fb_grid *grid) {
    *lake = (fb_melting_lake){.grid = grid};
    copying work = {lake, FB_SCRATCH(team->context, fb_swan_tally, team->shares)};
    if (!work.tallies || !fb_level_search_create(&lake->search, team, grid, FB_BYTES) ||
        !fb_frontier_create(&lake->thawed, &lake->search)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "copy");
    fb_paint_border_rows(&lake->search, FB_SHORE);
    fb_team_each_share(team, copy_rows, &work);
    uint32_t count = 0;
    for (const fb_swan_tally *tally = work.tallies; tally < work.tallies + team->shares; tally++) {
        for (uint32_t i = 0; i < tally->count; i++, count++) {
            const fb_cell swan = tally->swans[i % 2];
            lake->swans[count % 2] = fb_padded_index(lake->search.layout, swan.row, swan.col);
        }
    }
    return count == 2 ? FB_OK : FB_ERROR_INPUT;
}

/* On the first day all water is the frontier, so the ice looks for it. */
void fb_melt_one_day(fb_melting_lake *lake) {
    const fb_marking thawing = {.unmarked = FB_ICE, .flip = FB_ICE, .leading = FB_ICE};
    if (lake->day++ == 0) {
        fb_advance_bottom_up(&lake->search, &lake->thawed, thawing);
    } else {
        fb_advance(&lake->search, &lake->thawed, thawing);
    }
}
