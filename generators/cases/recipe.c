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
    return tile ? smaller(tile, divide_up(side, stretch)) : divide_up(side, stretch);
}

/* A pattern's tile is a case itself, and so needs a legal size. */
static fb_shape tile_of(const case_plan *plan, const recipe *steps) {
    fb_shape tile =
        fb_flat_shape(tile_side(plan->size.rows, steps->tile_rows, steps->stretch_rows),
                      tile_side(plan->size.cols, steps->tile_cols, steps->stretch_cols));
    return steps->pattern ? plan_fit(plan, tile) : tile;
}

/* The size at which the pattern is generated. */
static fb_shape source_of(const case_plan *plan, const recipe *steps) {
    fb_shape tile = tile_of(plan, steps);
    return steps->orientation & ORIENT_TRANSPOSE ? fb_flat_shape(tile.cols, tile.rows) : tile;
}

static bool fills_grid(const case_plan *plan, const recipe *steps) {
    fb_shape tile = tile_of(plan, steps);
    return steps->pattern && fb_same_size(tile, plan->size) &&
           steps->stretch_rows * steps->stretch_cols == 1;
}

static fb_status draw_source(const case_plan *plan, const recipe *steps, fb_case *tile,
                             fb_error *error) {
    fb_status status = pattern_generate(plan->problem, spec_of(plan, steps).text,
                                        source_of(plan, steps), steps->seed, tile, error);
    if (status == FB_OK && steps->orientation) {
        fb_case upright = *tile;
        status = case_orient(&upright, steps->orientation, tile, error);
        fb_case_free(&upright);
    }
    return status;
}

static fb_status spread_tile(const case_plan *plan, const recipe *steps, const fb_grid *tile,
                             fb_case *result, fb_error *error) {
    fb_status status = blank_case(plan, plan->size, result, error);
    if (status != FB_OK) {
        return status;
    }
    const fb_grid grid = cells_of(result);
    for (uint32_t row = 0; row < grid.rows; row++) {
        uint32_t tile_row = row / steps->stretch_rows % tile->rows;
        for (uint32_t col = 0, from = 0, repeats = 0; col < grid.cols; col++) {
            set_cell(&grid, row, col, get_cell(tile, tile_row, from));
            if (++repeats == steps->stretch_cols) {
                repeats = 0;
                from = from + 1 == tile->cols ? 0 : from + 1;
            }
        }
    }
    return FB_OK;
}

static fb_status spread_motif(const case_plan *plan, const recipe *steps, fb_case *result,
                              fb_error *error) {
    uint32_t values[MOTIF_SIDE][MOTIF_SIDE];
    for (uint32_t i = 0; i < MOTIF_SIDE * MOTIF_SIDE; i++) {
        values[i / MOTIF_SIDE][i % MOTIF_SIDE] =
            staging_of(plan->problem)->values[steps->motif[i / MOTIF_SIDE][i % MOTIF_SIDE]];
    }
    fb_grid tile = fb_grid_over(values, tile_of(plan, steps));
    tile.cell_bytes = sizeof values[0][0];
    tile.stride = sizeof values[0];
    return spread_tile(plan, steps, &tile, result, error);
}

static fb_status draw_grid(const case_plan *plan, const recipe *steps, fb_case *result,
                           fb_error *error) {
    if (!steps->pattern) {
        return spread_motif(plan, steps, result, error);
    }
    fb_status status = draw_source(plan, steps, result, error);
    if (status == FB_OK && !fills_grid(plan, steps)) {
        fb_case source = *result;
        const fb_grid tile = cells_of(&source);
        status = spread_tile(plan, steps, &tile, result, error);
        fb_case_free(&source);
    }
    return status;
}

static void add_speckle(fb_case *instance, void *user) {
    const recipe *steps = user;
    const fb_grid grid = cells_of(instance);
    const uint32_t *values = staging_of(instance->input.problem)->values;
    random_stream random = random_start(steps->seed, steps->speckle);
    for (uint32_t i = 0; i < grid.rows * grid.cols / steps->speckle; i++) {
        fb_cell cell = random_cell(&random, &instance->input.grid);
        set_cell(&grid, cell.row, cell.col, values[random_below(&random, 2)]);
    }
}

fb_status follow_recipe(const case_plan *plan, const recipe *steps, fb_case *result,
                        fb_error *error) {
    fb_status status = draw_grid(plan, steps, result, error);
    if (status == FB_OK && (steps->recast || !fills_grid(plan, steps))) {
        random_stream random = random_start(steps->seed, 0);
        status = cast_case(result, steps->cast, &random, error);
    }
    if (status == FB_OK && steps->speckle) {
        fb_case clean = *result;
        status = case_repaint(&clean, add_speckle, (void *)steps, result, error);
        fb_case_free(&clean);
    }
    return status;
}

/* A byte as its character, where 0 is written '0'. Wide values are numbers. */
static void print_value(FILE *stream, const staging *row, uint32_t number) {
    uint32_t value = row->values[number];
    if (row->print_value) {
        row->print_value(stream, row, value);
    } else {
        fprintf(stream, row->cell_bytes <= 1 && value ? "%c" : "%u", value);
    }
}

static void print_source(FILE *stream, const case_plan *plan, const recipe *steps) {
    const staging *problem = staging_of(plan->problem);
    if (steps->pattern) {
        fprintf(stream, "  floodbench gen %s --pattern %s --size %s --seed %" PRIu64 "\n",
                problem->shell_word ? problem->shell_word : descriptor_of(problem)->info->name,
                spec_of(plan, steps).text, fb_size_text(source_of(plan, steps)).text, steps->seed);
        static const char *const turns[] = {"transposed", "flipped top to bottom",
                                            "flipped left to right"};
        for (uint32_t bit = 0; bit < 3; bit++) {
            if (steps->orientation >> bit & 1) {
                fprintf(stream, "  %s\n", turns[bit]);
            }
        }
        return;
    }
    fb_shape tile = tile_of(plan, steps);
    fprintf(stream, "  the %s tile", fb_size_text(tile).text);
    for (uint32_t row = 0; row < tile.rows; row++) {
        fputs("\n    ", stream);
        for (uint32_t col = 0; col < tile.cols; col++) {
            fputs(col && problem->cell_bytes > 1 ? " " : "", stream);
            print_value(stream, problem, steps->motif[row][col]);
        }
    }
    fputc('\n', stream);
}

void print_recipe(FILE *stream, const case_plan *plan, const recipe *steps) {
    fb_shape tile = tile_of(plan, steps);
    print_source(stream, plan, steps);
    if (steps->stretch_rows * steps->stretch_cols > 1) {
        fprintf(stream, "  each cell stretched to %ux%u\n", steps->stretch_rows,
                steps->stretch_cols);
    }
    if (tile.rows * steps->stretch_rows < plan->size.rows ||
        tile.cols * steps->stretch_cols < plan->size.cols) {
        fprintf(stream, "  repeated to fill %s\n", fb_size_text(plan->size).text);
    }
    const staging *problem = staging_of(plan->problem);
    if (problem->cast_words && (steps->recast || !fills_grid(plan, steps))) {
        fprintf(stream, "  with %s\n", problem->cast_words[steps->cast]);
    }
    if (steps->speckle) {
        fprintf(stream, "  one cell in %u set to '", steps->speckle);
        print_value(stream, problem, 0);
        fputs("' or '", stream);
        print_value(stream, problem, 1);
        fputs("' at random\n", stream);
    }
}
