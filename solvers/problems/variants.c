/* The table of variants. A variant's solver for a problem is fb_PROBLEM_VARIANT, in that problem's
 * folder. */
#include "engines/concurrent/parameters.h"
#include "simd/sets.h"

#include <string.h>

#define DECLARE(function) fb_solver_function function;

/* For a solver with a copy for each instruction set: calls the one that the context names. */
#define DISPATCH(function)                                                                         \
    FB_COPIES(fb_solver_function, function);                                                       \
    static fb_status function(const fb_input *input, fb_answer *answer, fb_context *context) {     \
        return FB_COPY_FOR(context->isa, function)(input, answer, context);                        \
    }

#define SOLVERS(KIND, variant)                                                                     \
    KIND(fb_ward_##variant)                                                                        \
    KIND(fb_walls_##variant) KIND(fb_swans_##variant) KIND(fb_label_##variant)

SOLVERS(DECLARE, naive)
SOLVERS(DECLARE, bfs)
SOLVERS(DECLARE, unionfind)
SOLVERS(DECLARE, levelbfs)
SOLVERS(DECLARE, lockfree)
SOLVERS(DECLARE, hooking)
SOLVERS(DISPATCH, rowsweep)
SOLVERS(DISPATCH, bitset)
SOLVERS(DISPATCH, auto)

typedef fb_status region_solver(const fb_input *input, fb_answer *answer, fb_region_table *table,
                                fb_context *context);
FB_COPIES(region_solver, fb_regions_rowsweep);

static fb_status fb_regions_rowsweep(const fb_input *input, fb_answer *answer,
                                     fb_region_table *table, fb_context *context) {
    return FB_COPY_FOR(context->isa, fb_regions_rowsweep)(input, answer, table, context);
}

static const fb_variant variants[] = {
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_WIDE_VALUES | FB_VOLUMES,
        .name = "naive",
        .ward = {fb_ward_naive, "a fill per ward"},
        .walls = {fb_walls_naive, "a fill per wall"},
        .swans = {fb_swans_naive, "melt the whole lake and fill again, every day"},
        .label = {fb_label_naive, "relax labels until none changes"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_WIDE_VALUES | FB_VOLUMES,
        .name = "bfs",
        .ward = {fb_ward_bfs, "a queue fill of each warded region not yet seen"},
        .walls = {fb_walls_bfs, "a queue fill per room, then a sum at each wall"},
        .swans = {fb_swans_bfs, "two queues, the melt's and the swan's, resumed each day"},
        .label = {fb_label_bfs, "a queue fill per region"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_WIDE_VALUES | FB_VOLUMES,
        .name = "unionfind",
        .ward = {fb_ward_unionfind, "label every region, then mark the warded ones"},
        .walls = {fb_walls_unionfind, "label and count the rooms, then a sum at each wall"},
        .swans = {fb_swans_unionfind, "unite each day's melted cells with the water beside them"},
        .label = {fb_label_unionfind,
                  "two passes: unite with earlier neighbours, then number the roots"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_USES_THREADS,
        .name = "levelbfs",
        .parameters = fb_levelbfs_parameters,
        .ward = {fb_ward_levelbfs,
                 "one search from all wards, whose wide levels the threads share"},
        .walls = {fb_walls_levelbfs, "a search per room, level by level, then a sum at each wall"},
        .swans = {fb_swans_levelbfs, "a level of the melt each day, then the swan's levels"},
        .label = {fb_label_levelbfs, "a search per region, whose wide levels the threads share"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_USES_THREADS | FB_WIDE_VALUES | FB_VOLUMES,
        .name = "lockfree",
        .parameters = fb_lockfree_parameters,
        .ward = {fb_ward_lockfree, "concurrent union-find, then mark the warded regions"},
        .walls = {fb_walls_lockfree, "concurrent union-find, then a sum at each wall"},
        .swans = {fb_swans_lockfree, "unite each day's melted cells, on all threads at once"},
        .label = {fb_label_lockfree, "union-find of cells, by compare-and-swap between strips"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_USES_THREADS | FB_WIDE_VALUES,
        .name = "hooking",
        .parameters = fb_hooking_parameters,
        .ward = {fb_ward_hooking, "hook and shortcut, then mark the warded regions"},
        .walls = {fb_walls_hooking, "hook and shortcut, then a sum at each wall"},
        .swans = {fb_swans_hooking, "hook each day's melted cells, on all threads at once"},
        .label = {fb_label_hooking,
                  "hook a sample of edges, then the rest outside the largest tree"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_USES_THREADS | FB_USES_SIMD | FB_WIDE_VALUES | FB_VOLUMES |
                  FB_FILTERS_REGIONS | FB_HEEDS_BINARY,
        .regions = fb_regions_rowsweep,
        .name = "rowsweep",
        .ward = {fb_ward_rowsweep, "label runs in parallel strips, then mark the warded regions"},
        .walls = {fb_walls_rowsweep,
                  "label and weigh runs in parallel strips, then sum at each wall"},
        .swans = {fb_swans_rowsweep, "distance sweeps, then a search over the day, labelling runs"},
        .label = {fb_label_rowsweep, "runs linked in parallel strips and merged at the seams"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_USES_THREADS | FB_USES_SIMD | FB_WIDE_VALUES,
        .name = "bitset",
        .ward = {fb_ward_bitset, "flood 8x8 bit tiles from all wards at once"},
        .walls = {fb_walls_bitset, "flood each room, count its bits, and add that to its rim"},
        .swans = {fb_swans_bitset, "dilate by doubling steps, and flood on from the last dry try"},
        .label = {fb_label_bitset, "flood 8x8 bit tiles, a region at a time"},
    },
    {
        .interface_version = FB_INTERFACE_VERSION,
        .traits = FB_USES_THREADS | FB_USES_SIMD | FB_WIDE_VALUES | FB_VOLUMES |
                  FB_FILTERS_REGIONS | FB_HEEDS_BINARY,
        .regions = fb_regions_rowsweep,
        .name = "auto",
        .ward = {fb_ward_auto, "bitset's flood on a budget, or else rowsweep"},
        .walls = {fb_walls_auto, "rowsweep, with a narrow grid's rows laid end to end"},
        .swans = {fb_swans_auto,
                  "dilate by doubling steps; try each day by a short flood, or by runs"},
        .label = {fb_label_auto, "rowsweep, with a narrow grid's rows laid end to end"},
    },
};

size_t fb_variant_count(void) {
    return sizeof variants / sizeof *variants;
}

const fb_variant *fb_variant_at(size_t index) {
    return index < fb_variant_count() ? &variants[index] : NULL;
}

const fb_variant *fb_variant_find(const char *name) {
    for (size_t i = 0; name && i < fb_variant_count(); i++) {
        if (strcmp(variants[i].name, name) == 0) {
            return &variants[i];
        }
    }
    return NULL;
}

/* The field that is short for this problem's name, if it has one. */
static const fb_method *field_for(const fb_variant *variant, fb_problem problem) {
    return problem == FB_WARD    ? &variant->ward
           : problem == FB_WALLS ? &variant->walls
           : problem == FB_SWANS ? &variant->swans
           : problem == FB_LABEL ? &variant->label
                                 : NULL;
}

const fb_method *fb_variant_method(const fb_variant *variant, fb_problem problem) {
    const fb_problem_info *info = fb_problem_describe(problem);
    if (!variant || !info || (problem != info->problem && !(variant->traits & FB_WIDE_VALUES))) {
        return NULL;
    }
    const fb_method *field = field_for(variant, info->problem);
    if (field && field->solve) {
        return field;
    }
    for (const fb_named_method *row = variant->methods; row && row->problem; row++) {
        if (strcmp(row->problem, info->name) == 0 || strcmp(row->problem, FB_ANY_PROBLEM) == 0) {
            return row->method.solve ? &row->method : NULL;
        }
    }
    return NULL;
}

fb_isa fb_variant_isa(const fb_variant *variant, fb_isa isa) {
    (void)variant;
    return fb_usable_isa(isa);
}

/* The last row. */
const fb_variant *fb_variant_default(void) {
    return fb_variant_at(fb_variant_count() - 1);
}
