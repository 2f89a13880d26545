/* label by rowsweep: two-pass labelling by runs, a strip of rows to a thread.
 *
 * The first pass builds the run forest (engines/link.c, engines/forest.h). Each strip then counts
 * its roots, the demoted nodes look up their numbers, and the second pass turns parents into labels
 * just ahead of the row being written. */
#include "problems/label/rowsweep.h"

/* 16 MB of labels do not stay in a cache, and are written twice as fast without entering it. */
enum { LEAST_CELLS_TO_STREAM = 1 << 22, LEAST_COLS_TO_STREAM = 256, PIECE = 64 * 64 };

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

static void stream_row(const uint64_t *members, fb_segments segments, const uint32_t *numbers,
                       uint32_t cols, uint32_t *labels) {
    _Alignas(64) uint32_t buffer[PIECE];
    for (uint32_t col = 0; col < cols; col += PIECE) {
        uint32_t count = fb_min(cols - col, PIECE), word = col / 64;
        fb_spread_ints(members + word, fb_segments_from(segments, word), numbers, count, PIECE,
                       buffer);
        fb_stream_ints(buffer, count, labels + col);
    }
}

/* Spreads `rows` rows of a layer. `members` and `segments` start at the first. */
static inline void spread_rows(const uint64_t *members, fb_segments segments,
                               const uint32_t *numbers, uint32_t rows, uint32_t cols, size_t stride,
                               uint32_t *labels) {
    for (size_t row = 0, word = 0; row < rows; row++, word += fb_words_for(cols)) {
        fb_spread_ints(members + word, fb_segments_from(segments, (ptrdiff_t)word), numbers, cols,
                       fb_room(cols, stride, rows - (uint32_t)row), labels + row * stride);
    }
}

/* Short rows without gaps are streamed several at a time. */
static void write_layer(const fb_forest *forest, uint32_t layer, const fb_answer *answer,
                        bool streams) {
    const fb_plane flat = fb_plane_layer(forest->plane, layer);
    const uint32_t rows = flat.grid.rows, cols = flat.grid.cols;
    const uint32_t together = answer->stride == cols ? PIECE / cols : 0;
    uint32_t *labels = answer->labels + layer * answer->layer_stride;
    _Alignas(64) uint32_t buffer[PIECE];
    if (!streams || (!together && cols < LEAST_COLS_TO_STREAM)) {
        spread_rows(flat.members, fb_segments_row(forest, layer), forest->parents, rows, cols,
                    answer->stride, labels);
        return;
    }
    for (uint32_t row = 0; row < rows; row += fb_max(together, 1)) {
        const uint64_t *members = fb_members_row(&flat, row);
        const fb_segments segments = fb_segments_at(forest, layer, row);
        if (together) {
            uint32_t count = fb_min(together, rows - row);
            spread_rows(members, segments, forest->parents, count, cols, cols, buffer);
            fb_stream_ints(buffer, (size_t)count * cols, labels + row * answer->stride);
        } else {
            stream_row(members, segments, forest->parents, cols, labels + row * answer->stride);
        }
    }
}

FB_ALWAYS_INLINE void write_strip(const fb_labelling *work, uint32_t strip, bool volume) {
    const fb_forest forest = work->forest;
    const fb_plane plane = work->plane;
    const fb_answer answer = *work->answer;
    fb_strip part = fb_strip_of(&forest, strip);
    bool streams = FB_CAN_STREAM && (volume || plane.grid.cols >= LEAST_COLS_TO_STREAM) &&
                   fb_shape_cells(fb_grid_shape(&plane.grid)) >= LEAST_CELLS_TO_STREAM;
    uint32_t label = work->labels_before[strip];
    uint32_t numbered = work->numbered ? part.end_node : part.first_node;
    for (uint32_t row = part.top; row < part.bottom; row++) {
        if (numbered < forest.row_ends[row]) {
            uint32_t end = fb_min(64 * fb_words_for(forest.row_ends[row]) + 256, part.end_node);
            label = fb_number_nodes(forest.parents, numbered, end, label);
            numbered = end;
        }
        if (volume) {
            write_layer(&work->forest, row, work->answer, streams);
        } else if (streams) {
            stream_row(fb_members_row(&plane, row), fb_segments_row(&forest, row), forest.parents,
                       plane.grid.cols, answer.labels + row * answer.stride);
        } else {
            fb_spread_ints(fb_members_row(&plane, row), fb_segments_row(&forest, row),
                           forest.parents, plane.grid.cols,
                           fb_answer_room(&forest, &answer, part, row),
                           answer.labels + row * answer.stride);
        }
    }
    if (streams) {
        fb_end_streaming();
    }
    if (!work->numbered && strip + 1 == forest.strips.count) {
        work->answer->regions = label;
    }
}

static __attribute__((noinline)) void write_layers(const fb_labelling *work, uint32_t strip) {
    write_strip(work, strip, true);
}

void fb_write_strip_labels(void *job, uint32_t strip) {
    const fb_labelling *work = job;
    if (fb_is_volume(&work->plane)) {
        write_layers(work, strip);
    } else {
        write_strip(work, strip, false);
    }
}

fb_status fb_label_rowsweep(const fb_input *input, fb_answer *answer, fb_context *context) {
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
