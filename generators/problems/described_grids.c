#include "generators/problems/described_grids.h"

#include "generators/cases/edit.h"
#include "generators/cases/paint.h"

#include <floodbench/error.h>

#include <stdlib.h>

/* Contests seldom fill every grid to the limit. Unless the rules give a sum, the others together
 * have as many cells as the lead, or this many if that is more. */
enum { USUAL_OTHER_CELLS = 250000 };
enum { SHORT_SIDE = 16 };
/* Vetting runs a program. So past this many grids, the same ones come round again. */
enum { MOST_VETTED = 23, DRAWS_PER_VETTED = 8 };

typedef struct stored_grid {
    fb_shape size;
    size_t offset; /* of its cells, in bytes from the start of the block */
    int64_t numbers[NUMBER_SLOTS];
} stored_grid;

/* One block, so that it is copied and freed whole. The cells follow the array. */
typedef struct other_grids {
    size_t bytes;
    uint64_t cells, hash;
    uint32_t count, lead;
    stored_grid grids[];
} other_grids;

static other_grids *others_of(const fb_case *instance) {
    return fb_descriptor(instance->input.problem) ? NULL : instance->storage[STORED_GRIDS];
}

uint32_t grid_count(const fb_case *instance) {
    const other_grids *others = others_of(instance);
    return others ? others->count + 1 : 1;
}

uint64_t total_cells(const fb_case *instance) {
    const other_grids *others = others_of(instance);
    return case_cell_count(instance) + (others ? others->cells : 0);
}

uint64_t hash_other_grids(const fb_case *instance) {
    const other_grids *others = others_of(instance);
    return others ? others->hash : 0;
}

fb_case grid_at(const fb_case *instance, uint32_t index) {
    other_grids *others = others_of(instance);
    fb_case view = *instance;
    view.storage[STORED_GRIDS] = NULL;
    if (others && index != others->lead) {
        stored_grid *stored = &others->grids[index - (index > others->lead)];
        view.cells = (uint8_t *)others + stored->offset;
        view.input.grid = fb_grid_over(view.cells, stored->size);
        view.storage[STORED_NUMBERS] = stored->numbers;
    }
    return view;
}

static size_t bytes_of(const fb_case *grid) {
    return case_cell_count(grid) * sizeof(uint32_t);
}

/* Stores all of the grids but the one at `lead`. */
static fb_status store_others(fb_case *instance, const fb_case *grids, uint32_t count,
                              uint32_t lead, fb_error *error) {
    free(instance->storage[STORED_GRIDS]);
    instance->storage[STORED_GRIDS] = NULL;
    if (count < 2) {
        return FB_OK;
    }
    size_t offset = sizeof(other_grids) + (count - 1) * sizeof(stored_grid), bytes = offset;
    for (uint32_t i = 0; i < count; i++) {
        bytes += i == lead ? 0 : bytes_of(&grids[i]);
    }
    other_grids *others = instance->storage[STORED_GRIDS] = malloc(bytes);
    if (!others) {
        return FB_FAIL_MEMORY(error);
    }
    *others = (other_grids){.bytes = bytes, .hash = lead + 1, .lead = lead};
    for (uint32_t i = 0; i < count; i++) {
        if (i != lead) {
            stored_grid *stored = &others->grids[others->count++];
            *stored = (stored_grid){.size = fb_input_shape(&grids[i].input), .offset = offset};
            memcpy(stored->numbers, numbers_of(&grids[i]), MOST_NUMBERS * sizeof(int64_t));
            memcpy((uint8_t *)others + offset, grids[i].cells, bytes_of(&grids[i]));
            offset += bytes_of(&grids[i]);
            others->cells += case_cell_count(&grids[i]);
            others->hash = random_mix(others->hash + case_hash(&grids[i]));
        }
    }
    return FB_OK;
}

fb_status copy_other_grids(const fb_case *source, fb_case *result, fb_error *error) {
    const other_grids *others = others_of(source);
    if (!others) {
        return FB_OK;
    }
    result->storage[STORED_GRIDS] = malloc(others->bytes);
    if (!result->storage[STORED_GRIDS]) {
        return FB_FAIL_MEMORY(error);
    }
    memcpy(result->storage[STORED_GRIDS], others, others->bytes);
    return FB_OK;
}

fb_status gather_grids(const fb_case *grids, uint32_t count, uint32_t lead, fb_case *result,
                       fb_error *error) {
    if (lead == LARGEST_GRID) {
        lead = 0;
        for (uint32_t i = 1; i < count; i++) {
            lead = case_cell_count(&grids[i]) > case_cell_count(&grids[lead]) ? i : lead;
        }
    }
    const fb_case *own = &grids[lead];
    fb_status status =
        create_case(staging_of(own->input.problem), fb_input_shape(&own->input), result, error);
    if (status != FB_OK) {
        return status;
    }
    memcpy(result->cells, own->cells, bytes_of(own));
    memcpy(numbers_of(result), numbers_of(own), MOST_NUMBERS * sizeof(int64_t));
    return free_on_error(store_others(result, grids, count, lead, error), result);
}

static fb_status regather(const fb_case *source, band dropped, uint32_t lead, fb_case *result,
                          fb_error *error) {
    const uint32_t count = grid_count(source) - dropped.count;
    *result = (fb_case){0};
    if (count == 0 || count < rules_of(source)->least_grids) {
        return FB_FAIL(error, FB_ERROR_INPUT, "too few grids would be left");
    }
    fb_case *grids = malloc(count * sizeof *grids);
    if (!grids) {
        return FB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        grids[i] = grid_at(source, i < dropped.first ? i : i + dropped.count);
    }
    fb_status status = gather_grids(grids, count, lead, result, error);
    if (status == FB_OK) {
        numbers_of(result)[FORMAT_SEED] = numbers_of(source)[FORMAT_SEED];
    }
    free(grids);
    return status;
}

fb_status change_lead(const fb_case *source, uint32_t lead, fb_case *result, fb_error *error) {
    return regather(source, (band){0, 0}, lead, result, error);
}

fb_status drop_grids(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                     fb_error *error) {
    return regather(source, (band){first, count}, LARGEST_GRID, result, error);
}

/* ---- Drawing them ---- */

static uint32_t draw_side(random_stream *random, uint32_t most, bool crowded) {
    return crowded              ? most - random_below(random, most / 8 + 1)
           : most <= SHORT_SIDE ? 1 + random_below(random, most)
                                : random_scale(random, most);
}

/* Within the lead's sides and, if any legal size is, within `cells`. */
static fb_shape draw_size(const fb_case *lead, uint64_t cells, bool crowded,
                          random_stream *random) {
    const staging *row = staging_of(lead->input.problem);
    const fb_shape most = fb_input_shape(&lead->input);
    const uint32_t rows = draw_side(random, most.rows, crowded);
    fb_shape wish = fb_flat_shape(rows, draw_side(random, most.cols, crowded));
    fb_shape size = fit_size(row, wish, most);
    while (fb_shape_cells(size) > cells && fb_shape_cells(wish) > 1) {
        bool lower = wish.cols == 1 || (wish.rows > 1 && random_below(random, 2));
        uint32_t *side = lower ? &wish.rows : &wish.cols;
        *side -= divide_up(*side, 8);
        size = fit_size(row, wish, most);
    }
    return size;
}

/* A texture, or else a corner of the lead: the same shape at another size. */
static fb_status draw_grid(const fb_case *lead, fb_shape size, random_stream *random,
                           fb_case *result, fb_error *error) {
    const staging *row = staging_of(lead->input.problem);
    fb_status status = create_case(row, size, result, error);
    if (status != FB_OK) {
        return status;
    }
    const fb_grid from = cells_of(lead), to = cells_of(result);
    if (random_below(random, 3) == 0) {
        for (uint32_t line = 0; line < to.rows; line++) {
            memcpy(cell_address(&to, line, 0), cell_address(&from, line, 0),
                   to.cols * sizeof(uint32_t));
        }
    } else {
        const uint32_t values = 1 + random_scale(random, row->value_count - 1);
        paint_random(result, (case_area){0, 0, to.rows, to.cols}, values, random);
    }
    return cast_one_grid(result, CAST_RANDOM, random, error);
}

/* As an input of the fewest grids, all alike. */
static bool is_legal_alone(const fb_case *grid, int64_t seed) {
    const described_staging *described = (const described_staging *)staging_of(grid->input.problem);
    const uint32_t count = described->rules.least_grids;
    fb_case *copies = malloc(count * sizeof *copies), alone = {0};
    for (uint32_t i = 0; copies && i < count; i++) {
        copies[i] = *grid;
    }
    bool legal = copies && gather_grids(copies, count, 0, &alone, NULL) == FB_OK;
    if (legal) {
        numbers_of(&alone)[FORMAT_SEED] = seed;
        legal = described->is_legal(&alone);
    }
    fb_case_free(&alone);
    free(copies);
    return legal;
}

static fb_status draw_one_of(const fb_case *lead, grid_series wanted, uint64_t cells,
                             random_stream *random, fb_case *result, fb_error *error) {
    for (uint32_t draws = 1;; draws++) {
        const fb_shape size = draw_size(lead, cells, wanted.crowded, random);
        fb_status status = draw_grid(lead, size, random, result, error);
        if (status != FB_OK || !wanted.vetted || draws == DRAWS_PER_VETTED ||
            is_legal_alone(result, numbers_of(lead)[FORMAT_SEED])) {
            return status;
        }
        fb_case_free(result);
    }
}

/* Fills the places of all but the lead, each from an equal share of the spare cells. With
 * LARGE_TWICE, the last is the lead turned half round. */
static fb_status draw_series(const fb_case *lead, grid_series wanted, uint64_t spare,
                             random_stream *random, fb_case *grids, fb_error *error) {
    fb_status status = FB_OK;
    uint32_t count = wanted.count - 1;
    if (wanted.order == LARGE_TWICE && count > 0 && spare >= 2 * (uint64_t)case_cell_count(lead)) {
        status = case_orient(lead, ORIENT_FLIP_ROWS | ORIENT_FLIP_COLS, &grids[--count], error);
        spare -= case_cell_count(lead);
    }
    for (uint32_t i = 0; i < count && status == FB_OK; i++) {
        status = wanted.vetted && i >= MOST_VETTED
                     ? case_copy(&grids[random_below(random, MOST_VETTED)], &grids[i], error)
                     : draw_one_of(lead, wanted, spare / count, random, &grids[i], error);
    }
    return status;
}

fb_status draw_other_grids(fb_case *instance, grid_series wanted, random_stream *random,
                           fb_error *error) {
    const grid_rules *rules = rules_of(instance);
    const fb_case lead = grid_at(instance, others_of(instance) ? others_of(instance)->lead : 0);
    const uint64_t own = case_cell_count(&lead);
    uint64_t spare =
        larger((uint32_t)own, USUAL_OTHER_CELLS) * (wanted.order == LARGE_TWICE ? UINT64_C(2) : 1);
    if (rules->most_cells) {
        const fb_shape least = fit_size(staging_of(lead.input.problem), fb_flat_shape(1, 1),
                                        fb_input_shape(&lead.input));
        spare = rules->most_cells - own;
        if (wanted.count - 1 > spare / fb_shape_cells(least)) {
            wanted.count =
                larger(rules->least_grids, 1 + (uint32_t)(spare / fb_shape_cells(least)));
        }
    }
    const uint32_t place = wanted.order == ANY_ORDER    ? random_below(random, wanted.count)
                           : wanted.order == LARGE_LAST ? wanted.count - 1
                                                        : 0;
    fb_case *grids = calloc(wanted.count, sizeof *grids);
    if (!grids) {
        return FB_FAIL_MEMORY(error);
    }
    fb_status status = draw_series(&lead, wanted, spare, random, grids, error);
    memmove(&grids[place + 1], &grids[place], (wanted.count - 1 - place) * sizeof *grids);
    grids[place] = (fb_case){0};
    status = status == FB_OK ? store_others(instance, grids, wanted.count, place, error) : status;
    for (uint32_t i = 0; i < wanted.count; i++) {
        fb_case_free(&grids[i]);
    }
    free(grids);
    return status;
}
