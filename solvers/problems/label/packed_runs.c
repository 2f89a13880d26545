/* The runs of a label map: a run starts wherever a label differs from the one before. */
#include "problems/label/packed.h"

FB_ALWAYS_INLINE uint32_t list_runs(const uint8_t *cells, uint32_t count, uint32_t *starts,
                                    size_t cell_bytes) {
    count = fb_min(count, FB_MOST_LISTED_LABELS);
    uint32_t words = fb_words_for(count), runs = 0;
    uint64_t continuing[FB_MOST_LISTED_LABELS / 64] = {0};
    fb_compare_rows(cells + cell_bytes, cells, cell_bytes, count - 1, count - 1, 1, words,
                    continuing);
    for (uint32_t word = 0; word < words; word++) {
        uint64_t changes =
            ~continuing[word] & (word + 1 < words ? FB_ALL_BITS : fb_last_word_mask(count));
        /* With a cut at every cell, a cell's rank is its column plus 1. */
        fb_list_ranks(changes, FB_ALL_BITS, 64 * word - 1, starts + runs);
        runs += fb_count_bits(changes);
    }
    starts[runs] = count;
    return runs;
}

uint32_t fb_list_equal_runs(const uint8_t *cells, uint32_t cell_bytes, uint32_t count,
                            uint32_t *starts) {
    const fb_plane row = {.grid.cell_bytes = cell_bytes};
    return FB_FOR_WIDTH(&row, list_runs, cells, count, starts);
}
