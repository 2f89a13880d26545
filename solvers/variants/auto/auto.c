/* auto: the default. Labelling runs costs the same wherever the answer lies, and uses every core; a
 * flood costs only what it reaches. So where a flood may settle the question, auto lets it try for
 * a share of what labelling would cost, and labels if it has not finished by then. */
#include "variants/auto/estimate.h"
#include "variants/bitset/bitset.h"
#include "variants/bitset/flood.h"
#include "variants/planes/lake.h"
#include "variants/rowsweep/forest.h"
#include "variants/rowsweep/rowsweep.h"

extern const fb_variant fb_bfs;

enum { NARROWEST = 16, LEAST_ROWS_TO_FLOOD = 32, WORDS_PASSED_PER_VISIT = 12, POND_VISITS = 32 };

/* Rows of a few cells waste most of every word. */
static bool is_narrow(const fb_input *input) {
    return input->grid.cols < NARROWEST;
}

/* Packing even the three bands around one cell would be too large a share of a low grid. */
static bool suits_tiles(const fb_grid *grid) {
    return grid->rows >= LEAST_ROWS_TO_FLOOD;
}

/* A quarter of what labelling would cost beyond two plain passes over the grid. */
static size_t flood_budget(const fb_shape *shape, fb_estimate estimate, fb_strips strips) {
    size_t labelling = estimate.labelling_cost / strips.count;
    size_t passes = (size_t)shape->words * shape->grid.rows / WORDS_PASSED_PER_VISIT;
    return labelling > passes ? (labelling - passes) / 4 : 0;
}

static fb_status solve_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (is_narrow(input)) {
        return fb_bfs.ward.solve(input, answer, context);
    }
    if (!input->ward_count || !suits_tiles(&input->grid)) {
        return fb_rowsweep_ward(input, answer, context);
    }
    fb_wards wards;
    if (!fb_wards_create(&wards, input, answer, context)) {
        return FB_ERROR_MEMORY;
    }
    uint64_t *scratch = FB_SCRATCH(context, uint64_t, fb_join_words(&wards.letters));
    if (!scratch) {
        return FB_ERROR_MEMORY;
    }
    fb_estimate estimate = fb_estimate_shape(&wards.letters, scratch);
    size_t budget = estimate.fragmented ? estimate.labelling_cost / wards.strips.count
                                        : flood_budget(&wards.letters, estimate, wards.strips);
    fb_status status = budget ? fb_bitset_reveal(&wards, context, budget) : FB_ERROR_UNSUPPORTED;
    return status == FB_ERROR_UNSUPPORTED ? fb_rowsweep_reveal(&wards, context) : status;
}

static fb_status solve_walls(const fb_input *input, fb_answer *answer, fb_context *context) {
    return (is_narrow(input) ? fb_bfs.walls.solve : fb_rowsweep_walls)(input, answer, context);
}

static fb_status solve_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    return (is_narrow(input) ? fb_bfs.label.solve : fb_rowsweep_label)(input, answer, context);
}

typedef struct crossing {
    fb_flood flood;
    fb_forest forest;
} crossing;

static fb_flood_result swim(fb_flood *flood, fb_cell from, fb_cell to, size_t budget) {
    fb_flood_reset(flood);
    fb_flood_seed(flood, from);
    return fb_flood_towards(flood, to, budget);
}

static bool joined(void *job, fb_lake *lake) {
    crossing *state = job;
    if (!suits_tiles(&lake->water.grid)) {
        return fb_forest_joins(&state->forest, lake->swans);
    }
    fb_estimate estimate = fb_estimate_shape(&lake->water, state->forest.join_scratch);
    size_t budget = flood_budget(&lake->water, estimate, lake->strips);
    fb_flood_result result = FB_FLOOD_OVER_BUDGET;
    if (budget) {
        /* Either swan may be shut in a pond; packing the bands around it is work too. */
        result =
            swim(&state->flood, lake->swans[1], lake->swans[0], POND_VISITS + state->flood.pitch);
    }
    if (budget && result == FB_FLOOD_OVER_BUDGET) {
        result = swim(&state->flood, lake->swans[0], lake->swans[1], budget);
    }
    return result == FB_FLOOD_OVER_BUDGET ? fb_forest_joins(&state->forest, lake->swans)
                                          : result == FB_FLOOD_ARRIVED;
}

static fb_status solve_swans(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (is_narrow(input)) {
        return fb_bfs.swans.solve(input, answer, context);
    }
    fb_lake lake;
    fb_status status = fb_lake_create(&lake, input, context);
    if (status != FB_OK) {
        return status;
    }
    crossing state;
    if (!fb_flood_create(&state.flood, &lake.water, false, context) ||
        !fb_forest_create(&state.forest, &lake.water, false, context)) {
        return FB_ERROR_MEMORY;
    }
    answer->day =
        fb_first_joined_day(&lake, &(fb_melting){fb_melt_by_dilation, joined, &state, UINT32_MAX});
    return FB_OK;
}

const fb_variant fb_auto = {
    .interface_version = FB_INTERFACE_VERSION,
    .traits = FB_USES_THREADS | FB_USES_SIMD,
    .name = "auto",
    .ward = {solve_ward, "bitset's flood on a budget, or else rowsweep"},
    .walls = {solve_walls, "rowsweep, or bfs on a very narrow grid"},
    .swans = {solve_swans, "dilate by doubling steps; try each day by a short flood, or by runs"},
    .label = {solve_label, "rowsweep, or bfs on a very narrow grid"},
};
