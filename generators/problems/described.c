/* The row of a described problem: how it stages a shape, casts, shrinks and sorts its cases. */
#include "generators/problems/described.h"

#include "generators/cases/edit.h"
#include "generators/cases/paint.h"
#include "generators/problems/described_grids.h"
#include "generators/problems/described_lists.h"
#include "generators/problems/described_marks.h"
#include "generators/problems/described_paths.h"

#include <floodbench/error.h>

#include <inttypes.h>
#include <stdlib.h>

enum { NUMBER_BITS = 64, FEW_GRIDS = 3, MOST_RANDOM_GRIDS = 6 };

static const grid_rules *rules_in(const staging *row) {
    return &((const described_staging *)row)->rules;
}

const grid_rules *rules_of(const fb_case *instance) {
    return rules_in(staging_of(instance->input.problem));
}

int64_t *numbers_of(const fb_case *instance) {
    return instance->storage[STORED_NUMBERS];
}

static bool has_room(const staging *self, fb_shape size) {
    return grid_fits(rules_in(self), size);
}

static fb_status create(const staging *self, fb_shape size, fb_case *result, fb_error *error) {
    result->storage[STORED_CELLS] = result->cells = malloc(fb_shape_bytes(size));
    result->storage[STORED_NUMBERS] = calloc(NUMBER_SLOTS, sizeof(int64_t));
    result->input.problem = self->problem;
    result->input.grid = fb_grid_over(result->cells, size);
    return result->cells && numbers_of(result) ? FB_OK
                                               : free_on_error(FB_FAIL_MEMORY(error), result);
}

/* ---- Staging and casting ---- */

/* How a cell that may take several texts gets one. */
typedef struct shading {
    uint32_t band; /* 0: at random. Otherwise by steps of one, along diagonals this wide */
    bool falling;
    random_stream *random;
} shading;

static shading start_shading(uint32_t band_width, random_stream *random) {
    return (shading){band_width, random_below(random, 2), random};
}

/* Bands run up and down the span, so that no step is larger than one. */
static uint32_t shade(const shading *how, value_span span, fb_cell cell) {
    if (span.count == 1 || how->band == 0) {
        return span.first + (span.count == 1 ? 0 : random_below(how->random, span.count));
    }
    uint64_t top = span.count - 1, step = (cell.row + cell.col) / how->band % (2 * top);
    step = step > top ? 2 * top - step : step;
    return span.first + (uint32_t)(how->falling ? top - step : step);
}

/* The fewest marks that show anything: one, if the rules allow it. */
static uint32_t few(const mark_rule *mark) {
    return larger(mark->least, smaller(mark->most, 1));
}

/* `share` is in millionths of the way from few marks to the most that fit. */
static void count_by_share(const fb_case *instance, uint32_t share, mark_layout *layout) {
    const grid_rules *rules = rules_of(instance);
    uint32_t cells = free_cell_count(rules, fb_input_shape(&instance->input));
    bool wants_pair = layout->cast == CAST_TOGETHER || layout->cast == CAST_CROSSED;
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        const mark_rule *mark = &rules->marks[kind];
        uint32_t least = wants_pair && rules->mark_count == 1
                             ? larger(mark->least, smaller(mark->most, 2))
                             : few(mark);
        layout->counts[kind] =
            least + (uint32_t)((uint64_t)smaller(mark->most - least, cells) * share / MILLION);
    }
}

static uint64_t number_range(const number_rule *number) {
    return (uint64_t)(number->most - number->least);
}

/* `given` is in millionths of each range. Past the whole, each number gets a random one. */
static void set_numbers(fb_case *instance, uint32_t given, random_stream *random) {
    const grid_rules *rules = rules_of(instance);
    for (uint32_t i = 0; i < rules->number_count; i++) {
        uint32_t share = given > MILLION ? random_below(random, MILLION) : given;
        uint64_t range = number_range(&rules->numbers[i]) + (given > MILLION);
        uint64_t step = range / MILLION * share + range % MILLION * share / MILLION;
        numbers_of(instance)[i] = rules->numbers[i].least + (int64_t)step;
    }
}

/* A shape of even size may stop a cell short of the corner in which the problem ends. */
static void reach_last_cell(canvas *art) {
    if (art->rows > 1 && art->cols > 1) {
        uint8_t *above = canvas_row(art, art->rows - 2) + art->cols - 1;
        *above =
            *above == SOLID && above[-1] == OPEN && above[art->cols - 1] == SOLID ? OPEN : *above;
    }
}

/* From the end, since a cell covers canvas cells that come after it. */
static void spell(canvas *art, fb_case *result) {
    const staging *row = staging_of(result->input.problem);
    const grid_rules *rules = rules_in(row);
    const fb_grid grid = cells_of(result);
    const shading how = start_shading(setting(art->settings, "bands", 0), &art->random);
    if (free_cell_count(rules, fb_input_shape(&result->input)) == 0) {
        return;
    }
    for (fb_cell at = {art->rows, 0}; at.row-- > 0;) {
        for (at.col = art->cols; at.col-- > 0;) {
            uint8_t drawn = *canvas_at(art, at);
            set_cell(&grid, at.row + row->margin, at.col + row->margin,
                     drawn > OPEN ? row->values[drawn % row->value_count]
                                  : shade(&how, drawn == OPEN ? rules->open : rules->solid, at));
        }
    }
}

/* Inside the border, so that a mark meant for a corner gets the corner of what is free. */
static void anchor_inside(const fb_case *instance, const fb_cell *ends, random_stream *random,
                          mark_layout *layout) {
    const fb_shape size = fb_input_shape(&instance->input);
    uint32_t margin = staging_of(instance->input.problem)->margin;
    margin = smaller(size.rows, size.cols) > 2 * margin ? margin : 0;
    const fb_grid inside = {.rows = size.rows - 2 * margin, .cols = size.cols - 2 * margin};
    bool cornered = layout->cast == CAST_WALLED_IN && rules_of(instance)->mark_count == 0;
    choose_anchors(&inside, cornered ? CAST_APART : layout->cast, random, layout->anchors);
    if (layout->cast == CAST_TOGETHER && rules_of(instance)->varied) {
        layout->anchors[0] = layout->anchors[1] = random_cell(random, &inside);
    }
    for (size_t i = 0; i < 2; i++) {
        layout->anchors[i] = ends ? ends[i] : layout->anchors[i];
        layout->anchors[i].row += margin;
        layout->anchors[i].col += margin;
    }
}

/* Adds what belongs to the whole input: the other grids, and the seed. */
static fb_status finish_input(fb_case *instance, grid_series wanted, random_stream *random,
                              fb_error *error) {
    const grid_rules *rules = rules_of(instance);
    if (rules->seeded) {
        numbers_of(instance)[FORMAT_SEED] = 1 + random_below(random, INT32_MAX - 1);
    }
    wanted.vetted &=
        ((const described_staging *)staging_of(instance->input.problem))->is_legal != NULL;
    wanted.count = larger(rules->least_grids, smaller(rules->most_grids, wanted.count));
    return rules->most_grids > 1 ? draw_other_grids(instance, wanted, random, error) : FB_OK;
}

static grid_series series_of_pattern(const grid_rules *rules, const pattern_settings *settings) {
    const uint32_t share = setting(settings, "grids", 0);
    return (grid_series){
        larger(FEW_GRIDS, (uint32_t)((uint64_t)rules->most_grids * share / MILLION)),
        (grid_order)setting(settings, "order", LARGE_FIRST), share > 0, true};
}

static fb_status stage(canvas *art, int plan, fb_case *result, fb_error *error) {
    static const case_cast casts[] = {
        [AT_ENDS] = CAST_APART,         [AT_ENDS_SWAPPED] = CAST_APART, [IN_CORNERS] = CAST_CROSSED,
        [SIDE_BY_SIDE] = CAST_TOGETHER, [WALLED_IN] = CAST_WALLED_IN,   [ANYWHERE] = CAST_RANDOM};
    (void)plan;
    if (rules_of(result)->varied) { /* all patterns start from the same stream */
        art->random.state =
            hash_bytes(art->random.state, art->cells, (size_t)art->rows * art->cols);
    }
    if (rules_of(result)->last != NOT_FORCED) {
        reach_last_cell(art);
    }
    spell(art, result);
    const uint32_t place = setting(art->settings, "place", AT_ENDS);
    const bool swapped = place == AT_ENDS_SWAPPED;
    const fb_cell ends[2] = {art->ends[swapped], art->ends[!swapped]};
    mark_layout layout = {.cast = casts[place]};
    anchor_inside(result, layout.cast == CAST_APART ? ends : NULL, &art->random, &layout);
    count_by_share(result, setting(art->settings, "marks", 0), &layout);
    place_marks(result, &layout, &art->random);
    set_numbers(result, setting(art->settings, "numbers", MILLION), &art->random);
    const grid_series series = series_of_pattern(rules_of(result), art->settings);
    fb_status status = join_up(result, error);
    return status == FB_OK ? finish_input(result, series, &art->random, error) : status;
}

/* From 0 to `most`: often an end, and otherwise mostly small. */
static uint64_t random_amount(random_stream *random, uint64_t most) {
    uint32_t choice = random_below(random, 16);
    if (choice < 2) {
        return choice ? most : random_next(random) % (most + 1);
    }
    return random_scale(random,
                        random_scale(random, most < MILLION ? (uint32_t)most + 1 : MILLION)) -
           1;
}

/* Textures use a few of the values. This brings in all the others. */
static void shade_afresh(fb_case *instance, random_stream *random) {
    const grid_rules *rules = rules_of(instance);
    const fb_grid grid = cells_of(instance);
    const shading how = start_shading(random_below(random, 3), random);
    for (fb_cell at = {0, 0}; at.row < grid.rows; at.row++) {
        for (at.col = 0; at.col < grid.cols; at.col++) {
            bool solid = span_holds(rules->solid, get_cell(&grid, at.row, at.col));
            set_cell(&grid, at.row, at.col, shade(&how, solid ? rules->solid : rules->open, at));
        }
    }
}

static void cast_at_random(fb_case *instance, random_stream *random, mark_layout *layout) {
    const grid_rules *rules = rules_of(instance);
    uint32_t cells = free_cell_count(rules, fb_input_shape(&instance->input));
    if (random_below(random, 3) == 0) {
        shade_afresh(instance, random);
    }
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        const mark_rule *mark = &rules->marks[kind];
        uint32_t least = random_below(random, 8) ? few(mark) : mark->least;
        layout->counts[kind] =
            least + (uint32_t)random_amount(random, smaller(mark->most - least, cells));
    }
    for (uint32_t i = 0; i < rules->number_count; i++) {
        numbers_of(instance)[i] = rules->numbers[i].least +
                                  (int64_t)random_amount(random, number_range(&rules->numbers[i]));
    }
    static const case_cast rarer[] = {CAST_TOGETHER, CAST_WALLED_IN};
    uint32_t choice = random_below(random, 16);
    layout->cast = choice < 2 ? rarer[choice] : CAST_RANDOM;
}

fb_status cast_one_grid(fb_case *instance, case_cast chosen, random_stream *random,
                        fb_error *error) {
    const grid_rules *rules = rules_of(instance);
    mark_layout layout = {.cast = chosen};
    count_by_share(instance, chosen == CAST_BUSY ? MILLION : 0, &layout);
    set_numbers(instance, chosen == CAST_IDLE ? 0 : MILLION, random);
    for (uint32_t kind = 0; chosen == CAST_IDLE && kind < rules->mark_count; kind++) {
        layout.counts[kind] = rules->marks[kind].least;
    }
    if (chosen == CAST_RANDOM) {
        cast_at_random(instance, random, &layout);
    }
    anchor_inside(instance, NULL, random, &layout);
    place_marks(instance, &layout, random);
    return join_up(instance, error);
}

static fb_status cast(fb_case *instance, case_cast chosen, random_stream *random, fb_error *error) {
    static const grid_series by_cast[CAST_COUNT] = {
        [CAST_APART] = {.count = 2, .order = LARGE_FIRST},
        [CAST_CROSSED] = {.count = 2, .order = LARGE_LAST},
        [CAST_TOGETHER] = {.count = FEW_GRIDS, .order = LARGE_TWICE},
        [CAST_BUSY] = {.count = UINT32_MAX, .order = ANY_ORDER, .crowded = true},
        [CAST_IDLE] = {.count = 1, .order = LARGE_FIRST},
        [CAST_WALLED_IN] = {.count = FEW_GRIDS, .order = LARGE_LAST},
        [CAST_RANDOM] = {.count = 1, .order = ANY_ORDER}};
    grid_series series = by_cast[chosen];
    series.vetted = chosen != CAST_RANDOM; /* most random cases are candidates that never run */
    if (chosen == CAST_RANDOM && rules_of(instance)->most_grids > 1) {
        series.count += random_below(random, MOST_RANDOM_GRIDS);
        series.crowded = random_below(random, 4) == 0;
    }
    fb_status status = cast_one_grid(instance, chosen, random, error);
    return status == FB_OK ? finish_input(instance, series, random, error) : status;
}

static fb_status carry(const fb_case *source, const reshaping *change, fb_case *result,
                       fb_error *error) {
    memcpy(numbers_of(result), numbers_of(source), NUMBER_SLOTS * sizeof(int64_t));
    restore_marks(source, change, result);
    fb_status status = join_up(result, error);
    return status == FB_OK ? copy_other_grids(source, result, error) : status;
}

/* With the numbers at their least, and then one more. */
static fb_status complete(fb_case *instance, uint32_t nth, fb_error *error) {
    const grid_rules *rules = rules_of(instance);
    bool legal = nth <= (rules->number_count > 0);
    force_cells(instance);
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        uint32_t count = count_marks(instance, kind);
        legal &= count >= rules->marks[kind].least && count <= rules->marks[kind].most;
    }
    for (uint32_t i = 0; i < rules->number_count; i++) {
        numbers_of(instance)[i] =
            rules->numbers[i].least + (nth > 0 && number_range(&rules->numbers[i]) > 0);
    }
    fb_status status = legal ? check_connection(instance, error) : FB_ERROR_INPUT;
    random_stream random = random_start(case_hash(instance), 0);
    return status == FB_OK ? finish_input(instance, (grid_series){.count = 1}, &random, error)
                           : status;
}

static uint64_t hash_cast(const fb_case *instance) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < rules_of(instance)->number_count; i++) {
        hash = random_mix(hash + (uint64_t)numbers_of(instance)[i]);
    }
    return hash + hash_other_grids(instance) + (uint64_t)numbers_of(instance)[FORMAT_SEED];
}

static void print_cast(FILE *stream, const fb_case *instance) {
    const grid_rules *rules = rules_of(instance);
    for (uint32_t i = 0; i < rules->number_count; i++) {
        fprintf(stream, ", %s=%" PRId64, rules->numbers[i].name, numbers_of(instance)[i]);
    }
    if (grid_count(instance) > 1) {
        fprintf(stream, ", the largest of %u grids", grid_count(instance));
    }
}

/* ---- Shrinking ---- */

static uint32_t count_solid_texts(const fb_case *instance) {
    return rules_of(instance)->solid.count > 1 ? case_cell_count(instance) : 0;
}

static void paint_first_solid(fb_case *instance, void *user) {
    const band *cells = user;
    const fb_grid grid = cells_of(instance);
    const value_span solid = rules_of(instance)->solid;
    for (uint32_t i = cells->first; i < cells->first + cells->count; i++) {
        if (span_holds(solid, get_cell(&grid, i / grid.cols, i % grid.cols))) {
            set_cell(&grid, i / grid.cols, i % grid.cols, solid.first);
        }
    }
}

static fb_status level_solid_cells(const fb_case *source, uint32_t first, uint32_t count,
                                   fb_case *result, fb_error *error) {
    return case_repaint(source, paint_first_solid, &(band){first, count}, result, error);
}

static uint32_t count_number_bits(const fb_case *instance) {
    return rules_of(instance)->number_count * NUMBER_BITS;
}

/* Position n of a number takes 2^n from it, if that leaves it legal. */
static fb_status lower_numbers(const fb_case *source, uint32_t first, uint32_t count,
                               fb_case *result, fb_error *error) {
    fb_status status = case_copy(source, result, error);
    for (uint32_t position = first + count; status == FB_OK && position-- > first;) {
        int64_t *number = &numbers_of(result)[position / NUMBER_BITS];
        int64_t least = rules_of(source)->numbers[position / NUMBER_BITS].least;
        uint64_t step = UINT64_C(1) << position % NUMBER_BITS;
        *number -= step <= (uint64_t)(*number - least) ? (int64_t)step : 0;
    }
    return status;
}

void add_described_staging(described_staging *described) {
    static const char *const hardest[] = {"serpentine",   "spiral", "pillars",
                                          "checkerboard", "open",   NULL};
    static const case_edit simplifications[] = {
        {count_solid_texts, level_solid_cells}, {count_number_bits, lower_numbers}, {0}};
    const grid_rules *rules = &described->rules;
    staging *row = &described->row;
    row->least = rules->least;
    row->most = rules->most;
    row->square = rules->square;
    row->margin = rules->border != NOT_FORCED;
    row->has_room = has_room;
    row->full = rules->most_cells ? largest_size(rules, 1) : rules->most;
    row->room_for = rules->most_cells ? "the marks and the forced cells, within the limit on cells"
                                      : "the marks and the forced cells";
    row->create = create;
    row->cell_bytes = sizeof(uint32_t);
    row->hardest = hardest;
    row->stage = stage;
    row->cast = cast;
    row->carry = carry;
    row->complete = complete;
    row->hash_cast = hash_cast;
    row->print_cast = print_cast;
    row->simplifications = simplifications;
    row->classify = classify_described;
    fill_described_lists(described);
    staging_add(row);
}
