/* ward: every node gets a look, 0 or VISIBLE. Warded segments set their roots' looks; the demoted
 * nodes pass theirs up and then copy them back; a forward pass per strip hands them down. Members
 * that form one region need no looks, since some ward stands on it. */
#include "variants/rowsweep/forest.h"
#include "variants/rowsweep/rowsweep.h"

#include <string.h>

enum { VISIBLE = '.' ^ '#' };

typedef struct warding {
    fb_forest forest;
    const fb_wards *wards;
    uint8_t *looks;
} warding;

static void mark_strip(void *job, uint32_t strip) {
    const warding *work = job;
    const fb_forest *forest = &work->forest;
    fb_strip part = fb_strip_of(forest, strip);
    uint8_t *looks = work->looks;
    memset(looks + part.first_node, 0, part.end_node - part.first_node + FB_NODE_SLACK);
    uint64_t *warded = fb_join_scratch(forest, strip);
    uint32_t bottom = fb_min(part.bottom, work->wards->bottom);
    for (uint32_t row = fb_max(part.top, work->wards->top); row < bottom; row++) {
        fb_pack_wards(work->wards, row, warded);
        forest->shape->kernels->mark_roots(warded, fb_segments_row(forest, row),
                                           forest->shape->words, forest->parents, VISIBLE, looks);
    }
}

static void pass_looks_up(void *job, uint32_t strip) {
    const warding *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        if (work->looks[seam->demotions[i].node]) {
            __atomic_store_n(&work->looks[seam->demotions[i].root], VISIBLE, __ATOMIC_RELAXED);
        }
    }
}

static void pass_looks_down(void *job, uint32_t strip) {
    const warding *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        work->looks[seam->demotions[i].node] = work->looks[seam->demotions[i].root];
    }
}

static void write_strip(void *job, uint32_t strip) {
    const warding *work = job;
    const fb_forest *forest = &work->forest;
    const fb_shape *shape = forest->shape;
    const fb_answer *answer = work->wards->answer;
    const uint32_t *parents = forest->parents;
    uint8_t *looks = work->looks;
    fb_strip part = fb_strip_of(forest, strip);
#pragma GCC unroll 4
    for (size_t node = part.first_node; node < part.end_node; node++) {
        looks[node] = looks[parents[node]];
    }
    for (uint32_t row = part.top; row < part.bottom; row++) {
        shape->kernels->spread_bytes(fb_members_row(shape, row), fb_segments_row(forest, row),
                                     looks, '#', shape->grid.cols,
                                     answer->cells + row * answer->stride);
    }
}

static void show_members(void *job, uint32_t strip) {
    const warding *work = job;
    const fb_shape *shape = work->forest.shape;
    const fb_answer *answer = work->wards->answer;
    fb_strip part = fb_strip_of(&work->forest, strip);
    for (uint32_t row = part.top; row < part.bottom; row++) {
        shape->kernels->unpack_row(fb_members_row(shape, row), shape->grid.cols, '#', '.',
                                   answer->cells + row * answer->stride);
    }
}

fb_status fb_rowsweep_reveal(const fb_wards *wards, fb_context *context) {
    warding work = {.wards = wards};
    fb_forest *forest = &work.forest;
    if (!fb_forest_create(forest, &wards->letters, true, context)) {
        return FB_ERROR_MEMORY;
    }
    work.looks = forest->bytes;
    fb_each_strip(forest->strips, fb_link_and_count, forest);
    fb_merge_seams(forest);
    if (fb_is_one_region(forest)) {
        fb_each_strip(forest->strips, show_members, &work);
    } else {
        fb_detach_strips(forest);
        fb_each_strip(forest->strips, mark_strip, &work);
        fb_each_seam(forest, pass_looks_up);
        fb_each_seam(forest, pass_looks_down);
        fb_each_strip(forest->strips, write_strip, &work);
    }
    fb_reveal_last_cell(wards->input, wards->answer);
    return FB_OK;
}

static void hide_strip(void *job, uint32_t strip) {
    const fb_wards *wards = job;
    uint32_t end = fb_strip_top(wards->strips, strip + 1);
    for (uint32_t row = fb_strip_top(wards->strips, strip); row < end; row++) {
        memset(wards->answer->cells + row * wards->answer->stride, '#', wards->input->grid.cols);
    }
}

fb_status fb_rowsweep_ward(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_wards wards;
    if (!fb_wards_create(&wards, input, answer, context)) {
        return FB_ERROR_MEMORY;
    }
    if (input->ward_count) {
        return fb_rowsweep_reveal(&wards, context);
    }
    fb_each_strip(wards.strips, hide_strip, &wards);
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}
