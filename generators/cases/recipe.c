/* Following a recipe, and telling it. */
#include "generators/cases/recipe.h"

#include "generators/cases/edit.h"
#include "generators/patterns.h"

#include <inttypes.h>

typedef struct pattern_spec {
    char text[256];
} pattern_spec;

/* Names only the settings that differ from the catalogue's. */
static pattern_spec spec_of(const case_plan *plan, const recipe *steps) {
    pattern_spec spec;
    pattern_info info = {0};
    pattern_find(plan->problem, steps->pattern, &info, NULL);
    size_t used = (size_t)snprintf(spec.text, sizeof spec.text, "%s", steps->pattern);
    char separator = ':';
    for (size_t i = 0; i < info.parameter_count && used < sizeof spec.text; i++) {
        if (steps->settings[i] != info.parameters[i].preset) {
            used += (size_t)snprintf(spec.text + used, sizeof spec.text - used, "%c%s=%g",
                                     separator, info.parameters[i].name, steps->settings[i]);
            separator = ',';
        }
    }
    return spec;
}

static uint32_t tile_side(uint32_t side, uint32_t tile, uint32_t stretch) {
    uint32_t needed = (side + stretch - 1) / stretch;
    return tile ? lesser(tile, needed) : needed;
}

static case_area tile_of(const case_plan *plan, const recipe *steps) {
    return (case_area){.rows = tile_side(plan->rows, steps->tile_rows, steps->stretch_rows),
                       .cols = tile_side(plan->cols, steps->tile_cols, steps->stretch_cols)};
}

/* The size at which the pattern is generated. */
static case_area source_of(const case_plan *plan, const recipe *steps) {
    case_area tile = tile_of(plan, steps);
    return steps->orientation & ORIENT_TRANSPOSE ? (case_area){.rows = tile.cols, .cols = tile.rows}
                                                 : tile;
}

static bool fills_grid(const case_plan *plan, const recipe *steps) {
    case_area tile = tile_of(plan, steps);
    return steps->pattern && tile.rows == plan->rows && tile.cols == plan->cols &&
           steps->stretch_rows * steps->stretch_cols == 1;
}

static fb_status make_tile(const case_plan *plan, const recipe *steps, fb_case *tile,
                           fb_error *error) {
    if (!steps->pattern) {
        fb_status status = fb_case_create(plan->problem, MOTIF_SIDE, MOTIF_SIDE, tile, error);
        for (uint32_t i = 0; status == FB_OK && i < MOTIF_SIDE * MOTIF_SIDE; i++) {
            tile->cells[i] =
                cell_value(plan->problem, steps->motif[i / MOTIF_SIDE][i % MOTIF_SIDE]);
        }
        return status;
    }
    case_area size = source_of(plan, steps);
    fb_status status = pattern_generate(plan->problem, spec_of(plan, steps).text, size.rows,
                                        size.cols, steps->seed, tile, error);
    if (status == FB_OK && steps->orientation) {
        fb_case upright = *tile;
        status = case_orient(&upright, steps->orientation, tile, error);
        fb_case_free(&upright);
    }
    return status;
}

static fb_status spread_tile(const case_plan *plan, const recipe *steps, fb_case *instance,
                             fb_error *error) {
    fb_case tile = *instance;
    case_area size = tile_of(plan, steps);
    fb_status status = fb_case_create(plan->problem, plan->rows, plan->cols, instance, error);
    for (uint32_t row = 0; status == FB_OK && row < plan->rows; row++) {
        const uint8_t *source =
            tile.cells + row / steps->stretch_rows % size.rows * tile.input.grid.stride;
        uint8_t *target = instance->cells + row * plan->cols;
        for (uint32_t col = 0, from = 0, repeats = 0; col < plan->cols; col++) {
            target[col] = plan->problem == FB_SWANS && source[from] == 'L' ? '.' : source[from];
            if (++repeats == steps->stretch_cols) {
                repeats = 0;
                from = from + 1 == size.cols ? 0 : from + 1;
            }
        }
    }
    fb_case_free(&tile);
    return status;
}

static void add_speckle(const case_plan *plan, const recipe *steps, fb_case *instance) {
    random_stream random = random_start(steps->seed, steps->speckle);
    uint32_t cells = plan->rows * plan->cols;
    for (uint32_t i = 0; i < cells / steps->speckle; i++) {
        uint8_t *cell = &instance->cells[random_below(&random, cells)];
        if (plan->problem != FB_SWANS || *cell != 'L') {
            *cell = cell_value(plan->problem, random_below(&random, 2));
        }
    }
}

fb_status follow_recipe(const case_plan *plan, const recipe *steps, fb_case *result,
                        fb_error *error) {
    fb_status status = make_tile(plan, steps, result, error);
    if (status == FB_OK && !fills_grid(plan, steps)) {
        status = spread_tile(plan, steps, result, error);
    }
    if (status == FB_OK && steps->speckle) {
        add_speckle(plan, steps, result);
    }
    if (status == FB_OK && (steps->recast || !fills_grid(plan, steps))) {
        random_stream random = random_start(steps->seed, 0);
        status = paint_cast(result, steps->cast, &random, error);
    }
    return status;
}

static void print_source(FILE *stream, const case_plan *plan, const recipe *steps) {
    if (steps->pattern) {
        case_area size = source_of(plan, steps);
        fprintf(stream, "  floodbench gen %s --pattern %s --size %ux%u --seed %" PRIu64 "\n",
                fb_problem_describe(plan->problem)->name, spec_of(plan, steps).text, size.rows,
                size.cols, steps->seed);
        static const char *const turns[] = {"transposed", "flipped top to bottom",
                                            "flipped left to right"};
        for (uint32_t bit = 0; bit < 3; bit++) {
            if (steps->orientation >> bit & 1) {
                fprintf(stream, "  %s\n", turns[bit]);
            }
        }
        return;
    }
    case_area tile = tile_of(plan, steps);
    fprintf(stream, "  the %ux%u tile", tile.rows, tile.cols);
    for (uint32_t row = 0; row < tile.rows; row++) {
        fputs("\n    ", stream);
        for (uint32_t col = 0; col < tile.cols; col++) {
            uint8_t value = cell_value(plan->problem, steps->motif[row][col]);
            fputc(value ? value : '0', stream);
        }
    }
    fputc('\n', stream);
}

static void print_cast(FILE *stream, fb_problem problem, case_cast cast) {
    static const char *const trips[] = {
        [APART] = "the longest random trip",
        [CROSSED] = "the longest random trip",
        [TOGETHER] = "the longest trip of nothing but W",
        [TOURING] = "the longest trip back and forth from the top left, with a W on every cell",
        [RESTING] = "no trip"};
    static const char *const swans[] = {[APART] = "swans at the top left and the bottom right",
                                        [CROSSED] = "swans at the top right and the bottom left",
                                        [TOGETHER] = "swans side by side at the top left",
                                        [TOURING] = "swans in random cells",
                                        [RESTING] = "swans in random cells"};
    if (problem == FB_WARD || problem == FB_SWANS) {
        fprintf(stream, "  with %s\n", problem == FB_WARD ? trips[cast] : swans[cast]);
    }
}

void print_recipe(FILE *stream, const case_plan *plan, const recipe *steps) {
    case_area tile = tile_of(plan, steps);
    print_source(stream, plan, steps);
    if (steps->stretch_rows * steps->stretch_cols > 1) {
        fprintf(stream, "  each cell stretched to %ux%u\n", steps->stretch_rows,
                steps->stretch_cols);
    }
    if (tile.rows * steps->stretch_rows < plan->rows ||
        tile.cols * steps->stretch_cols < plan->cols) {
        fprintf(stream, "  repeated to fill %ux%u\n", plan->rows, plan->cols);
    }
    if (steps->speckle) {
        fprintf(stream, "  one cell in %u set to '%c' or '%c' at random\n", steps->speckle,
                plan->problem == FB_LABEL ? '0' : cell_value(plan->problem, 0),
                cell_value(plan->problem, 1));
    }
    if (steps->recast || !fills_grid(plan, steps)) {
        print_cast(stream, plan->problem, steps->cast);
    }
}
