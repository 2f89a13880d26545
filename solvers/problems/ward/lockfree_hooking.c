/* ward by lockfree and by hooking: label every region, then mark those with a ward.
 * lockfree.c and hooking.c in engines/concurrent have the methods, their invariants and sources. */
#include "engines/concurrent/cell_forest.h"
#include "problems/ward/ward.h"

typedef struct revealing {
    const fb_input *input;
    fb_answer *answer;
    const fb_forest_method *method;
    fb_cell_forest forest;
    fb_pieces pieces;
    uint8_t *visible; /* what the answer shows of each region */
} revealing;

static void write_rows(void *job, uint32_t share) {
    const revealing *work = job;
    const fb_cell_forest *forest = &work->forest;
    const fb_range rows = fb_lines_of_share(forest, share);
    const uint32_t cols = forest->grid.cols, *regions = work->pieces.regions;
    const uint8_t *visible = work->visible;
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const uint32_t *pieces = forest->parents + fb_padded_index(forest->layout, row, 0);
        uint8_t *to = work->answer->cells + row * work->answer->stride;
#pragma GCC unroll 4
        for (size_t col = 0; col < cols; col++) {
            to[col] = visible[regions[pieces[col]]];
        }
    }
}

static fb_status reveal(fb_team *team, void *job) {
    revealing *work = job;
    const fb_input *input = work->input;
    fb_cell_forest *forest = &work->forest;
    if (!fb_cell_forest_create(forest, team, &input->grid, FB_EQUAL_CELLS, 4) ||
        !fb_find_pieces(forest, work->method, &work->pieces)) {
        return FB_ERROR_MEMORY;
    }
    work->visible = FB_SCRATCH(team->context, uint8_t, work->pieces.region_count + 1);
    if (!work->visible) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "mark");
    memset(work->visible, '#', work->pieces.region_count + 1);
    for (size_t i = 0; i < input->ward_count; i++) {
        const uint32_t ward =
            fb_padded_index(forest->layout, input->wards[i].row, input->wards[i].col);
        work->visible[work->pieces.regions[forest->parents[ward]]] = '.';
    }
    fb_enter_phase(team->context, "write");
    fb_team_each_share(team, write_rows, work);
    fb_reveal_last_cell(input, work->answer);
    return FB_OK;
}

fb_status fb_ward_lockfree(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, reveal,
                        &(revealing){.input = input, .answer = answer, .method = &fb_lockfree});
}

fb_status fb_ward_hooking(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, reveal,
                        &(revealing){.input = input, .answer = answer, .method = &fb_hooking});
}
