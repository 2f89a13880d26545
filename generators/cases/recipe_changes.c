/* The recipes that a search starts from, and the changes that it tries. */
#include "generators/cases/recipe.h"

#include "generators/cases/edit.h"
#include "generators/patterns.h"

enum { LONGEST_STRETCH = 64, RAREST_SPECKLE = 4096 };
#define LARGEST_WHOLE_SETTING 200000.0

recipe pattern_recipe(const case_plan *plan, const char *pattern) {
    recipe steps = {.pattern = pattern, .seed = PATTERN_DEFAULT_SEED};
    steps.stretch_rows = steps.stretch_cols = 1;
    pattern_info info = {0};
    pattern_find(plan->problem, pattern, &info, NULL);
    for (size_t i = 0; i < info.parameter_count; i++) {
        steps.settings[i] = info.parameters[i].preset;
    }
    return steps;
}

recipe motif_recipe(const case_plan *plan, random_stream *random) {
    recipe steps = {.seed = PATTERN_DEFAULT_SEED, .stretch_rows = 1, .stretch_cols = 1};
    steps.tile_rows = 1 + random_below(random, MOTIF_SIDE);
    steps.tile_cols = 1 + random_below(random, MOTIF_SIDE);
    uint32_t values = draw_value_count(plan, random);
    for (uint32_t i = 0; i < MOTIF_SIDE * MOTIF_SIDE; i++) {
        steps.motif[i / MOTIF_SIDE][i % MOTIF_SIDE] = (uint8_t)random_below(random, values);
    }
    return steps;
}

/* A step to either side, or a factor of up to two. A whole number stays within the judge's trip. */
static double nudge(const pattern_parameter *parameter, double value, random_stream *random) {
    double swing = ((double)random_below(random, 201) - 100) / 100;
    if (random_below(random, 2)) {
        value *= swing < 0 ? 1 + swing / 2 : 1 + swing;
    } else if (parameter->whole) {
        value += (swing < 0 ? -1.0 : 1.0) * random_scale(random, 32);
    } else {
        value += swing * (parameter->most - parameter->least) / 8;
    }
    if (parameter->whole) {
        value = value > LARGEST_WHOLE_SETTING ? LARGEST_WHOLE_SETTING : (double)(int)(value + 0.5);
    }
    return value < parameter->least  ? parameter->least
           : value > parameter->most ? parameter->most
                                     : value;
}

static void change_source(const case_plan *plan, random_stream *random, recipe *steps) {
    pattern_info info = {0};
    if (!steps->pattern) {
        uint8_t *row = steps->motif[random_below(random, steps->tile_rows)];
        uint8_t *cell = &row[random_below(random, steps->tile_cols)];
        uint32_t values = draw_value_count(plan, random);
        *cell = (uint8_t)((*cell + 1 + random_below(random, values - 1)) % values);
    } else if (pattern_find(plan->problem, steps->pattern, &info, NULL) == FB_OK &&
               info.parameter_count > 0) {
        uint32_t i = random_below(random, (uint32_t)info.parameter_count);
        if (strcmp(info.parameters[i].name, "bits") != 0) { /* that would be another problem */
            steps->settings[i] = nudge(&info.parameters[i], steps->settings[i], random);
        }
    }
}

static void change_tile(const case_plan *plan, random_stream *random, recipe *steps) {
    uint32_t axes = 1 + random_below(random, 3);
    bool whole = steps->pattern && random_below(random, 4) == 0;
    if (axes & 1) {
        steps->tile_rows =
            whole ? 0 : random_scale(random, steps->pattern ? plan->size.rows : MOTIF_SIDE);
    }
    if (axes & 2) {
        steps->tile_cols =
            whole ? 0 : random_scale(random, steps->pattern ? plan->size.cols : MOTIF_SIDE);
    }
}

void mutate_recipe(const case_plan *plan, random_stream *random, recipe *steps) {
    const char *const *casts = staging_of(plan->problem)->cast_words;
    switch (random_below(random, casts ? 11 : 10)) {
    case 0:
        steps->orientation = random_below(random, ORIENTATION_COUNT);
        break;
    case 1:
    case 2:
        change_tile(plan, random, steps);
        break;
    case 3:
        steps->stretch_rows = random_scale(random, random_scale(random, LONGEST_STRETCH));
        break;
    case 4:
        steps->stretch_cols = random_scale(random, random_scale(random, LONGEST_STRETCH));
        break;
    case 5:
        steps->speckle = random_below(random, 4) ? 1 + random_scale(random, RAREST_SPECKLE) : 0;
        break;
    case 6:
        steps->seed = random_below(random, 1000);
        break;
    case 10:
        steps->recast = random_below(random, 4) != 0;
        do {
            steps->cast = (case_cast)random_below(random, CAST_RANDOM);
        } while (casts && !casts[steps->cast]);
        break;
    default:
        change_source(plan, random, steps);
    }
}
