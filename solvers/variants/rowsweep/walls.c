/* walls: each strip adds its cells up at its own roots, and the demoted ones pass their sums on.
 * Every node then gets its room's id and last digit. These are spread over a window of three rows,
 * in which a vector kernel sums the distinct rooms around each wall. */
#include "variants/rowsweep/forest.h"
#include "variants/rowsweep/rowsweep.h"

#include <string.h>

typedef struct weighing {
    fb_forest forest;
    fb_answer *answer;
    uint32_t *sizes; /* per node */
    uint8_t *digits; /* per node */
    /* Three rows per strip, each with a block of zeros before it and one after. */
    fb_weighted_row windows;
    size_t window_pitch;
} weighing;

static void weigh_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_forest *forest = &work->forest;
    const fb_shape *shape = forest->shape;
    uint32_t *parents = forest->parents;
    fb_link_strip(job, strip);
    fb_strip part = fb_strip_of(forest, strip);
#pragma GCC unroll 4
    for (size_t node = part.first_node; node < part.end_node; node++) {
        parents[node] = parents[parents[node]];
    }
    memset(work->sizes + part.first_node, 0, (part.end_node - part.first_node) * sizeof(uint32_t));
    uint32_t *idle_window = work->windows.ids + 3 * strip * work->window_pitch;
    shape->kernels->weigh_rows(fb_members_row(shape, part.top), fb_segments_row(forest, part.top),
                               shape->words, part.bottom - part.top, parents, work->sizes,
                               idle_window);
}

static void pass_sizes_up(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    fb_resolve_demotions(job, strip);
    for (uint32_t i = 0; i < seam->count; i++) {
        __atomic_fetch_add(&work->sizes[seam->demotions[i].root],
                           work->sizes[seam->demotions[i].node], __ATOMIC_RELAXED);
    }
}

static void pass_sizes_down(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        fb_demotion demoted = seam->demotions[i];
        work->sizes[demoted.node] = work->sizes[demoted.root];
        work->forest.parents[demoted.node] = demoted.root | FB_DEMOTED;
    }
}

/* A room's id is its root with the FB_DEMOTED bit, so no id is 0, which is a wall's. */
static void name_rooms(void *job, uint32_t strip) {
    const weighing *work = job;
    uint32_t *entries = work->forest.parents;
    const uint32_t *sizes = work->sizes;
    uint8_t *digits = work->digits;
    fb_strip part = fb_strip_of(&work->forest, strip);
    for (uint32_t node = part.first_node; node < part.end_node; node++) {
        uint32_t strip_root = entries[node] & FB_DEMOTED ? node : entries[node];
        entries[node] = entries[strip_root] | FB_DEMOTED;
        digits[node] = (uint8_t)(sizes[strip_root] % 10);
    }
    memset(digits + part.end_node, 0, FB_NODE_SLACK);
}

static void clear_row(const weighing *work, fb_weighted_row row) {
    memset(row.ids - 64, 0, work->window_pitch * sizeof *row.ids);
    memset(row.weights - 64, 0, work->window_pitch);
}

/* A row off the grid, as -1 is when it wraps round, has no rooms. */
static void spread_row(const weighing *work, uint32_t row, fb_weighted_row into) {
    const fb_shape *shape = work->forest.shape;
    if (row >= shape->grid.rows) {
        clear_row(work, into);
        return;
    }
    const uint64_t *open = fb_members_row(shape, row);
    fb_segments segments = fb_segments_row(&work->forest, row);
    shape->kernels->spread_words(open, segments, work->forest.parents, 64 * shape->words, into.ids);
    shape->kernels->spread_bytes(open, segments, work->digits, 64 * shape->words, into.weights);
}

static void write_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_shape *shape = work->forest.shape;
    fb_strip part = fb_strip_of(&work->forest, strip);
    fb_weighted_row window[3];
    for (uint32_t i = 0; i < 3; i++) {
        size_t first = (3 * strip + i) * work->window_pitch + 64;
        window[i] = (fb_weighted_row){work->windows.ids + first, work->windows.weights + first};
        clear_row(work, window[i]);
    }
    spread_row(work, part.top - 1, window[0]);
    spread_row(work, part.top, window[1]);
    for (uint32_t row = part.top; row < part.bottom; row++) {
        spread_row(work, row + 1, window[2]);
        shape->kernels->sum_distinct(fb_members_row(shape, row), window, shape->grid.cols,
                                     work->answer->cells + row * work->answer->stride);
        fb_weighted_row spent = window[0];
        window[0] = window[1];
        window[1] = window[2];
        window[2] = spent;
    }
}

fb_status fb_rowsweep_walls(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_shape shape;
    weighing work = {.answer = answer};
    fb_forest *forest = &work.forest;
    if (!fb_shape_create(&shape, input, context) || !fb_forest_create(forest, &shape, context)) {
        return FB_ERROR_MEMORY;
    }
    work.window_pitch = 64 * ((size_t)shape.words + 2);
    size_t window_cells = 3 * forest->strips.count * work.window_pitch;
    work.windows.ids = FB_SCRATCH(context, uint32_t, window_cells);
    work.windows.weights = FB_SCRATCH(context, uint8_t, window_cells);
    work.digits = FB_SCRATCH(context, uint8_t, fb_node_capacity(forest));
    work.sizes = FB_SCRATCH(context, uint32_t, fb_node_capacity(forest));
    if (!work.windows.ids || !work.windows.weights || !work.digits || !work.sizes) {
        return FB_ERROR_MEMORY;
    }
    fb_each_strip(forest->strips, weigh_strip, &work);
    fb_each_seam(forest, fb_merge_seam, forest);
    fb_each_seam(forest, pass_sizes_up, &work);
    fb_each_seam(forest, pass_sizes_down, &work);
    fb_each_strip(forest->strips, name_rooms, &work);
    fb_each_strip(forest->strips, write_strip, &work);
    return FB_OK;
}
