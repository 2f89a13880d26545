#include "engines/plane.h"

fb_plane fb_plane_over(const fb_input *input, fb_rule rule) {
    fb_plane plane = {.grid = input->grid,
                      .rule = rule,
                      .connectivity = input->connectivity,
                      .diagonal = input->connectivity == 8,
                      .row_words = fb_words_for(input->grid.cols)};
    plane.words = plane.row_words * fb_rows_in_row(&plane);
    plane.rule.by_value &= !input->binary;
    plane.grid.cell_bytes = fb_grid_shape(&input->grid).cell_bytes;
    return plane;
}

bool fb_plane_create(fb_plane *plane, const fb_input *input, fb_rule rule, fb_context *context) {
    *plane = fb_plane_over(input, rule);
    uint32_t words = plane->words;
    bool all_members = rule.by_value && !rule.selects;
    plane->pitch = all_members ? 0 : fb_row_pitch(words);
    plane->members = FB_SCRATCH(context, uint64_t,
                                fb_row_pitch(words) * (all_members ? 1 : fb_plane_rows(plane)));
    if (plane->members && all_members) {
        memset(plane->members, 0xFF, words * sizeof *plane->members);
        plane->members[words - 1] = fb_last_word_mask(input->grid.cols);
    }
    return plane->members;
}

void fb_pack_members(const fb_plane *plane, uint32_t row) {
    if (plane->rule.selects) {
        FB_FOR_WIDTH(plane, fb_pack_selected, plane, row);
    }
}

FB_ALWAYS_INLINE void join_values(const fb_plane *plane, uint32_t row, bool with_above,
                                  const fb_joins *joins, size_t cell_bytes) {
    const uint8_t *cells = fb_grid_row(&plane->grid, row), *second = cells + cell_bytes;
    uint32_t cols = plane->grid.cols, words = plane->words;
    size_t room = fb_plane_room(plane, row) - 1;
    fb_compare_rows(second, cells, cell_bytes, cols - 1, room, 1, words, joins->left);
    if (!with_above) {
        return;
    }
    const uint8_t *above = cells - plane->grid.stride;
    fb_compare_rows(cells, above, cell_bytes, cols, room, 0, words, joins->up);
    joins->up[words - 1] |= ~fb_last_word_mask(cols);
    if (joins->up_left) {
        fb_compare_rows(second, above, cell_bytes, cols - 1, room, 1, words, joins->up_left);
        fb_compare_rows(cells, above + cell_bytes, cell_bytes, cols - 1, room, 0, words,
                        joins->up_right);
    }
}

static void join_members(const uint64_t *restrict above, size_t words, const fb_joins *joins) {
    const uint64_t *restrict members = joins->members;
    uint64_t *restrict left = joins->left, *restrict up = joins->up;
    left[0] = members[0] << 1;
    for (size_t word = 1; word < words; word++) {
        left[word] = members[word] << 1 | members[word - 1] >> 63;
    }
    if (!above) {
        return;
    }
    for (size_t word = 0; word < words; word++) {
        up[word] = ~(members[word] ^ above[word]);
    }
    if (joins->up_left) {
        uint64_t *restrict up_left = joins->up_left, *restrict up_right = joins->up_right;
        up_left[0] = above[0] << 1;
        for (size_t word = 1; word < words; word++) {
            up_left[word] = above[word] << 1 | above[word - 1] >> 63;
            up_right[word - 1] = above[word - 1] >> 1 | above[word] << 63;
        }
        up_right[words - 1] = above[words - 1] >> 1;
    }
}

fb_joins fb_join_row(const fb_plane *plane, uint32_t row, bool with_above, uint64_t *scratch) {
    size_t part = fb_join_words(plane) / 4;
    fb_joins joins = {fb_members_row(plane, row), scratch, scratch + part, NULL, NULL};
    if (plane->diagonal) {
        joins.up_left = scratch + 2 * part;
        joins.up_right = scratch + 3 * part;
    }
    if (!with_above) {
        memset(joins.up, 0, (plane->diagonal ? 3 : 1) * part * sizeof *joins.up);
    }
    if (plane->rule.by_value) {
        FB_FOR_WIDTH(plane, join_values, plane, row, with_above, &joins);
    } else {
        join_members(with_above ? fb_members_row(plane, row - 1) : NULL, plane->words, &joins);
    }
    return joins;
}
