/* A shape is drawn in the case's own cells, gets its trip or its swans, and is then respelled in
 * the problem's characters, so generating takes no memory beyond the case. */
#include "generators/staging.h"

#include "core/error.h"

#include <string.h>

enum { FOR_SHAPE = 1, FOR_TRIP = 2 }; /* purposes of random streams */

/* By value: solid, open, then the further values of many-valued shapes. */
static const char *const alphabets[FB_PROBLEM_COUNT] = {
    [FB_WARD] = "abcdefghijklmnopqrstuvwxyz",
    [FB_WALLS] = "10",
    [FB_SWANS] = "X.",
    [FB_LABEL] = "\000123456789abcdefghijklmnop",
};

static fb_status create_case(fb_problem problem, uint32_t rows, uint32_t cols, fb_case *result,
                             fb_error *error) {
    if (problem == FB_SWANS && rows == 1 && cols == 1) {
        return FB_FAIL(error, FB_ERROR_INPUT, "found the size 1x1, expected room for two swans");
    }
    return fb_case_create(problem, rows, cols, result, error);
}

static void put_ends_in_corners(canvas *art) {
    art->ends[0] = (fb_cell){0, 0};
    art->ends[1] = (fb_cell){art->rows - 1, art->cols - 1};
}

static void respell(canvas *art, const char *alphabet) {
    uint8_t *cells = art->cells;
    for (size_t i = 0, area = canvas_area(art); i < area; i++) {
        cells[i] = (uint8_t)alphabet[cells[i]];
    }
}

static void seat_swans(canvas *art) {
    if (same_cell(art->ends[0], art->ends[1])) {
        put_ends_in_corners(art);
    }
    *canvas_at(art, art->ends[0]) = *canvas_at(art, art->ends[1]) = 'L';
}

static fb_status finish_case(canvas *art, trip_plan trip, uint32_t steps, uint64_t seed,
                             fb_case *result, fb_error *error) {
    fb_problem problem = result->input.problem;
    if (problem == FB_WARD) {
        art->random = random_start(seed, FOR_TRIP);
        fb_status status = plan_trip(art, trip, steps, result, error);
        if (status != FB_OK) {
            fb_case_free(result);
            *result = (fb_case){0};
            return status;
        }
    }
    respell(art, alphabets[problem]);
    if (problem == FB_SWANS) {
        seat_swans(art);
    }
    return FB_OK;
}

static void prepare_lake(canvas *art, lake_plan plan) {
    if (plan == LAKE_CUT && !same_cell(art->waist, art->ends[0])) {
        *canvas_at(art, art->waist) = SOLID;
    } else if (plan == LAKE_SHORES && art->rows > 2) {
        memset(canvas_row(art, 0), OPEN, art->cols);
        memset(canvas_row(art, art->rows - 1), OPEN, art->cols);
    }
}

fb_status case_from_pattern(fb_problem problem, const pattern *row,
                            const pattern_settings *settings, uint32_t rows, uint32_t cols,
                            uint64_t seed, fb_case *result, fb_error *error) {
    fb_status status = create_case(problem, rows, cols, result, error);
    if (status != FB_OK) {
        return status;
    }
    uint32_t grain = setting(settings, "grain", 1);
    canvas art = {.cells = result->cells,
                  .rows = divide_up(rows, grain),
                  .cols = divide_up(cols, grain),
                  .random = random_start(seed, FOR_SHAPE),
                  .settings = settings};
    put_ends_in_corners(&art);
    draw_solid(&art);
    row->draw(&art);
    if (problem == FB_SWANS) {
        prepare_lake(&art, row->lake);
    }
    canvas_magnify(&art, grain, rows, cols);
    return finish_case(&art, row->trip, setting(settings, "steps", 0), seed, result, error);
}

static void put_ends_on_open_cells(canvas *art) {
    bool found = false;
    for (uint32_t row = 0; row < art->rows; row++) {
        const uint8_t *cells = canvas_row(art, row), *first = memchr(cells, OPEN, art->cols);
        if (first) {
            const uint8_t *last = memrchr(cells, OPEN, art->cols);
            art->ends[0] = found ? art->ends[0] : (fb_cell){row, (uint32_t)(first - cells)};
            art->ends[1] = (fb_cell){row, (uint32_t)(last - cells)};
            found = true;
        }
    }
}

fb_status case_from_shape(fb_problem problem, const fb_grid *shape, uint64_t seed, fb_case *result,
                          fb_error *error) {
    *result = (fb_case){0};
    fb_status status = create_case(problem, shape->rows, shape->cols, result, error);
    if (status != FB_OK) {
        return status;
    }
    canvas art = {.cells = result->cells, .rows = shape->rows, .cols = shape->cols};
    for (uint32_t row = 0; row < art.rows; row++) {
        const uint8_t *source = shape->cells + row * shape->stride;
        uint8_t *cells = canvas_row(&art, row);
        for (uint32_t col = 0; col < art.cols; col++) {
            cells[col] = source[col] != 0;
        }
    }
    put_ends_on_open_cells(&art);
    return finish_case(&art, WARD_OPEN_TOUR, 0, seed, result, error);
}
