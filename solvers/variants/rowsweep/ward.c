/* ward: every node gets a look, '#' or '.'. The wards, shared out among the threads, set their
 * roots' looks; the demoted nodes copy theirs; a forward pass per strip passes them down. */
#include "variants/rowsweep/forest.h"
#include "variants/rowsweep/rowsweep.h"

#include <string.h>

typedef struct warding {
    fb_forest forest;
    const fb_input *input;
    fb_answer *answer;
    uint8_t *looks;
} warding;

static void link_hidden_strip(void *job, uint32_t strip) {
    const warding *work = job;
    fb_link_strip(job, strip);
    fb_strip part = fb_strip_of(&work->forest, strip);
    memset(work->looks + part.first_node, '#', part.end_node - part.first_node + FB_NODE_SLACK);
}

static void reveal_roots(void *job, uint32_t share) {
    const warding *work = job;
    const fb_forest *forest = &work->forest;
    const fb_cell *wards = work->input->wards;
    size_t count = work->input->ward_count, end = count * (share + 1) / forest->strips.count;
    for (size_t i = count * share / forest->strips.count; i < end;
         i = fb_next_other_cell(wards, i, end)) {
        uint32_t node = fb_node_at(fb_segments_row(forest, wards[i].row), wards[i].col);
        uint8_t *look = &work->looks[fb_shared_root(forest->parents, node)];
        /* Writing only a change keeps threads from fighting over a large region's cache line. */
        if (__atomic_load_n(look, __ATOMIC_RELAXED) != '.') {
            __atomic_store_n(look, '.', __ATOMIC_RELAXED);
        }
    }
    fb_resolve_demotions(job, share);
}

static void settle_demoted(void *job, uint32_t strip) {
    const warding *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        uint32_t node = seam->demotions[i].node;
        work->looks[node] = work->looks[seam->demotions[i].root];
        work->forest.parents[node] = node;
    }
}

static void write_strip(void *job, uint32_t strip) {
    const warding *work = job;
    const fb_forest *forest = &work->forest;
    const fb_shape *shape = forest->shape;
    const uint32_t *parents = forest->parents;
    uint8_t *looks = work->looks;
    fb_strip part = fb_strip_of(forest, strip);
#pragma GCC unroll 4
    for (size_t node = part.first_node; node < part.end_node; node++) {
        looks[node] = looks[parents[node]];
    }
    for (uint32_t row = part.top; row < part.bottom; row++) {
        shape->kernels->spread_bytes(shape->members, fb_segments_row(forest, row), looks,
                                     shape->grid.cols,
                                     work->answer->cells + row * work->answer->stride);
    }
}

fb_status fb_rowsweep_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_shape shape;
    warding work = {.input = input, .answer = answer};
    fb_forest *forest = &work.forest;
    if (!fb_shape_create(&shape, input, context) || !fb_forest_create(forest, &shape, context)) {
        return FB_ERROR_MEMORY;
    }
    work.looks = FB_SCRATCH(context, uint8_t, fb_node_capacity(forest));
    if (!work.looks) {
        return FB_ERROR_MEMORY;
    }
    fb_each_strip(forest->strips, link_hidden_strip, &work);
    fb_each_seam(forest, fb_merge_seam, forest);
    fb_each_strip(forest->strips, reveal_roots, &work);
    fb_each_seam(forest, settle_demoted, &work);
    fb_each_strip(forest->strips, write_strip, &work);
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}
