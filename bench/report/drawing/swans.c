/* Swans: ice coloured by the day on which it melts, and a route between the swans. */
#include "bench/report/drawing/style.h"

#include "bench/base/memory.h"
#include "bench/report/drawing/thaw.h"

enum { DAY_BANDS = 9 };

static const cell_look water = {0x2f6fb5, '.', RANK_PLAIN, NO_NUMBER};
static const cell_look route = {0x19f0c8, '*', RANK_TRAIL, NO_NUMBER};
static const cell_look swan = {WHITE, 'L', RANK_ACTOR, NO_NUMBER};

/* A long melt is cut into bands of days, so that one digit can name each. */
static uint32_t days_per_band(const scene *view) {
    uint32_t days = (view->last_day + DAY_BANDS - 1) / DAY_BANDS;
    return days > 0 ? days : 1;
}

static cell_look ice_look(const scene *view, uint32_t day) {
    char band = (char)('1' + (day - 1) / days_per_band(view));
    return (cell_look){ramp_colour(day - 1, view->last_day > 1 ? view->last_day - 1 : 1), band,
                       RANK_PLAIN, (int32_t)day};
}

static void prepare(scene *view) {
    view->days = melt_days(&view->input.grid);
    view->marks = allocate_zeroed(cell_count(view), 1);
    mark_route(&view->input.grid, view->days, view->answer.day, view->marks, 1);
    for (size_t at = 0; at < cell_count(view); at++) {
        view->last_day = view->days[at] > view->last_day ? view->days[at] : view->last_day;
    }
    snprintf(view->caption, sizeof view->caption, "the swans meet on day %u", view->answer.day);
    add_to_legend(view, swan, "swan");
    add_to_legend(view, route, "route");
    add_to_legend(view, water, "water");
    for (uint32_t first = 1; first <= view->last_day; first += days_per_band(view)) {
        uint32_t last = first + days_per_band(view) - 1;
        last = last < view->last_day ? last : view->last_day;
        const char *subject = first == 1 ? "ice that melts on " : "";
        if (first == last) {
            add_to_legend(view, ice_look(view, first), "%sday %u", subject, first);
        } else {
            add_to_legend(view, ice_look(view, first), "%sdays %u-%u", subject, first, last);
        }
    }
}

static cell_look look_of(const scene *view, fb_cell cell, size_t at) {
    if (input_byte(view, cell) == 'L') {
        return swan;
    }
    if (is_marked(view, at)) {
        return route;
    }
    return view->days[at] > 0 ? ice_look(view, view->days[at]) : water;
}

const style swans_style = {prepare, look_of};
