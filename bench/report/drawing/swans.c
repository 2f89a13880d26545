/* Swans: ice coloured by the day on which it melts, and a route between the swans. */
#include "bench/report/drawing/scene.h"

#include <glib.h>
#include <stdlib.h>

enum { UNSEEN, FROM_ABOVE, FROM_BELOW, FROM_LEFT, FROM_RIGHT, ORIGIN };

static void melt_after(uint32_t *day, uint32_t neighbour_day) {
    if (neighbour_day + 1 < *day) {
        *day = neighbour_day + 1;
    }
}

/* A cell's melt day is its Manhattan distance to water, found in two sweeps. */
static uint32_t *melt_days(const fb_grid *lake) {
    size_t rows = lake->rows, cols = lake->cols;
    const uint32_t never = lake->rows + lake->cols;
    uint32_t *days = g_malloc0_n(rows * cols, sizeof *days);
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            size_t at = row * cols + col;
            days[at] = lake->cells[row * lake->stride + col] == 'X' ? never : 0;
            melt_after(&days[at], row > 0 ? days[at - cols] : never);
            melt_after(&days[at], col > 0 ? days[at - 1] : never);
        }
    }
    for (size_t row = rows; row-- > 0;) {
        for (size_t col = cols; col-- > 0;) {
            size_t at = row * cols + col;
            melt_after(&days[at], row + 1 < rows ? days[at + cols] : never);
            melt_after(&days[at], col + 1 < cols ? days[at + 1] : never);
        }
    }
    return days;
}

typedef struct route_search {
    const uint32_t *days;
    uint32_t day;
    uint8_t *entered;
    uint32_t *queue;
    size_t queued;
} route_search;

static void enter(route_search *search, size_t at, uint8_t step) {
    if (search->entered[at] == UNSEEN && search->days[at] <= search->day) {
        search->entered[at] = step;
        search->queue[search->queued++] = (uint32_t)at;
    }
}

static void enter_neighbours(route_search *search, const fb_grid *lake, size_t at) {
    size_t cols = lake->cols, row = at / cols, col = at % cols;
    if (col + 1 < cols) {
        enter(search, at + 1, FROM_LEFT);
    }
    if (row + 1 < lake->rows) {
        enter(search, at + cols, FROM_ABOVE);
    }
    if (col > 0) {
        enter(search, at - 1, FROM_RIGHT);
    }
    if (row > 0) {
        enter(search, at - cols, FROM_BELOW);
    }
}

static void find_swans(const fb_grid *lake, size_t swans[2]) {
    size_t found = 0;
    for (size_t row = 0; row < lake->rows; row++) {
        for (size_t col = 0; col < lake->cols && found < 2; col++) {
            if (lake->cells[row * lake->stride + col] == 'L') {
                swans[found++] = row * lake->cols + col;
            }
        }
    }
}

/* A breadth-first search over the water of `day`, which remembers how it entered each cell. */
static void mark_route(const fb_grid *lake, const uint32_t *days, uint32_t day, uint8_t *marks) {
    size_t cols = lake->cols, cells = lake->rows * cols, swans[2] = {0};
    g_assert(cols > 0 && cells > 0);
    find_swans(lake, swans);
    route_search search = {days, day, g_malloc0_n(cells, 1),
                           g_malloc0_n(cells, sizeof *search.queue), 0};
    enter(&search, swans[0], ORIGIN);
    for (size_t next = 0; next < search.queued && search.entered[swans[1]] == UNSEEN; next++) {
        enter_neighbours(&search, lake, search.queue[next]);
    }
    for (size_t at = swans[1]; search.entered[at] != UNSEEN && search.entered[at] != ORIGIN;) {
        const size_t previous[] = {[FROM_ABOVE] = at - cols,
                                   [FROM_BELOW] = at + cols,
                                   [FROM_LEFT] = at - 1,
                                   [FROM_RIGHT] = at + 1};
        marks[at] = 1;
        at = previous[search.entered[at]];
    }
    free(search.entered);
    free(search.queue);
}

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
    view->marks = g_malloc0_n(cell_count(view), 1);
    mark_route(&view->input.grid, view->days, view->answer.day, view->marks);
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
