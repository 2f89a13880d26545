/* Loops over nodes, and from segments back to cells. */
#ifndef FLOODBENCH_SIMD_SEGMENT_ROWS_H
#define FLOODBENCH_SIMD_SEGMENT_ROWS_H

#include "simd/blocks.h"

static void plant_nodes(uint32_t *parents, uint32_t first, uint32_t end) {
    uint32_t *entry = parents + first;
    for (uint32_t node = first; node < end; node++) {
        *entry++ = node;
    }
}

static uint32_t count_roots(const uint32_t *parents, uint32_t first, uint32_t end,
                            uint32_t enough) {
    uint32_t count = 0;
    for (; first < end && count <= enough; first += 64) {
        uint64_t roots = root_block(parents + first, first);
        count += fb_count_bits(end - first < 64 ? roots & fb_last_word_mask(end) : roots);
    }
    return count;
}

static void find_roots(const uint32_t *parents, uint32_t first, uint32_t words, uint64_t *roots,
                       uint32_t *roots_before) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++, first += 64) {
        roots_before[word] = count;
        roots[word] = root_block(parents + first, first);
        count += fb_count_bits(roots[word]);
    }
}

/* All nodes are numbered as if they were roots; then the others copy, with no branch to miss. */
static uint32_t number_nodes(uint32_t *entries, uint32_t first, uint32_t end, uint32_t number) {
    for (; first < end; first += 64) {
        uint32_t parents[64], *block = entries + first;
        uint64_t roots = root_block(block, first);
        memcpy(parents, block, sizeof parents);
        if (roots) {
            count_up_block(roots, number, block);
        }
        if (roots != FB_ALL_BITS) {
#pragma GCC unroll 16
            for (size_t i = 0; i < 64; i++) {
                block[i] = entries[parents[i]];
            }
        }
        number += fb_count_bits(end - first < 64 ? roots & fb_last_word_mask(end) : roots);
    }
    return number;
}

static void name_nodes(uint32_t *restrict entries, uint32_t first, uint32_t end,
                       const uint32_t *restrict sizes, uint8_t *restrict digits) {
    for (size_t block = first; block < end; block += 64) {
        uint64_t roots = root_block(entries + block, (uint32_t)block);
        for (size_t i = 0; roots && i < 64; i++) {
            digits[block + i] = (uint8_t)(sizes[block + i] % 10);
        }
        if (roots != FB_ALL_BITS) {
#pragma GCC unroll 16
            for (size_t i = 0; i < 64; i++) {
                uint32_t parent = entries[block + i];
                entries[block + i] = entries[parent];
                digits[block + i] = digits[parent];
            }
        }
    }
}

static inline bool all_segments_have(uint64_t cuts, const uint32_t *values, uint32_t value) {
    return cuts ? ~same_value_block(values, value) << (31 - fb_count_bits(cuts)) == 0
                : *values == value;
}

static uint32_t sole_value(const uint64_t *members, fb_segments row, const uint32_t *values,
                           uint32_t words) {
    uint32_t sole = 0;
    for (size_t word = 0; word < words; word++) {
        if (members[word]) {
            sole = sole ? sole : values[row.bases[word]];
            if (!all_segments_have(row.cuts[word], values + row.bases[word], sole)) {
                return FB_SEVERAL;
            }
        }
    }
    return sole;
}

static inline void weigh_word(uint64_t members, uint64_t cuts, uint32_t times,
                              const uint32_t *roots, uint32_t *sizes) {
    uint32_t before = 0;
    cuts = all_segments_have(cuts, roots, *roots) ? 0 : cuts;
    for (; cuts; cuts &= cuts - 1) {
        uint32_t so_far = fb_count_bits(members & ~cuts & (cuts - 1));
        sizes[*roots++] += (so_far - before) * times;
        before = so_far;
    }
    sizes[*roots] += (fb_count_bits(members) - before) * times;
}

/* A stack of equal words is weighed once, at its bottom. */
static void weigh_rows(const uint64_t *members, fb_segments first, uint32_t words, uint32_t rows,
                       const uint32_t *roots, uint32_t *sizes, uint32_t *repeats) {
    memset(repeats, 0, words * sizeof *repeats);
    size_t at = 0;
    for (uint32_t row = 0; row < rows; row++) {
        for (size_t word = 0; word < words; word++, at++) {
            repeats[word]++;
            if (row + 1 < rows && first.bases[at] == first.bases[at + words] &&
                members[at] == members[at + words] && first.cuts[at] == first.cuts[at + words]) {
                continue;
            }
            if (members[at]) {
                weigh_word(members[at], first.cuts[at], repeats[word], roots + first.bases[at],
                           sizes);
            }
            repeats[word] = 0;
        }
    }
}

static void spread_words(const uint64_t *members, fb_segments row, const uint32_t *values,
                         uint32_t cols, uint32_t *cells) {
    uint32_t spare[64];
    for (size_t word = 0, words = fb_words_for(cols); word < words; word++) {
        spread_word_block(members[word], row.cuts[word], values + row.bases[word],
                          word < cols / 64 ? cells + 64 * word : spare);
    }
    if (cols % 64) {
        memcpy(cells + cols - cols % 64, spare, cols % 64 * sizeof *cells);
    }
}

static void spread_bytes(const uint64_t *members, fb_segments row, const uint8_t *values,
                         uint8_t flip, uint32_t cols, uint8_t *cells) {
    uint8_t spare[64];
    for (size_t word = 0, words = fb_words_for(cols); word < words; word++) {
        uint8_t *block = word < cols / 64 ? cells + 64 * word : spare;
        const uint8_t *own = values + row.bases[word];
        if (row.cuts[word]) {
            spread_byte_block(members[word], row.cuts[word], own, flip, block);
        } else {
            unpack_block(members[word], flip, *own ^ flip, block);
        }
    }
    if (cols % 64) {
        memcpy(cells + cols - cols % 64, spare, cols % 64);
    }
}

static void sum_distinct(const uint64_t *members, const fb_weighted_row rows[3], uint32_t cols,
                         uint8_t *digits) {
    const fb_weighted_row unaliased[3] = {rows[0], rows[1], rows[2]};
    uint8_t spare[64];
    for (size_t word = 0, words = fb_words_for(cols); word < words; word++) {
        uint8_t *block = word < cols / 64 ? digits + 64 * word : spare;
        if (members[word] == FB_ALL_BITS) {
            memset(block, '0', 64);
        } else {
            sum_distinct_block(members[word], unaliased, 64 * word, block);
        }
    }
    if (cols % 64) {
        memcpy(digits + cols - cols % 64, spare, cols % 64);
    }
}

static void mark_neighbours(const uint64_t *const members[3], uint32_t cols, uint8_t digit,
                            uint8_t *digits) {
    const uint64_t *above = members[0], *here = members[1], *below = members[2];
    uint8_t spare[64];
    uint64_t before = 0;
    for (size_t word = 0, words = fb_words_for(cols); word < words; word++) {
        uint64_t own = here[word], after = word + 1 < words ? here[word + 1] : 0;
        uint64_t near =
            above[word] | below[word] | own << 1 | before >> 63 | own >> 1 | after << 63;
        uint8_t *block = word < cols / 64 ? digits + 64 * word : spare, raised[64];
        unpack_block(near & ~own, 0, digit ^ '1', raised);
        unpack_block(own, '1', '0', block);
        for (size_t i = 0; i < 64; i++) {
            block[i] ^= raised[i];
        }
        before = own;
    }
    if (cols % 64) {
        memcpy(digits + cols - cols % 64, spare, cols % 64);
    }
}

#endif
