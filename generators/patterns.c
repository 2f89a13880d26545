/* Finding a pattern by name, and staging it. A shape is drawn in the case's own cells and spelled
 * in place, so generating takes no memory beyond the case. */
#include "generators/patterns.h"

#include "generators/staging.h"

#include <floodbench/error.h>

enum { STREAM_FOR_SHAPE = 1, STREAM_FOR_CAST = 2 };

typedef struct staged_pattern {
    pattern_info info;
    shape_drawer *draw, *draw_volume;
    int plan;
} staged_pattern;

static shape_drawer *volume_drawer(const staging *row, const char *name) {
    const volume_pattern *found = row->volumes;
    while (found && found->name && strcmp(found->name, name) != 0) {
        found++;
    }
    return found ? found->draw : NULL;
}

static staged_pattern combine(const staging *row, const catalogue_row *base,
                              const pattern_use *use) {
    shape_drawer *draw_volume = volume_drawer(row, base->name);
    pattern_info info = {base->name,
                         use->worst_for ? use->worst_for : base->worst_for,
                         use->parameters ? use->parameters : base->parameters,
                         0,
                         base->traits & PATTERN_MANY_VALUED,
                         larger(row->cell_bytes, 1),
                         base->draw != NULL,
                         draw_volume != NULL};
    for (; info.parameters[info.parameter_count].name; info.parameter_count++) {
        info.many_valued |= strcmp(info.parameters[info.parameter_count].name, "values") == 0;
    }
    info.many_valued &= descriptor_of(row)->has_values;
    return (staged_pattern){info, base->draw, draw_volume, use->plan};
}

/* The problem's pattern at or after `*position` in the catalogue, which then moves past it. */
static bool next_pattern(const staging *row, size_t *position, staged_pattern *found) {
    for (const catalogue_row *base; row && (base = catalogue_at((*position)++));) {
        const pattern_use *use = row->patterns;
        while (use->name && strcmp(use->name, base->name) != 0) {
            use++;
        }
        if (use->name || base->traits & PATTERN_COMMON || volume_drawer(row, base->name)) {
            *found = combine(row, base, use);
            return true;
        }
    }
    return false;
}

size_t pattern_count(fb_problem problem) {
    staged_pattern found;
    size_t count = 0;
    for (size_t position = 0; next_pattern(staging_of(problem), &position, &found);) {
        count += found.info.flat;
    }
    return count;
}

pattern_info pattern_for(fb_problem problem, fb_shape size, size_t index) {
    staged_pattern found;
    for (size_t position = 0; next_pattern(staging_of(problem), &position, &found);) {
        if (pattern_fits(&found.info, size) && index-- == 0) {
            return found.info;
        }
    }
    return (pattern_info){0};
}

pattern_info pattern_at(fb_problem problem, size_t index) {
    return pattern_for(problem, fb_flat_shape(1, 1), index);
}

const char *pattern_hard_for_naive(fb_problem problem) {
    return staging_of(problem)->hard_for_naive;
}

static fb_status look_up(const staging *row, const char *spec, staged_pattern *found,
                         pattern_settings *settings, fb_error *error) {
    if (!spec || !row) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a pattern needs a known problem and a name");
    }
    size_t length = strcspn(spec, ":");
    for (size_t position = 0; next_pattern(row, &position, found);) {
        if (spells(spec, length, found->info.name)) {
            fb_status status = settings_parse(found->info, spec[length] ? spec + length + 1 : NULL,
                                              settings, error);
            while (status == FB_OK &&
                   8 * settings->info.cell_bytes < setting(settings, "bits", 0)) {
                settings->info.cell_bytes *= 2;
            }
            return status;
        }
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT, "%s has no pattern '%.*s'",
                   descriptor_of(row)->info->name, length < 80 ? (int)length : 80, spec);
}

fb_status pattern_find(fb_problem problem, const char *spec, pattern_info *info, fb_error *error) {
    staged_pattern found;
    pattern_settings settings;
    fb_status status = look_up(staging_of(problem), spec, &found, &settings, error);
    if (status == FB_OK && info) {
        *info = settings.info;
    }
    return status;
}

/* What the problem's border leaves of a side; at least one cell, to draw on. */
static uint32_t inner_side(const staging *row, uint32_t side) {
    return side > 2 * row->margin ? side - 2 * row->margin : 1;
}

fb_status pattern_check_size(const pattern_info *info, fb_shape size, fb_error *error) {
    if (pattern_fits(info, size)) {
        return FB_OK;
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT, "pattern %s does not fit the size %s: %s", info->name,
                   fb_size_text(size).text,
                   info->flat ? "it is flat; `floodbench list patterns` shows those of volumes"
                              : "it is a volume, so give a size such as 64x64x64");
}

fb_status pattern_generate(fb_problem problem, const char *spec, fb_shape size, uint64_t seed,
                           fb_case *result, fb_error *error) {
    *result = (fb_case){0};
    const staging *row = staging_of(problem);
    staged_pattern found;
    pattern_settings settings;
    fb_status status = look_up(row, spec, &found, &settings, error);
    if (status != FB_OK) {
        return status;
    }
    if (settings.info.cell_bytes != found.info.cell_bytes) {
        row = staging_of(fb_problem_for_width(problem, settings.info.cell_bytes));
    }
    status = check_case_size(row, size, error);
    status = status == FB_OK ? pattern_check_size(&found.info, size, error) : status;
    status = status == FB_OK ? create_case(row, size, result, error) : status;
    if (status != FB_OK) {
        return status;
    }
    const fb_shape inner = {size.layers, inner_side(row, size.rows), inner_side(row, size.cols), 1};
    uint32_t grain = setting(&settings, "grain", 1);
    canvas art = {.cells = result->cells,
                  .rows = divide_up(inner.rows, grain),
                  .cols = divide_up(inner.cols, grain),
                  .layers = divide_up(inner.layers, grain),
                  .random = random_start(seed, STREAM_FOR_SHAPE),
                  .settings = &settings};
    put_ends_in_corners(&art);
    draw_solid(&art);
    (size.layers > 1 ? found.draw_volume : found.draw)(&art);
    if (row->prepare) {
        row->prepare(&art, found.plan);
    }
    canvas_magnify(&art, grain, inner);
    art.random = random_start(seed, STREAM_FOR_CAST);
    return free_on_error(row->stage(&art, found.plan, result, error), result);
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
    const staging *row = staging_of(problem);
    fb_status status = create_case(row, fb_grid_shape(shape), result, error);
    if (status != FB_OK) {
        return status;
    }
    canvas art = {.cells = result->cells,
                  .rows = inner_side(row, shape->rows),
                  .cols = inner_side(row, shape->cols),
                  .layers = shape->layers,
                  .random = random_start(seed, STREAM_FOR_CAST),
                  .settings = &(pattern_settings){.millionths = {0}}};
    uint32_t top = (shape->rows - art.rows) / 2, left = (shape->cols - art.cols) / 2;
    for (fb_cell at = {0, 0}; at.row < canvas_layers(&art) * art.rows; at.row++) {
        for (at.col = 0; at.col < art.cols; at.col++) {
            *canvas_at(&art, at) =
                shape->cells[(top + at.row) * shape->stride + left + at.col] != 0;
        }
    }
    put_ends_on_open_cells(&art);
    return free_on_error(row->stage(&art, row->file_plan, result, error), result);
}
