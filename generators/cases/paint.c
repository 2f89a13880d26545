/* Random textures, swans and trips. No expression draws two random numbers, since C leaves their
 * order to the compiler. */
#include "generators/cases/paint.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_MOTIF = 6 };

typedef struct brush {
    fb_case *instance;
    case_area area;
    uint32_t values;
    random_stream *random;
} brush;

uint32_t random_scale(random_stream *random, uint32_t most) {
    uint32_t bits = 32 - (uint32_t)__builtin_clz(most);
    return 1 + random_below(random, lesser(most, 2u << random_below(random, bits)));
}

fb_cell random_cell(random_stream *random, const fb_grid *grid) {
    uint32_t row = random_below(random, grid->rows);
    return (fb_cell){row, random_below(random, grid->cols)};
}

static case_area area_within(random_stream *random, case_area outer) {
    case_area area;
    area.rows = random_scale(random, outer.rows);
    area.cols = random_scale(random, outer.cols);
    area.top = outer.top + random_below(random, outer.rows - area.rows + 1);
    area.left = outer.left + random_below(random, outer.cols - area.cols + 1);
    return area;
}

case_area random_area(random_stream *random, const fb_grid *grid) {
    return area_within(random, (case_area){0, 0, grid->rows, grid->cols});
}

uint32_t value_count(fb_problem problem) {
    return problem == FB_WARD ? 26 : problem == FB_LABEL ? 10 : 2;
}

uint8_t cell_value(fb_problem problem, uint32_t number) {
    if (problem == FB_SWANS) {
        return number ? 'X' : '.';
    }
    if (problem == FB_LABEL && number == 0) {
        return 0;
    }
    return (uint8_t)((problem == FB_WARD ? 'a' : '0') + number);
}

void paint_solid(fb_case *instance, case_area area, uint8_t value) {
    for (uint32_t row = area.top; row < area.top + area.rows; row++) {
        memset(instance->cells + row * instance->input.grid.stride + area.left, value, area.cols);
    }
}

static void dab(const brush *tool, uint32_t row, uint32_t col, uint8_t value) {
    size_t stride = tool->instance->input.grid.stride;
    tool->instance->cells[(tool->area.top + row) * stride + tool->area.left + col] = value;
}

/* The plainest value, except in `per_mille` draws of a thousand. */
static uint8_t draw_value(const brush *tool, uint32_t per_mille) {
    bool plain = random_below(tool->random, 1000) >= per_mille;
    uint32_t number = plain ? 0 : 1 + random_below(tool->random, tool->values - 1);
    return cell_value(tool->instance->input.problem, number);
}

static void paint_noise(const brush *tool) {
    static const uint32_t densities[] = {20, 100, 250, 407, 500, 593, 750, 900, 980, 999};
    uint32_t density = densities[random_below(tool->random, 10)];
    for (uint32_t row = 0; row < tool->area.rows; row++) {
        for (uint32_t col = 0; col < tool->area.cols; col++) {
            dab(tool, row, col, draw_value(tool, density));
        }
    }
}

static void paint_rectangles(const brush *tool) {
    paint_solid(tool->instance, tool->area, draw_value(tool, 500));
    uint32_t count = random_scale(tool->random, tool->area.rows + tool->area.cols);
    for (uint32_t i = 0; i < lesser(count, 2000); i++) {
        case_area rectangle = area_within(tool->random, tool->area);
        paint_solid(tool->instance, rectangle, draw_value(tool, 500));
    }
}

static void paint_corridors(const brush *tool) {
    const fb_grid bounds = {.rows = tool->area.rows, .cols = tool->area.cols};
    paint_solid(tool->instance, tool->area, draw_value(tool, 700));
    for (uint32_t walks = random_scale(tool->random, 16); walks > 0; walks--) {
        fb_cell walker = random_cell(tool->random, &bounds);
        uint8_t value = draw_value(tool, 400);
        uint32_t straightness = random_scale(tool->random, 32);
        char step = 'R';
        for (uint32_t i = random_scale(tool->random, bounds.rows * bounds.cols); i > 0; i--) {
            dab(tool, walker.row, walker.col, value);
            if (!take_step(&bounds, step, &walker) || !random_below(tool->random, straightness)) {
                step = "UDLR"[random_below(tool->random, 4)];
            }
        }
    }
}

static void paint_motif(const brush *tool) {
    uint8_t motif[LARGEST_MOTIF * LARGEST_MOTIF];
    for (size_t i = 0; i < sizeof motif; i++) {
        motif[i] = draw_value(tool, 500);
    }
    uint32_t rows = 1 + random_below(tool->random, LARGEST_MOTIF);
    uint32_t cols = 1 + random_below(tool->random, LARGEST_MOTIF);
    for (uint32_t row = 0; row < tool->area.rows; row++) {
        for (uint32_t col = 0; col < tool->area.cols; col++) {
            dab(tool, row, col, motif[row % rows * cols + col % cols]);
        }
    }
}

void paint_random(fb_case *instance, case_area area, uint32_t values, random_stream *random) {
    static void (*const textures[])(const brush *) = {
        paint_noise, paint_noise, paint_noise, paint_rectangles, paint_corridors, paint_motif};
    const brush tool = {instance, area, values, random};
    textures[random_below(random, sizeof textures / sizeof textures[0])](&tool);
}

void find_swans(const fb_grid *grid, fb_cell swans[2]) {
    swans[0] = swans[1] = (fb_cell){0, 0};
    for (uint32_t row = 0, found = 0; row < grid->rows && found < 2; row++) {
        for (uint32_t col = 0; col < grid->cols && found < 2; col++) {
            if (grid->cells[row * grid->stride + col] == 'L') {
                swans[found++] = (fb_cell){row, col};
            }
        }
    }
}

void place_swans(fb_case *instance, const fb_cell swans[2]) {
    const fb_grid *grid = &instance->input.grid;
    size_t size = (size_t)grid->rows * grid->cols;
    for (uint8_t *old; (old = memchr(instance->cells, 'L', size));) {
        *old = '.';
    }
    size_t first = swans[0].row * grid->stride + swans[0].col;
    size_t second = swans[1].row * grid->stride + swans[1].col;
    instance->cells[first] = 'L';
    instance->cells[second == first ? (first + 1) % size : second] = 'L';
}

bool take_step(const fb_grid *grid, char step, fb_cell *walker) {
    fb_cell next = {walker->row + (uint32_t)((step == 'D') - (step == 'U')),
                    walker->col + (uint32_t)((step == 'R') - (step == 'L'))};
    if (next.row >= grid->rows || next.col >= grid->cols) {
        return false;
    }
    *walker = next;
    return true;
}

uint32_t longest_trip(uint32_t rows, uint32_t cols) {
    uint32_t limit = fb_problem_describe(FB_WARD)->judge_trip;
    return lesser(limit, 4 * lesser(rows * cols, limit) + 16);
}

static void wander(const fb_grid *grid, fb_cell walker, char *trip, uint32_t length,
                   random_stream *random) {
    static const uint32_t ward_percentages[] = {0, 2, 10, 25, 25, 50};
    uint32_t ward_percentage = ward_percentages[random_below(random, 6)];
    uint32_t straightness = random_scale(random, grid->rows + grid->cols);
    char step = 'W';
    for (uint32_t i = 0; i < length; i++) {
        trip[i] = 'W';
        if (random_below(random, 100) < ward_percentage || grid->rows * grid->cols == 1) {
            continue;
        }
        bool turn = step == 'W' || random_below(random, straightness) == 0;
        for (; turn || !take_step(grid, step, &walker); turn = false) {
            step = "UDLR"[random_below(random, 4)];
        }
        trip[i] = step;
    }
}

static void tour(const fb_grid *grid, char *trip, uint32_t length) {
    fb_cell walker = {0, 0};
    for (uint32_t i = 1; i < length; i += 2) {
        char along = walker.row % 2 ? 'L' : 'R';
        if (take_step(grid, along, &walker)) {
            trip[i] = along;
        } else if (take_step(grid, 'D', &walker)) {
            trip[i] = 'D';
        }
    }
}

fb_status paint_trip(fb_case *instance, trip_style style, uint32_t length, random_stream *random,
                     fb_error *error) {
    const fb_grid *grid = &instance->input.grid;
    char *trip = malloc(length + 1);
    if (!trip) {
        return FB_FAIL(error, FB_ERROR_MEMORY, "out of memory for a trip");
    }
    memset(trip, 'W', length);
    fb_cell start = style == TRIP_TOURING ? (fb_cell){0, 0} : random_cell(random, grid);
    if (style == TRIP_WANDERING) {
        wander(grid, start, trip, length, random);
    } else if (style == TRIP_TOURING) {
        tour(grid, trip, length);
    }
    fb_status status = fb_case_set_trip(instance, start, trip, length, error);
    free(trip);
    return status;
}

fb_status paint_cast(fb_case *instance, case_cast cast, random_stream *random, fb_error *error) {
    const fb_grid *grid = &instance->input.grid;
    const fb_cell last = {grid->rows - 1, grid->cols - 1};
    if (instance->input.problem == FB_SWANS) {
        fb_cell swans[2] = {{0, 0}, {0, 0}};
        if (cast == APART) {
            swans[1] = last;
        } else if (cast == CROSSED) {
            swans[0].col = last.col;
            swans[1].row = last.row;
        } else if (cast != TOGETHER) {
            swans[0] = random_cell(random, grid);
            swans[1] = random_cell(random, grid);
        }
        place_swans(instance, swans);
    }
    if (instance->input.problem != FB_WARD) {
        return FB_OK;
    }
    if (cast == RESTING) {
        return fb_case_set_trip(instance, last, "", 0, error);
    }
    trip_style style = cast == TOURING    ? TRIP_TOURING
                       : cast == TOGETHER ? TRIP_STANDING
                                          : TRIP_WANDERING;
    return paint_trip(instance, style, longest_trip(grid->rows, grid->cols), random, error);
}
