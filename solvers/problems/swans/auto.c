/* swans by auto: bitset's search between the swans, on a budget for each day that is tried. If it
 * overruns that, the day is labelled as rowsweep does it. */
#include "core/scheduler.h"
#include "engines/estimate.h"
#include "engines/forest.h"
#include "engines/tile_search.h"
#include "engines/transpose.h"
#include "problems/swans/packed.h"

typedef struct crossing {
    fb_tile_search search;
    fb_forest forest;
    size_t labelling; /* its cost on the day being tried, once that is estimated */
} crossing;

/* In visits. On day 0 the lake may be a maze, where a search is lost. Melting widens every channel,
 * which suits tiles, and what a search then reaches in vain is kept for the days to come. */
static size_t budget_for(const crossing *state, uint32_t day) {
    const fb_tile_search *search = &state->search;
    size_t labelling = state->labelling / FB_COST_OF_TILE_VISIT;
    if (day > 0) {
        return fb_share_of(labelling, FB_KEPT_SEARCH_SHARE);
    }
    size_t path = fb_path_work(search), least = fb_share_of(labelling, FB_LEAST_SEARCH_SHARE);
    return path > fb_share_of(labelling, FB_MOST_SEARCH_SHARE) || path < least ? least : path;
}

/* A swan in a small pond settles the matter before anything is estimated. */
static fb_search_result search_on_budget(crossing *state, uint32_t day) {
    fb_tile_search *search = &state->search;
    size_t first_steps = fb_first_steps_work(search);
    search->keeps_step = day == 0;
    fb_search_start(search);
    fb_search_result result =
        fb_search_until(search, first_steps < FB_FREE_TILE_VISITS ? FB_FREE_TILE_VISITS : 0);
    if (result != FB_UNDECIDED) {
        return result;
    }
    state->labelling = fb_estimate_plane(search->plane, state->forest.join_scratch).cost;
    size_t budget = budget_for(state, day);
    if (budget <= first_steps) {
        return result;
    }
    result = fb_search_until(search, fb_search_work(search) + budget);
    return result == FB_UNDECIDED && fb_sides_are_close(search)
               ? fb_search_until(search,
                                 fb_search_work(search) + fb_share_of(budget, FB_CLOSING_SHARE))
               : result;
}

/* Each further day passes the water between the threads. While it fits in one core's cache, that
 * costs more than distant ones save. */
static void choose_threads_for_melting(const fb_lake *lake) {
    enum { MOST_CACHED_CELLS = 1 << 22 };
    fb_context *context = lake->strips.context;
    if (lake->strips.count > 1 &&
        lake->water.grid.rows * lake->water.grid.cols <= MOST_CACHED_CELLS &&
        !fb_forces_threads(context) && !fb_team_is_close()) {
        context->threads = 1;
    }
}

/* The strips of an easy lake take turns on the calling thread. */
static bool forest_joins(crossing *state, const fb_lake *lake) {
    fb_context *context = lake->strips.context;
    uint32_t threads = context->threads;
    context->threads = fb_worth_sharing(lake->strips, fb_steps_of(state->labelling)) ? threads : 1;
    bool joins = fb_forest_joins(&state->forest, lake->swans);
    context->threads = threads;
    return joins;
}

static bool joined(void *job, fb_lake *lake) {
    crossing *state = job;
    fb_enter_phase(lake->strips.context, "search");
    fb_search_result result = search_on_budget(state, lake->day);
    if (result == FB_UNDECIDED ? forest_joins(state, lake) : result == FB_CONNECTED) {
        return true;
    }
    fb_search_keep(&state->search);
    choose_threads_for_melting(lake);
    return false;
}

static bool joined_by_labelling(void *job, fb_lake *lake) {
    return fb_forest_joins(&((crossing *)job)->forest, lake->swans);
}

/* The columns around the swans, as a plane whose first is column `*first`. */
static fb_plane window_around(const fb_lake *lake, uint32_t *first) {
    uint32_t left = fb_min(lake->swans[0].col, lake->swans[1].col);
    uint32_t right = fb_max(lake->swans[0].col, lake->swans[1].col);
    uint32_t margin = 32 + lake->water.grid.cols / 256;
    *first = (left - fb_min(left, margin)) / 64 * 64;
    fb_plane window = lake->water;
    window.grid.cells += *first;
    window.grid.cols = fb_min(64 * fb_words_for(right + margin), window.grid.cols) - *first;
    window.members += *first / 64;
    window.words = window.row_words = fb_words_for(window.grid.cols);
    return window;
}

/* A low lake's rows are so long that even a few bands cost more than a queue would take to join
 * swans that are close. So the columns around such swans are labelled first. */
static bool try_nearby(const fb_lake *lake, bool *is_joined, fb_context *context) {
    enum { LEAST_SAVING = 8, MOST_ROWS = 64 };
    uint32_t first;
    fb_plane window = window_around(lake, &first);
    *is_joined = false;
    if (window.grid.rows > MOST_ROWS || window.words > lake->water.words / LEAST_SAVING) {
        return true;
    }
    fb_forest forest;
    if (!fb_forest_create(&forest, &window, false, context)) {
        return false;
    }
    const fb_cell swans[2] = {{lake->swans[0].row, lake->swans[0].col - first},
                              {lake->swans[1].row, lake->swans[1].col - first}};
    *is_joined = fb_forest_joins(&forest, swans);
    return true;
}

static fb_status find_day(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_lake lake;
    fb_status status = fb_lake_create(&lake, input, context);
    if (status != FB_OK) {
        return status;
    }
    bool is_joined;
    if (!try_nearby(&lake, &is_joined, context)) {
        return FB_ERROR_MEMORY;
    }
    if (is_joined) {
        answer->day = 0;
        return FB_OK;
    }
    crossing state;
    bool searching = input->grid.rows >= FB_LEAST_ROWS_TO_SEARCH;
    if (!fb_forest_create(&state.forest, &lake.water, false, context) ||
        (searching && !fb_search_create(&state.search, &lake.water, lake.swans, lake.strips))) {
        return FB_ERROR_MEMORY;
    }
    fb_melting melting = {fb_melt_by_dilation, searching ? joined : joined_by_labelling, &state,
                          UINT32_MAX};
    uint32_t threads = context->threads; /* which the melt may lower */
    answer->day = fb_first_joined_day(&lake, &melting);
    context->threads = threads;
    return FB_OK;
}

fb_status fb_swans_auto(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (input->grid.rows * input->grid.cols < FB_LEAST_CELLS_TO_PACK) {
        return fb_swans_bfs(input, answer, context);
    }
    if (!fb_is_tall_and_narrow(&input->grid)) {
        return find_day(input, answer, context);
    }
    fb_input turned = *input;
    turned.grid = fb_transposed(&input->grid, context);
    return turned.grid.cells ? find_day(&turned, answer, context) : FB_ERROR_MEMORY;
}
