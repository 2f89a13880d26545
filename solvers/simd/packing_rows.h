/* Row loops between bytes, bits and tiles. */
#ifndef FLOODBENCH_SIMD_PACKING_ROWS_H
#define FLOODBENCH_SIMD_PACKING_ROWS_H

#include "simd/blocks.h"

/* The block that ends at byte `count`, as a row's last one does to stay within the row. A row of
 * less than a block is copied to the end of `spare`. */
static inline const uint8_t *last_block(const uint8_t *cells, uint32_t count, uint8_t spare[64]) {
    if (count >= 64) {
        return cells + count - 64;
    }
    memset(spare, 0, 64);
    memcpy(spare + 64 - count, cells, count);
    return spare;
}

static void pack_row(const uint8_t *cells, uint32_t cols, fb_selection chosen, uint64_t *bits) {
    size_t whole = cols / 64;
    uint64_t flip = chosen.others ? FB_ALL_BITS : 0;
    for (size_t word = 0; word < whole; word++) {
        bits[word] = match_block(cells + 64 * word, chosen.mask, chosen.value) ^ flip;
    }
    if (cols % 64) {
        uint8_t spare[64];
        uint64_t last = match_block(last_block(cells, cols, spare), chosen.mask, chosen.value);
        bits[whole] = (last ^ flip) >> (-cols % 64);
    }
}

static bool pack_nonzero(const uint8_t *cells, uint32_t cols, uint8_t value, uint64_t *bits) {
    size_t whole = cols / 64;
    uint64_t strays = 0;
    for (size_t word = 0; word < whole; word++) {
        uint64_t nonzero = ~match_block(cells + 64 * word, 0xFF, 0);
        strays |= nonzero & ~match_block(cells + 64 * word, 0xFF, value);
        bits[word] = nonzero;
    }
    if (cols % 64) {
        uint8_t spare[64];
        const uint8_t *last = last_block(cells, cols, spare);
        uint64_t nonzero = ~match_block(last, 0xFF, 0);
        strays |= nonzero & ~match_block(last, 0xFF, value);
        bits[whole] = nonzero >> (-cols % 64);
    }
    return !strays;
}

static void unpack_row(const uint64_t *bits, uint32_t cols, uint8_t clear, uint8_t set,
                       uint8_t *cells) {
    size_t whole = cols / 64;
    for (size_t word = 0; word < whole; word++) {
        unpack_block(bits[word], clear, set, cells + 64 * word);
    }
    if (cols % 64) {
        uint8_t spare[64];
        unpack_block(bits[whole], clear, set, spare);
        memcpy(cells + 64 * whole, spare, cols % 64);
    }
}

/* Compares `count` pairs of bytes into `words` words, from bit `offset` (0 or 1) on. */
FB_ALWAYS_INLINE void compare_bytes(const uint8_t *first, const uint8_t *second, uint32_t count,
                                    uint32_t offset, uint32_t words, uint64_t *bits) {
    size_t whole = count / 64;
    uint64_t carry = 0, rest = 0;
    for (size_t word = 0; word < whole; word++) {
        uint64_t equal = equal_block(first + 64 * word, second + 64 * word);
        bits[word] = equal << offset | carry;
        carry = offset ? equal >> 63 : 0;
    }
    if (count % 64) {
        uint8_t spare[2][64];
        rest = equal_block(last_block(first, count, spare[0]), last_block(second, count, spare[1]));
        rest >>= -count % 64;
    }
    if (whole < words) {
        bits[whole] = rest << offset | carry;
    }
}

static void join_nothing_above(uint32_t words, const fb_joins *joins) {
    memset(joins->up, 0, words * sizeof *joins->up);
    if (joins->up_left) {
        memset(joins->up_left, 0, words * sizeof *joins->up);
        memset(joins->up_right, 0, words * sizeof *joins->up);
    }
}

static void join_bytes(const uint8_t *cells, const uint8_t *above, uint32_t cols,
                       const fb_joins *joins) {
    uint32_t words = fb_words_for(cols);
    compare_bytes(cells + 1, cells, cols - 1, 1, words, joins->left);
    if (!above) {
        join_nothing_above(words, joins);
        return;
    }
    compare_bytes(cells, above, cols, 0, words, joins->up);
    joins->up[words - 1] |= ~fb_last_word_mask(cols);
    if (joins->up_left) {
        compare_bytes(cells + 1, above, cols - 1, 1, words, joins->up_left);
        compare_bytes(cells, above + 1, cols - 1, 0, words, joins->up_right);
    }
}

static void join_bits(const uint64_t *restrict above, uint32_t cols, const fb_joins *joins) {
    size_t words = fb_words_for(cols);
    const uint64_t *restrict members = joins->members;
    uint64_t *restrict left = joins->left, *restrict up = joins->up;
    left[0] = members[0] << 1;
    for (size_t word = 1; word < words; word++) {
        left[word] = members[word] << 1 | members[word - 1] >> 63;
    }
    if (!above) {
        join_nothing_above((uint32_t)words, joins);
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

static uint32_t count_members(const uint64_t *members, size_t words) {
    uint32_t count = 0;
#pragma GCC unroll 4
    for (size_t word = 0; word < words; word++) {
        count += fb_count_bits(members[word]);
    }
    return count;
}

static fb_row_counts count_joins(const fb_joins *joins, uint32_t words) {
    fb_row_counts counts = {0};
    for (size_t word = 0; word < words; word++) {
        uint64_t members = joins->members[word], left = joins->left[word], up = joins->up[word];
        counts.members += fb_count_bits(members);
        counts.links += fb_count_bits(members & left) + fb_count_bits(members & up);
        counts.changed_words += up != FB_ALL_BITS;
        counts.changed_runs += up != FB_ALL_BITS ? fb_count_bits(members & ~left) : 0;
    }
    return counts;
}

static void rows_to_tiles(const uint64_t *rows, uint32_t words, uint64_t *tiles) {
    for (size_t word = 0; word < words; word++) {
        transpose_block(rows + word, words, tiles + 8 * word, 1);
    }
}

static void tiles_to_rows(const uint64_t *tiles, uint32_t words, uint64_t *rows) {
    for (size_t word = 0; word < words; word++) {
        transpose_block(tiles + 8 * word, 1, rows + word, words);
    }
}

#endif
