/* ward: a grid of letters, whose cast is a trip. */
#include "generators/cases/edit.h"
#include "generators/cases/paint.h"
#include "generators/cases/variety.h"
#include "generators/problems/problems.h"
#include "generators/problems/ward_trips.h"

#include <floodbench/error.h>

#include <stdlib.h>

static const uint32_t letters[MOST_VALUES] = {'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i',
                                              'j', 'k', 'l', 'm', 'n', 'o', 'p', 'q', 'r',
                                              's', 't', 'u', 'v', 'w', 'x', 'y', 'z'};

static const pattern_use patterns[] = {
    {"solid", WARD_EVERY_STEP,
     .worst_for = "a fill for each ward: one region, warded after every move"},
    {"checkerboard", .plan = WARD_TOUR},
    {"rings", .plan = WARD_CROSSING},
    {"noise-sparse", .plan = WARD_TOUR},
    {"noise", .plan = WARD_TOUR},
    {"percolation", .plan = WARD_TOUR},
    {"noise-dense", .plan = WARD_TOUR},
    {"blobs", .plan = WARD_TOUR},
    {"letters", .plan = WARD_TOUR},
    {"stripes", .plan = WARD_CROSSING},
    {"tour", .plan = WARD_TOUR},
    {"all-wards", .plan = WARD_ON_THE_SPOT},
    {"no-wards", .plan = WARD_NEVER},
    {"streaks", .plan = WARD_TOUR},
    {"hedges", .plan = WARD_EVERY_STEP},
    {"switchbacks", .plan = WARD_TOUR},
    {0}};

static const edge edges[] = {{"smallest-solid", SIDES(1, 1), FILL_SOLID, CAST_IDLE},
                             {"empty-trip", FULL_SIZE, FILL_MIXED, CAST_IDLE},
                             {"most-wards", FULL_SIZE, FILL_PLAIN, CAST_TOGETHER},
                             {"every-value", FULL_SIZE, FILL_EVERY_VALUE, CAST_BUSY},
                             {"longest-trip", FULL_SIZE, FILL_MIXED, CAST_APART},
                             {0}};

static const char *const cast_words[CAST_RANDOM] = {
    [CAST_APART] = "the longest random trip",
    [CAST_TOGETHER] = "the longest trip of nothing but W",
    [CAST_BUSY] = "the longest trip back and forth from the top left, with a W on every cell"};

enum { EMPTY_TRIP, NO_WARD, NO_MOVE, ENDS_WITH_WARD, ENDS_AT_BORDER, ONE_LETTER };
static const case_tag tags[] = {
    [EMPTY_TRIP] = {"empty-trip", "the trip has no step", true},
    [NO_WARD] = {"no-ward", "the trip has no W", true},
    [NO_MOVE] = {"no-move", "the walker never moves", true},
    [ENDS_WITH_WARD] = {"ends-with-ward", "the last step is W", false},
    [ENDS_AT_BORDER] = {"ends-at-border", "the trip ends in an outer row or column", false},
    [ONE_LETTER] = {"one-letter", "all cells hold one letter", true},
    {0}};

static uint32_t judge_trip(void) {
    return fb_problem_describe(FB_WARD)->judge_trip;
}

static fb_status stage(canvas *art, int plan, fb_case *result, fb_error *error) {
    uint32_t steps = setting(art->settings, "steps", 0);
    steps = steps ? steps : smaller(2 * art->rows * art->cols, judge_trip());
    fb_status status = plan_trip(art, (trip_plan)plan, steps, result, error);
    spell_canvas(art, letters, result);
    return status;
}

static fb_status cast(fb_case *instance, case_cast chosen, random_stream *random, fb_error *error) {
    const fb_grid *grid = &instance->input.grid;
    if (chosen == CAST_IDLE) {
        return fb_case_set_trip(instance, (fb_cell){grid->rows - 1, grid->cols - 1}, "", 0, error);
    }
    /* On a small grid, a longer trip would add nothing. */
    uint32_t length =
        smaller(judge_trip(), 4 * smaller(grid->rows * grid->cols, judge_trip()) + 16);
    if (chosen == CAST_RANDOM) {
        length = random_scale(random, length + 1) - 1;
    }
    trip_style style = chosen == CAST_BUSY       ? TRIP_TOURING
                       : chosen == CAST_TOGETHER ? TRIP_STANDING
                                                 : TRIP_WANDERING;
    return paint_trip(instance, style, length, random, error);
}

/* Follows the walker through the change. A step along a dropped line goes with it. */
static fb_status carry(const fb_case *source, const reshaping *change, fb_case *result,
                       fb_error *error) {
    char *trip = malloc(source->trip_length + 1);
    if (!trip) {
        return FB_FAIL_MEMORY(error);
    }
    fb_cell walker = source->start;
    fb_cell start = move_cell(change, &result->input.grid, walker), from = start;
    size_t length = 0;
    for (size_t i = 0; i < source->trip_length; i++) {
        take_step(&source->input.grid, source->trip[i], &walker);
        fb_cell to = move_cell(change, &result->input.grid, walker);
        if (source->trip[i] == 'W') {
            trip[length++] = 'W';
        } else if (to.row != from.row) {
            trip[length++] = "UD"[to.row > from.row];
        } else if (to.col != from.col) {
            trip[length++] = "LR"[to.col > from.col];
        }
        from = to;
    }
    fb_status status = fb_case_set_trip(result, start, trip, length, error);
    free(trip);
    return status;
}

/* From each cell, no trip and a lone W. The letters are only names, so the first is always a. */
static fb_status complete(fb_case *instance, uint32_t nth, fb_error *error) {
    const fb_grid *grid = &instance->input.grid;
    if (nth / 2 >= grid->rows * grid->cols || grid->cells[0] != letters[0]) {
        return FB_ERROR_INPUT;
    }
    return fb_case_set_trip(instance, (fb_cell){nth / 2 / grid->cols, nth / 2 % grid->cols}, "W",
                            nth % 2, error);
}

static uint64_t hash_cast(const fb_case *instance) {
    return hash_bytes(random_mix(1 + ((uint64_t)instance->start.row << 32 | instance->start.col)),
                      instance->trip, instance->trip_length);
}

static void print_cast(FILE *stream, const fb_case *instance) {
    fprintf(stream, ", trip of %zu", instance->trip_length);
}

static uint32_t count_steps(const fb_case *instance) {
    return (uint32_t)instance->trip_length;
}

/* Later steps that would now leave the grid go too. */
static fb_status cut_trip(const fb_case *source, fb_cell start, band cut, fb_case *result,
                          fb_error *error) {
    fb_status status = case_copy(source, result, error);
    if (status != FB_OK) {
        return status;
    }
    char *trip = malloc(source->trip_length + 1);
    if (!trip) {
        return free_on_error(FB_FAIL_MEMORY(error), result);
    }
    fb_cell walker = start;
    size_t length = 0;
    for (uint32_t i = 0; i < source->trip_length; i++) {
        if (i - cut.first >= cut.count &&
            take_step(&source->input.grid, source->trip[i], &walker)) {
            trip[length++] = source->trip[i];
        }
    }
    status = fb_case_set_trip(result, start, trip, length, error);
    free(trip);
    return free_on_error(status, result);
}

static fb_status drop_steps(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                            fb_error *error) {
    return cut_trip(source, source->start, (band){first, count}, result, error);
}

/* Moves the start instead, so that the rest of the trip stays where it was. */
static fb_status skip_steps(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                            fb_error *error) {
    fb_cell start = source->start;
    for (uint32_t i = first; i < first + count; i++) {
        take_step(&source->input.grid, source->trip[i], &start);
    }
    return cut_trip(source, start, (band){first, count}, result, error);
}

static char last_step(const fb_case *instance) {
    return (char)(instance->trip_length ? instance->trip[instance->trip_length - 1] : '\0');
}

static uint64_t find_tags(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    const fb_cell last = instance->input.last;
    size_t wards = 0;
    for (size_t i = 0; i < instance->trip_length; i++) {
        wards += instance->trip[i] == 'W';
    }
    return bit_if(instance->trip_length == 0, EMPTY_TRIP) | bit_if(wards == 0, NO_WARD) |
           bit_if(wards == instance->trip_length, NO_MOVE) |
           bit_if(last_step(instance) == 'W', ENDS_WITH_WARD) |
           bit_if(last.row == 0 || last.col == 0 || last.row == grid.rows - 1 ||
                      last.col == grid.cols - 1,
                  ENDS_AT_BORDER) |
           bit_if(count_cells(&grid, grid.cells[0], 1) == grid.rows * grid.cols, ONE_LETTER);
}

/* By the regions warded, whether one of a warded letter stays hidden, the last step, and how many
 * cells only the walker's own sight reveals. */
static uint64_t classify(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    const region_map map = map_regions(&grid);
    bool warded[SMALL_CELLS] = {false}, letter_warded[256] = {false}, twin_hidden = false;
    uint32_t regions = 0, cells[5];
    for (size_t i = 0; i < instance->input.ward_count; i++) {
        const fb_cell ward = instance->input.wards[i];
        uint32_t region = map.region_of[ward.row * grid.cols + ward.col];
        regions += !warded[region];
        warded[region] = letter_warded[map.value[region]] = true;
    }
    for (uint32_t region = 0; region < map.count; region++) {
        twin_hidden |= !warded[region] && letter_warded[map.value[region]];
    }
    cells[0] = instance->input.last.row * grid.cols + instance->input.last.col;
    uint32_t sighted = 0;
    for (uint32_t i = 1 + neighbours(&grid, cells[0], cells + 1); i-- > 0;) {
        sighted += !warded[map.region_of[cells[i]]];
    }
    return CLASS_OF(smaller(regions, 3), twin_hidden, (sighted + 1) / 2,
                    last_step(instance) == 'W');
}

const staging ward_staging = {
    .problem = FB_WARD,
    .values = letters,
    .value_count = MOST_VALUES,
    .names = MOST_VALUES,
    .patterns = patterns,
    .hardest = (const char *const[]){"checkerboard", "solid", "serpentine", "all-wards", NULL},
    .file_plan = WARD_OPEN_TOUR,
    .hard_for_naive = "all-wards",
    .stage = stage,
    .cast_words = cast_words,
    .cast = cast,
    .carry = carry,
    .complete = complete,
    .hash_cast = hash_cast,
    .print_cast = print_cast,
    .edges = edges,
    .cuts = (const case_edit[]){{count_steps, drop_steps}, {count_steps, skip_steps}, {0}},
    .tags = tags,
    .find_tags = find_tags,
    .classify = classify,
};
