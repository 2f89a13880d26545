/* ward by rowsweep: label, mark the warded regions as VISIBLE, and spread the marks to the cells.
 * Members that form one region need no marks, since some ward stands on it. */
#include "engines/marks.h"
#include "problems/ward/packed.h"

enum { VISIBLE = '.' ^ '#' };

typedef struct warding {
    fb_forest forest;
    const fb_wards *wards;
} warding;

static void mark_strip(void *job, uint32_t strip) {
    const warding *work = job;
    fb_strip part = fb_strip_of(&work->forest, strip);
    fb_clear_marks(&work->forest, part);
    fb_mark_roots(&work->forest, fb_max(part.top, work->wards->top),
                  fb_min(part.bottom, work->wards->bottom), work->wards->bits, VISIBLE);
}

static void hand_down_marks(void *job, uint32_t strip) {
    fb_hand_down_marks(job, fb_strip_of(job, strip));
}

static void show_marked(void *job, uint32_t first, uint32_t end) {
    const warding *work = job;
    const fb_forest *forest = &work->forest;
    const fb_plane *plane = forest->plane;
    const fb_answer *answer = work->wards->answer;
    for (uint32_t row = first, cols = plane->grid.cols; row < end; row++) {
        fb_spread_bytes(fb_members_row(plane, row), fb_segments_row(forest, row), forest->bytes,
                        '#', cols, fb_room(cols, answer->stride, end - row),
                        answer->cells + row * answer->stride);
    }
}

static void show_members(void *job, uint32_t first, uint32_t end) {
    const fb_wards *wards = ((const warding *)job)->wards;
    const fb_answer *answer = wards->answer;
    for (uint32_t row = first, cols = wards->letters.grid.cols; row < end; row++) {
        fb_unpack_row(fb_members_row(&wards->letters, row), cols,
                      fb_room(cols, answer->stride, end - row), '#', '.',
                      answer->cells + row * answer->stride);
    }
}

fb_status fb_reveal_by_runs(const fb_wards *wards, bool splits, fb_context *context) {
    warding work = {.wards = wards};
    fb_forest *forest = &work.forest;
    uint32_t threads = context->threads;
    context->threads = splits ? threads : 1;
    bool created = fb_forest_create(forest, &wards->letters, true, context);
    context->threads = threads;
    if (!created) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "link");
    fb_each_strip(forest->strips, fb_link_and_count, forest);
    fb_merge_seams(forest);
    if (fb_is_one_region(forest)) {
        fb_enter_phase(context, "write");
        fb_share_rows(wards->strips, fb_steps_to_write(wards), show_members, &work);
    } else {
        fb_detach_strips(forest);
        fb_enter_phase(context, "mark");
        fb_each_strip(forest->strips, mark_strip, &work);
        fb_share_marks(forest);
        fb_each_strip_sized(forest->strips, fb_nodes_in_use(forest), hand_down_marks, forest);
        fb_enter_phase(context, "write");
        fb_share_rows(wards->strips, 2 * fb_steps_to_write(wards), show_marked, &work);
    }
    return FB_OK;
}

static void hide_rows(void *job, uint32_t first, uint32_t end) {
    const fb_wards *wards = job;
    fb_hide_rows(wards->answer, wards->input->grid.cols, first, end);
}

fb_status fb_ward_rowsweep(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_wards wards;
    if (!fb_wards_create(&wards, input, answer, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_status status = FB_OK;
    if (input->ward_count) {
        status = fb_reveal_by_runs(&wards, true, context);
    } else {
        fb_enter_phase(context, "write");
        fb_share_rows(wards.strips, fb_steps_to_write(&wards), hide_rows, &wards);
    }
    if (status == FB_OK) {
        fb_reveal_last_cell(input, answer);
    }
    return status;
}
