/* label by lockfree and by hooking: build a tree for each region, number the roots, and write.
 * lockfree.c and hooking.c in engines/concurrent have the methods, their invariants and sources. */
#include "engines/concurrent/cell_forest.h"

typedef struct labelling {
    const fb_input *input;
    fb_answer *answer;
    const fb_forest_method *method;
    fb_cell_forest forest;
    fb_pieces pieces;
} labelling;

static void write_lines(void *job, uint32_t share) {
    const labelling *work = job;
    const fb_cell_forest *forest = &work->forest;
    const fb_range lines = fb_lines_of_share(forest, share);
    const uint32_t rows = forest->grid.rows, cols = forest->grid.cols,
                   *regions = work->pieces.regions;
    for (uint32_t line = lines.first; line < lines.end; line++) {
        const uint32_t *pieces = forest->parents + fb_padded_index(forest->layout, line, 0);
        uint32_t *labels =
            work->answer->labels + fb_answer_offset(work->answer, rows, line / rows, line % rows);
#pragma GCC unroll 4
        for (size_t col = 0; col < cols; col++) {
            labels[col] = regions[pieces[col]];
        }
    }
}

static fb_status label(fb_team *team, void *job) {
    labelling *work = job;
    const fb_input *input = work->input;
    if (!fb_cell_forest_create(&work->forest, team, &input->grid, FB_EQUAL_NONZERO,
                               input->connectivity) ||
        !fb_find_pieces(&work->forest, work->method, &work->pieces)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "write");
    fb_team_each_share(team, write_lines, work);
    work->answer->regions = work->pieces.region_count;
    return FB_OK;
}

fb_status fb_label_lockfree(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, label,
                        &(labelling){.input = input, .answer = answer, .method = &fb_lockfree});
}

fb_status fb_label_hooking(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, label,
                        &(labelling){.input = input, .answer = answer, .method = &fb_hooking});
}
