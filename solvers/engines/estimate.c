#include "engines/estimate.h"

/* A sample is a window of a row, so that a low, wide grid has few and short ones too. */
enum { WINDOW_WORDS = 32, WINDOWS_PER_SAMPLE = 61, MOST_SAMPLES = 32 };

static fb_plane window_of(const fb_plane *plane, uint32_t first_word) {
    fb_plane window = *plane;
    window.grid.cells += 64 * (size_t)first_word;
    window.grid.cols = fb_min(plane->grid.cols - 64 * first_word, 64 * WINDOW_WORDS);
    window.members += first_word;
    window.words = window.row_words = fb_words_for(window.grid.cols);
    return window;
}

/* With two values, runs that hang from one run above share a node, so only the fewer count. */
static size_t cost_of_row(const fb_joins *joins, uint32_t words, bool by_value) {
    size_t changed = 0, runs = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t members = joins->members[word], above = members ^ ~joins->up[word];
        uint32_t own = fb_count_bits(members & ~joins->left[word]);
        uint32_t upper = by_value ? own : fb_count_bits(above & ~(above << 1));
        bool differs = joins->up[word] != FB_ALL_BITS;
        changed += differs;
        runs += differs * fb_min(own, upper);
    }
    size_t vectors = fb_row_pitch(words) / FB_LONG_LANES;
    return vectors * (changed ? FB_COST_OF_CHANGED_VECTOR : FB_COST_OF_REPEATED_VECTOR) +
           changed * FB_COST_OF_CHANGED_WORD +
           runs * (by_value ? FB_COST_OF_RUN_BY_VALUE : FB_COST_OF_RUN);
}

fb_estimate fb_estimate_plane(const fb_plane *plane, uint64_t *scratch) {
    uint32_t rows = plane->grid.rows, across = fb_max(plane->words / WINDOW_WORDS, 1);
    uint32_t samples = 1 + fb_min(rows * across / WINDOWS_PER_SAMPLE, MOST_SAMPLES - 1);
    size_t cost = 0, members = 0;
    for (uint32_t i = 0; i < samples; i++) {
        fb_plane window = window_of(plane, across * i / samples * WINDOW_WORDS);
        /* Odd and even rows take turns, lest the samples fall in step with a pattern. */
        uint32_t row = (uint32_t)((uint64_t)rows * (2 * i + 1) / samples / 2);
        row = fb_min((row | 1) + i % 2, rows - 1);
        fb_pack_members(&window, row - (row > 0));
        fb_pack_members(&window, row);
        fb_joins joins = fb_join_row(&window, row, row > 0, scratch);
        cost += cost_of_row(&joins, window.words, plane->rule.by_value);
        members += fb_count_row_bits(joins.members, window.words);
    }
    size_t all = (size_t)rows * plane->words,
           seen = samples * fb_lesser(plane->words, WINDOW_WORDS);
    return (fb_estimate){fb_scale(cost, all, seen), fb_scale(members, all, seen) + 1};
}
