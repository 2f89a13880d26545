/* Filling holes and flooding, by the run forest. Its members are the cells of one value. The
 * regions that hold a seed or touch a side are marked, and the marks are spread back over the
 * cells.
 */
#include "core/solve.h"
#include "engines/marks.h"
#include "problems/label/packed.h"

typedef struct masking {
    fb_forest forest;
    fb_plane plane;
    fb_mask_request wanted;
    fb_answer answer;
} masking;

/* A strip's cells, as layers and rows of the grid. Each range is without its end. */
typedef struct slab {
    uint32_t front, back, top, bottom;
} slab;

static slab slab_of(const fb_forest *forest, uint32_t strip) {
    uint32_t first = fb_strip_top(forest->strips, strip),
             end = fb_strip_top(forest->strips, strip + 1);
    return fb_is_volume(forest->plane) ? (slab){first, end, 0, forest->plane->grid.rows}
                                       : (slab){0, 1, first, end};
}

FB_ALWAYS_INLINE void pack_rows(const masking *work, fb_plane flat, slab part, size_t cell_bytes) {
    const uint64_t value = work->wanted.value, flip = work->wanted.others ? FB_ALL_BITS : 0;
    const uint64_t in_each_cell = FB_ALL_BITS / (FB_ALL_BITS >> (64 - 8 * cell_bytes));
    const uint64_t possible = fb_fits_cell(value, (uint32_t)cell_bytes) ? FB_ALL_BITS : 0;
    const uint32_t cols = flat.grid.cols;
    fb_spare_block copies, spare;
    for (size_t i = 0; i < 8 * cell_bytes; i++) {
        copies.cells[i] = value * in_each_cell;
    }
    for (uint32_t row = part.top; row < part.bottom; row++) {
        const uint8_t *cells = fb_grid_row(&flat.grid, row);
        uint64_t *members = fb_members_row(&flat, row);
        for (size_t word = 0; word < cols / 64; word++) {
            members[word] =
                (fb_equal_block(cells + 64 * word * cell_bytes, &copies, cell_bytes) & possible) ^
                flip;
        }
        if (cols % 64) {
            fb_tail tail = fb_tail_of(cells, cell_bytes, cols, fb_plane_room(&flat, row), &spare);
            uint64_t last = (fb_equal_block(tail.block, &copies, cell_bytes) & possible) ^ flip;
            members[cols / 64] = last >> tail.shift & fb_last_word_mask(cols);
        }
    }
}

static void pack_and_link(void *job, uint32_t strip) {
    const masking *work = job;
    const slab part = slab_of(&work->forest, strip);
    for (uint32_t layer = part.front; layer < part.back; layer++) {
        FB_FOR_WIDTH(&work->plane, pack_rows, work, fb_plane_layer(&work->plane, layer), part);
    }
    fb_link_strip(job, strip);
}

/* Marks the regions of the members among a word's `cells`. */
static inline void mark_cells(const fb_forest *forest, const uint64_t *members, fb_segments row,
                              uint32_t word, uint64_t cells) {
    for (cells = fb_first_in_segments(cells & members[word], row.cuts[word]); cells;
         cells &= cells - 1) {
        uint32_t node = fb_node_at(row, 64 * word + fb_lowest_bit(cells));
        forest->bytes[fb_find_root(forest->parents, node)] = 1;
    }
}

static void mark_layer(const masking *work, uint32_t layer, slab part) {
    const fb_forest *forest = &work->forest;
    const fb_mask_request wanted = work->wanted;
    const fb_plane flat = fb_plane_layer(&work->plane, layer);
    const bool outer_layer =
        (wanted.sides & FB_FRONT_AND_BACK) && (layer == 0 || layer + 1 == work->plane.grid.layers);
    const uint32_t last = flat.grid.cols - 1;
    for (uint32_t row = part.top; row < part.bottom; row++) {
        const uint64_t *members = fb_members_row(&flat, row);
        const fb_segments segments = fb_segments_at(forest, layer, row);
        if (outer_layer ||
            ((wanted.sides & FB_TOP_AND_BOTTOM) && (row == 0 || row + 1 == flat.grid.rows))) {
            for (uint32_t word = 0; word < flat.words; word++) {
                mark_cells(forest, members, segments, word, FB_ALL_BITS);
            }
        } else if (wanted.sides & FB_LEFT_AND_RIGHT) {
            mark_cells(forest, members, segments, 0, 1);
            mark_cells(forest, members, segments, last / 64, (uint64_t)1 << last % 64);
        }
        if (wanted.has_seed && layer == wanted.seed_layer && row == wanted.seed.row) {
            mark_cells(forest, members, segments, wanted.seed.col / 64,
                       (uint64_t)1 << wanted.seed.col % 64);
        }
    }
}

static void mark_strip(void *job, uint32_t strip) {
    const masking *work = job;
    const slab part = slab_of(&work->forest, strip);
    fb_clear_marks(&work->forest, fb_strip_of(&work->forest, strip));
    for (uint32_t layer = part.front; layer < part.back; layer++) {
        mark_layer(work, layer, part);
    }
}

static void write_strip(void *job, uint32_t strip) {
    const masking *work = job;
    const fb_forest *forest = &work->forest;
    const fb_answer answer = work->answer;
    const slab part = slab_of(forest, strip);
    const uint32_t cols = work->plane.grid.cols;
    fb_hand_down_marks(forest, fb_strip_of(forest, strip));
    for (uint32_t layer = part.front; layer < part.back; layer++) {
        const fb_plane flat = fb_plane_layer(&work->plane, layer);
        for (uint32_t row = part.top; row < part.bottom; row++) {
            fb_spread_bytes(fb_members_row(&flat, row), fb_segments_at(forest, layer, row),
                            forest->bytes, work->wanted.inverts, cols,
                            fb_room(cols, answer.stride, part.bottom - row),
                            answer.cells + layer * answer.layer_stride + row * answer.stride);
        }
    }
}

fb_status fb_mask_rowsweep(const fb_input *input, const fb_mask_request *wanted, fb_answer *answer,
                           fb_context *context) {
    masking work = {.wanted = *wanted, .answer = *answer};
    fb_forest *forest = &work.forest;
    fb_enter_phase(context, "link");
    if (!fb_plane_create(&work.plane, input, (fb_rule){0}, context) ||
        !fb_forest_create(forest, &work.plane, true, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_each_strip(forest->strips, pack_and_link, &work);
    fb_merge_seams(forest);
    fb_enter_phase(context, "mark");
    fb_detach_strips(forest);
    fb_each_strip(forest->strips, mark_strip, &work);
    fb_share_marks(forest);
    fb_enter_phase(context, "write");
    fb_each_strip(forest->strips, write_strip, &work);
    return FB_OK;
}
