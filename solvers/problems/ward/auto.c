/* ward by auto: all wards seed a scan fill, and what it reaches is what is visible. If it overruns
 * its budget, rowsweep's labelling takes over. */
#include "engines/estimate.h"
#include "engines/scan_fill.h"
#include "engines/transpose.h"
#include "problems/ward/packed.h"

typedef struct reveal {
    fb_wards wards;
    fb_scan_fill fill;
} reveal;

static void seed_strip(void *job, uint32_t strip) {
    reveal *work = job;
    fb_row_range own = work->fill.scans[strip].own;
    uint32_t bottom = fb_min(own.end, work->wards.bottom);
    for (uint32_t row = fb_max(own.first, work->wards.top); row < bottom; row++) {
        fb_seed_row(&work->fill, strip, row, fb_wards_row(&work->wards, row));
    }
}

static void write_rows(void *job, uint32_t top, uint32_t bottom) {
    const reveal *work = job;
    uint8_t *cells = work->wards.answer->cells;
    size_t stride = work->wards.answer->stride;
    uint32_t cols = work->wards.letters.grid.cols;
    for (uint32_t strip = 0; strip < work->wards.strips.count; strip++) {
        fb_row_range ready = work->fill.scans[strip].ready;
        uint32_t first = fb_max(ready.first, top), end = fb_min(ready.end, bottom);
        if (first >= end) {
            continue;
        }
        fb_hide_rows(work->wards.answer, cols, top, first);
        for (uint32_t row = first; row < end; row++) {
            fb_unpack_row(fb_reached_row(&work->fill, row), cols,
                          fb_room(cols, stride, bottom - row), '#', '.', cells + row * stride);
        }
        top = end;
    }
    fb_hide_rows(work->wards.answer, cols, top, bottom);
}

/* Returns whether the fill is complete. Budgets are in visits. */
static bool fill_on_budget(reveal *work, fb_estimate plane) {
    const fb_wards *wards = &work->wards;
    fb_scan_fill *fill = &work->fill;
    size_t pitch = fill->pitch / FB_LONG_LANES, vectors = wards->letters.grid.rows * pitch;
    size_t warded_rows = wards->bottom - wards->top;
    /* Marking the warded nodes costs about as much as linking them did. */
    size_t labelling =
        fb_scale(plane.cost / FB_COST_OF_SCAN_VISIT, vectors + wards->vectors, vectors);
    /* The warded rows are packed, and each warded vector is visited with those above and below. */
    size_t seeds = warded_rows * pitch / 2 + fb_lesser(3 * wards->vectors, vectors);
    if (seeds > fb_share_of(labelling, FB_MOST_SEEDS_SHARE)) {
        return false;
    }
    fb_enter_phase(wards->strips.context, "pack");
    size_t steps_per_word = wards->letters.rule.by_value ? 4 : 1;
    fb_each_strip_sized(wards->strips, warded_rows * fill->pitch * steps_per_word, seed_strip,
                        work);
    fb_enter_phase(wards->strips.context, "fill");
    size_t opening = FB_FREE_SCAN_VISITS + seeds + fb_share_of(labelling, FB_OPENING_SHARE);
    return fb_scan_on_budget(
        fill, (fb_scan_budget){opening, fb_share_of(labelling, FB_EARNED_SHARE), plane.members});
}

static void pack_rows(void *job, uint32_t first, uint32_t end) {
    for (uint32_t row = first; row < end; row++) {
        fb_pack_members(job, row);
    }
}

/* Where labelling is mostly reading the grid, that is shared out first, as a step of its own. What
 * is left may not repay a seam. */
static fb_status reveal_by_labelling(fb_wards *wards, fb_estimate plane, fb_context *context) {
    enum { MOST_LINKING_PER_PACKING = 2, STEPS_PER_SEAM_CELL = 12 };
    const fb_grid *grid = &wards->letters.grid;
    size_t packing = fb_steps_to_move(grid->rows * grid->cols), linking = fb_steps_of(plane.cost);
    if (wards->letters.rule.selects && linking < MOST_LINKING_PER_PACKING * packing &&
        fb_worth_sharing(wards->strips, packing)) {
        fb_enter_phase(context, "pack");
        fb_share_rows(wards->strips, packing, pack_rows, &wards->letters);
        wards->letters.rule = (fb_rule){0};
    } else {
        linking += wards->letters.rule.by_value ? 2 * packing : packing;
    }
    size_t seam = STEPS_PER_SEAM_CELL * (size_t)grid->cols;
    bool splits = fb_worth_sharing(wards->strips, linking - fb_lesser(seam, linking));
    return fb_reveal_by_runs(wards, splits, context);
}

static fb_status reveal_regions(const fb_input *input, fb_answer *answer, fb_context *context) {
    reveal work;
    const fb_wards *wards = &work.wards;
    if (!fb_wards_create(&work.wards, input, answer, context) ||
        !fb_scan_fill_create(&work.fill, &wards->letters, wards->strips, context)) {
        return FB_ERROR_MEMORY;
    }
    uint64_t *scratch = FB_SCRATCH(context, uint64_t, fb_join_words(&wards->letters));
    if (!scratch) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "estimate");
    fb_estimate plane = fb_estimate_plane(&wards->letters, scratch);
    if (!fill_on_budget(&work, plane)) {
        return reveal_by_labelling(&work.wards, plane, context);
    }
    fb_enter_phase(context, "write");
    fb_share_rows(wards->strips, fb_steps_to_write(wards), write_rows, &work);
    return FB_OK;
}

/* Writes `rows` of the answer as if the grid had no others. They hold all the wards. */
static fb_status reveal_transposed(const fb_input *input, fb_row_range rows, fb_answer *answer,
                                   fb_context *context) {
    fb_input turned = *input;
    turned.grid.cells = fb_grid_row(&input->grid, rows.first);
    turned.grid.rows = rows.end - rows.first;
    turned.grid = fb_transposed(&turned.grid, context);
    fb_cell *wards = FB_SCRATCH(context, fb_cell, input->ward_count);
    fb_answer visible = {.stride = turned.grid.cols};
    visible.cells = FB_SCRATCH(context, uint8_t, visible.stride * turned.grid.rows);
    if (!turned.grid.cells || !wards || !visible.cells) {
        return FB_ERROR_MEMORY;
    }
    for (size_t i = 0; i < input->ward_count; i++) {
        wards[i] = (fb_cell){input->wards[i].col, input->wards[i].row - rows.first};
    }
    turned.wards = wards;
    fb_status status = reveal_regions(&turned, &visible, context);
    if (status == FB_OK) {
        fb_enter_phase(context, "transpose");
        turned.grid.cells = visible.cells;
        fb_transpose(&turned.grid, answer->cells + rows.first * answer->stride, answer->stride,
                     context);
    }
    return status;
}

static bool is_hidden(const fb_answer *answer, uint32_t cols, uint32_t row) {
    return !memchr(answer->cells + row * answer->stride, '.', cols);
}

/* Transposing costs the same however little is visible. So where the wards lie close together, the
 * rows around them are tried first: that is enough unless a region runs on to their first or last.
 */
static fb_status reveal_tall(const fb_input *input, fb_answer *answer, fb_context *context) {
    enum { MARGIN = 24, LEAST_SAVING = 8 };
    uint32_t rows = input->grid.rows, cols = input->grid.cols;
    fb_cell bounds[2];
    fb_bound_cells(input->wards, input->ward_count, bounds);
    uint32_t margin = MARGIN + rows / 256;
    fb_row_range near = {bounds[0].row - fb_min(bounds[0].row, margin),
                         fb_min(bounds[1].row + 1 + margin, rows)};
    if (near.end - near.first <= rows / LEAST_SAVING) {
        fb_status status = reveal_transposed(input, near, answer, context);
        if (status != FB_OK || ((near.first == 0 || is_hidden(answer, cols, near.first)) &&
                                (near.end == rows || is_hidden(answer, cols, near.end - 1)))) {
            fb_hide_rows(answer, cols, 0, near.first);
            fb_hide_rows(answer, cols, near.end, rows);
            return status;
        }
    }
    return reveal_transposed(input, (fb_row_range){0, rows}, answer, context);
}

fb_status fb_ward_auto(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (!input->ward_count) {
        return fb_ward_rowsweep(input, answer, context);
    }
    if (input->grid.rows * input->grid.cols < FB_LEAST_CELLS_TO_PACK) {
        return fb_ward_bfs(input, answer, context);
    }
    fb_status status = fb_is_tall_and_narrow(&input->grid) ? reveal_tall(input, answer, context)
                                                           : reveal_regions(input, answer, context);
    if (status == FB_OK) {
        fb_reveal_last_cell(input, answer);
    }
    return status;
}
