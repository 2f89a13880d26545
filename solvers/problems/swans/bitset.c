/* swans by bitset: each day that is tried is one dilation and one search between the swans. Water
 * only grows, so a search starts from all that was reached on the last day that kept them apart. */
#include "engines/tile_search.h"
#include "problems/swans/packed.h"

static bool joined(void *job, fb_lake *lake) {
    fb_tile_search *search = job;
    fb_enter_phase(lake->strips.context, "search");
    fb_search_start(search);
    if (fb_search_to_end(search) == FB_CONNECTED) {
        return true;
    }
    fb_search_keep(search);
    return false;
}

fb_status fb_swans_bitset(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_lake lake;
    fb_status status = fb_lake_create(&lake, input, context);
    if (status != FB_OK) {
        return status;
    }
    fb_tile_search search;
    if (!fb_search_create(&search, &lake.water, lake.swans, lake.strips)) {
        return FB_ERROR_MEMORY;
    }
    answer->day =
        fb_first_joined_day(&lake, &(fb_melting){fb_melt_by_dilation, joined, &search, UINT32_MAX});
    return FB_OK;
}
