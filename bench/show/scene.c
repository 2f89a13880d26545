/* How each problem looks: a function for its cells, and one that prepares its legend. */
#include "bench/show/scene.h"

#include "bench/show/thaw.h"
#include "bench/support/diagnostics.h"
#include "bench/support/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

enum { NIGHT = 0x14171f, DAY_BANDS = 9 };

static const cell_look background = {NIGHT, '.', RANK_PLAIN, NO_NUMBER};
static const cell_look open_floor = {0xe3edf5, '.', RANK_PLAIN, NO_NUMBER};
static const cell_look water = {0x2f6fb5, '.', RANK_PLAIN, NO_NUMBER};
static const cell_look route = {0x19f0c8, '*', RANK_TRAIL, NO_NUMBER};
static const cell_look swan = {WHITE, 'L', RANK_ACTOR, NO_NUMBER};

static const cell_look walker = {0xff1f1f, '@', RANK_ACTOR, NO_NUMBER};

__attribute__((format(printf, 3, 4))) static void explain(scene *view, cell_look look,
                                                          const char *format, ...) {
    legend_entry *entry = &view->legend[view->legend_count++];
    entry->look = look;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->meaning, sizeof entry->meaning, format, arguments);
    va_end(arguments);
}

static size_t cell_count(const scene *view) {
    return (size_t)view->input.grid.rows * view->input.grid.cols;
}

static cell_look letter_look(uint8_t letter, bool visible) {
    char glyph = (char)tolower(letter);
    rgb colour = distinct_colour((uint32_t)(glyph - 'a' + 1));
    if (visible) {
        return (cell_look){colour, glyph, RANK_PLAIN, NO_NUMBER};
    }
    return (cell_look){blend(NIGHT, colour, 1, 5), '#', RANK_PLAIN, NO_NUMBER};
}

/* A long trip leaves wards everywhere, so they keep a tint of their region. */
static cell_look ward_look(uint8_t letter) {
    return (cell_look){blend(letter_look(letter, true).colour, WHITE, 1, 2), 'W', RANK_PLAIN,
                       NO_NUMBER};
}

static void prepare_ward(scene *view) {
    const fb_input *input = &view->input;
    view->marks = allocate_zeroed(cell_count(view), 1);
    for (size_t i = 0; i < input->ward_count; i++) {
        view->marks[(size_t)input->wards[i].row * input->grid.cols + input->wards[i].col] = 1;
    }
    size_t visible = 0;
    for (size_t at = 0; at < cell_count(view); at++) {
        visible += view->answer.cells[at] == '.';
    }
    snprintf(view->caption, sizeof view->caption, "%zu of %zu cells visible", visible,
             cell_count(view));
    explain(view, letter_look('a', true), "visible (its letter)");
    explain(view, letter_look('a', false), "hidden");
    explain(view, ward_look('a'), "ward");
    explain(view, walker, "end of the trip");
}

static cell_look wall_look(uint32_t value) {
    /* The ramp's palest step is too near the floor's colour. */
    return (cell_look){ramp_colour(value + 1, 10), (char)('0' + value), RANK_PLAIN, (int32_t)value};
}

static void prepare_walls(scene *view) {
    const fb_grid *grid = &view->input.grid;
    size_t walls = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            walls += grid->cells[row * grid->stride + col] & 1;
        }
    }
    snprintf(view->caption, sizeof view->caption,
             "%zu wall%s; a digit is the room that its wall would open, modulo 10", walls,
             walls == 1 ? "" : "s");
    explain(view, open_floor, "open");
    for (uint32_t value = 0; value < 10; value++) {
        explain(view, wall_look(value), "%s", value == 9 ? "wall" : "");
    }
}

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

static void prepare_swans(scene *view) {
    view->days = melt_days(&view->input.grid);
    view->marks = allocate_zeroed(cell_count(view), 1);
    mark_route(&view->input.grid, view->days, view->answer.day, view->marks, 1);
    for (size_t at = 0; at < cell_count(view); at++) {
        view->last_day = view->days[at] > view->last_day ? view->days[at] : view->last_day;
    }
    snprintf(view->caption, sizeof view->caption, "the swans meet on day %u", view->answer.day);
    explain(view, swan, "swan");
    explain(view, route, "route");
    explain(view, water, "water");
    for (uint32_t first = 1; first <= view->last_day; first += days_per_band(view)) {
        uint32_t last = first + days_per_band(view) - 1;
        last = last < view->last_day ? last : view->last_day;
        const char *subject = first == 1 ? "ice that melts on " : "";
        if (first == last) {
            explain(view, ice_look(view, first), "%sday %u", subject, first);
        } else {
            explain(view, ice_look(view, first), "%sdays %u-%u", subject, first, last);
        }
    }
}

static cell_look region_look(uint32_t label) {
    static const char glyphs[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return (cell_look){distinct_colour(label), glyphs[(label - 1) % (sizeof glyphs - 1)],
                       RANK_PLAIN, (int32_t)label};
}

static void prepare_label(scene *view) {
    uint32_t regions = view->answer.regions;
    snprintf(view->caption, sizeof view->caption, "%u region%s, %d-connected", regions,
             regions == 1 ? "" : "s", view->input.connectivity == 8 ? 8 : 4);
    cell_look example = region_look(1);
    example.number = NO_NUMBER;
    explain(view, background, "background");
    explain(view, example, "region 1, and so on from a to Z and round again");
}

scene scene_create(const fb_input *input) {
    static void (*const prepare[FB_PROBLEM_COUNT])(scene *) = {[FB_WARD] = prepare_ward,
                                                               [FB_WALLS] = prepare_walls,
                                                               [FB_SWANS] = prepare_swans,
                                                               [FB_LABEL] = prepare_label};
    scene view = {.input = *input};
    fb_error error = {0};
    if (fb_answer_create(input, &view.answer, &error) != FB_OK ||
        fb_solve(input, &view.answer, NULL, NULL, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    prepare[input->problem](&view);
    return view;
}

void scene_free(scene *view) {
    fb_answer_free(&view->answer);
    free(view->marks);
    free(view->days);
    *view = (scene){0};
}

cell_look scene_cell(const scene *view, uint32_t row, uint32_t col) {
    const fb_input *input = &view->input;
    uint8_t cell = input->grid.cells[row * input->grid.stride + col];
    size_t at = (size_t)row * input->grid.cols + col;
    bool marked = view->marks && view->marks[at] && !view->hides_marks;
    switch (input->problem) {
    case FB_WARD:
        if (row == input->last.row && col == input->last.col) {
            return walker;
        }
        return marked ? ward_look(cell) : letter_look(cell, view->answer.cells[at] == '.');
    case FB_WALLS:
        return cell & 1 ? wall_look((uint32_t)(view->answer.cells[at] - '0')) : open_floor;
    case FB_SWANS:
        if (cell == 'L' || marked) {
            return cell == 'L' ? swan : route;
        }
        return view->days[at] > 0 ? ice_look(view, view->days[at]) : water;
    default:
        return view->answer.labels[at] > 0 ? region_look(view->answer.labels[at]) : background;
    }
}
