/* swans by levelbfs: two searches take turns. The melt's makes one level a day. The first swan's
 * then goes on from the thawed cells that lie beside those it has reached, as far as the water
 * goes. engines/concurrent/levels.h has the method, its invariant and its sources. */
#include "problems/swans/levelbfs_lake.h"

typedef struct meeting {
    const fb_grid *grid;
    fb_answer *answer;
} meeting;

static fb_status meet(fb_team *team, void *job) {
    const meeting *work = job;
    fb_melting_lake lake;
    fb_level_search *search = &lake.search;
    fb_frontier swimming;
    const fb_status status = fb_melting_lake_create(&lake, team, work->grid);
    if (status != FB_OK || !fb_frontier_create(&swimming, search)) {
        return status != FB_OK ? status : FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "search");
    const fb_marking reaching = {.unmarked = FB_WATER, .flip = FB_REACHED, .leading = UINT8_MAX};
    search->goal = lake.swans[1];
    fb_search_from(search, &swimming, lake.swans[0], reaching, FB_BYTES);
    while (fb_state(search->states, search->goal, FB_BYTES) != FB_REACHED) {
        fb_melt_one_day(&lake);
        fb_advance_into(search, &lake.thawed, &swimming, reaching);
        fb_exhaust(search, &swimming, reaching);
    }
    work->answer->day = lake.day;
    fb_count_levels(search);
    return FB_OK;
}

fb_status fb_swans_levelbfs(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, meet, &(meeting){&input->grid, answer});
}
