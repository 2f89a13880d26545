/* label by rowsweep: two-pass labelling by runs, a strip of rows to a thread.
 *
 * The first pass builds the run forest (engines/link.c, engines/forest.h). Each strip then counts
 * its roots, the demoted nodes look up their numbers, and the second pass turns parents into labels
 * just ahead of the row being written. */
#include "problems/label/rowsweep.h"
#include "problems/label/volume.h"

/* 16 MB of labels do not stay in a cache, and are written twice as fast without entering it. */
enum { LEAST_CELLS_TO_STREAM = 1 << 22, LEAST_COLS_TO_STREAM = 256, WORDS_STREAMED_AT_ONCE = 64 };

bool fb_start_labelling(fb_labelling *work, const fb_input *input, fb_answer *answer,
                        fb_context *context) {
    fb_enter_phase(context, "link");
    fb_forest *forest = &work->forest;
    work->answer = answer;
    work->numbered = false;
    if (!fb_plane_create(&work->plane, input, FB_LABEL_RULE, context) ||
        !fb_forest_create(forest, &work->plane, false, context)) {
        return false;
    }
    work->roots = FB_SCRATCH(context, uint64_t, forest->capacity / 64);
    work->roots_before = FB_SCRATCH(context, uint32_t, forest->capacity / 64);
    work->labels_before = FB_SCRATCH(context, uint32_t, forest->strips.count + 1);
    if (!work->roots || !work->roots_before || !work->labels_before) {
        return false;
    }
    work->labels_before[0] = 0;
    fb_each_strip(forest->strips, fb_link_strip, forest);
    fb_merge_seams(forest);
    fb_each_seam(forest, fb_resolve_demotions);
    return true;
}

static uint32_t roots_before_node(const fb_labelling *work, uint32_t node) {
    uint64_t earlier = ((uint64_t)1 << node % 64) - 1;
    return work->roots_before[node / 64] + fb_count_bits(work->roots[node / 64] & earlier);
}

static void find_strip_roots(void *job, uint32_t strip) {
    fb_labelling *work = job;
    fb_strip part = fb_strip_of(&work->forest, strip);
    uint32_t first_word = part.first_node / 64, words = part.end_node / 64 - first_word + 1;
    fb_find_roots(work->forest.parents, part.first_node, words, work->roots + first_word,
                  work->roots_before + first_word);
}

void fb_rank_roots(fb_labelling *work) {
    const fb_forest *forest = &work->forest;
    fb_each_strip_sized(forest->strips, fb_nodes_in_use(forest) / 4, find_strip_roots, work);
    for (uint32_t strip = 0; strip < forest->strips.count; strip++) {
        work->labels_before[strip + 1] =
            work->labels_before[strip] +
            roots_before_node(work, fb_strip_of(forest, strip).end_node);
    }
}

uint32_t fb_label_of_root(const fb_labelling *work, uint32_t root) {
    return work->labels_before[root / work->forest.strip_nodes] + roots_before_node(work, root) + 1;
}

static void label_demoted(void *job, uint32_t strip) {
    const fb_labelling *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        fb_number_demoted(&work->forest, seam, i, fb_label_of_root(work, seam->demotions[i].root));
    }
}

static void stream_row(const fb_forest *forest, uint32_t row, uint32_t *labels) {
    enum { PIECE = 64 * WORDS_STREAMED_AT_ONCE };
    _Alignas(64) uint32_t buffer[PIECE];
    const uint64_t *members = fb_members_row(forest->plane, row);
    fb_segments segments = fb_segments_row(forest, row);
    for (uint32_t col = 0, cols = forest->plane->grid.cols; col < cols; col += PIECE) {
        uint32_t count = fb_min(cols - col, PIECE), word = col / 64;
        fb_spread_ints(members + word, fb_segments_from(segments, word), forest->parents, count,
                       PIECE, buffer);
        fb_stream_ints(buffer, count, labels + col);
    }
}

void fb_write_strip_labels(void *job, uint32_t strip) {
    const fb_labelling *work = job;
    const fb_forest forest = work->forest;
    const fb_plane plane = work->plane;
    const fb_answer answer = *work->answer;
    fb_strip part = fb_strip_of(&forest, strip);
    bool streams = FB_CAN_STREAM && plane.grid.cols >= LEAST_COLS_TO_STREAM &&
                   plane.grid.rows * plane.grid.cols >= LEAST_CELLS_TO_STREAM;
    uint32_t label = work->labels_before[strip];
    uint32_t numbered = work->numbered ? part.end_node : part.first_node;
    for (uint32_t row = part.top; row < part.bottom; row++) {
        if (numbered < forest.row_ends[row]) {
            uint32_t end = fb_min(64 * fb_words_for(forest.row_ends[row]) + 256, part.end_node);
            label = fb_number_nodes(forest.parents, numbered, end, label);
            numbered = end;
        }
        uint32_t *labels = answer.labels + row * answer.stride;
        if (streams) {
            stream_row(&work->forest, row, labels);
        } else {
            fb_spread_ints(fb_members_row(&plane, row), fb_segments_row(&forest, row),
                           forest.parents, plane.grid.cols,
                           fb_answer_room(&forest, &answer, part, row), labels);
        }
    }
    if (streams) {
        fb_end_streaming();
    }
    if (!work->numbered && strip + 1 == forest.strips.count) {
        work->answer->regions = label;
    }
}

fb_status fb_label_rowsweep(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (input->grid.layers > 1) {
        return fb_label_volume_bfs(input, answer, context);
    }
    fb_labelling work;
    if (!fb_start_labelling(&work, input, answer, context)) {
        return FB_ERROR_MEMORY;
    }
    if (work.forest.strips.count > 1) {
        fb_rank_roots(&work);
        fb_each_seam(&work.forest, label_demoted);
    }
    fb_enter_phase(context, "write");
    fb_each_strip(work.forest.strips, fb_write_strip_labels, &work);
    return FB_OK;
}
