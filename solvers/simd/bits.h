/* Rows as bits: column c is bit c % 64 of word c / 64. Diagrams are drawn as the grid is, with
 * bit 0 on the left, so `<<` moves a cell to the right. */
#ifndef FLOODBENCH_SIMD_BITS_H
#define FLOODBENCH_SIMD_BITS_H

#include <stdint.h>

#define FB_ALL_BITS (~(uint64_t)0)
#define FB_TOP_BIT ((uint64_t)1 << 63)
#define FB_ALWAYS_INLINE static inline __attribute__((always_inline))

static inline uint32_t fb_min(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

static inline uint32_t fb_max(uint32_t first, uint32_t second) {
    return first > second ? first : second;
}

static inline uint32_t fb_gap(uint32_t first, uint32_t second) {
    return fb_max(first, second) - fb_min(first, second);
}

static inline uint32_t fb_count_bits(uint64_t bits) {
    return (uint32_t)__builtin_popcountll(bits);
}

static inline uint32_t fb_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

/* Swaps ever larger neighbours: bits, pairs, nibbles, and then the bytes all at once. */
static inline uint64_t fb_reverse_bits(uint64_t bits) {
    bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
    bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
    bits = (bits >> 4 & 0x0F0F0F0F0F0F0F0F) | (bits & 0x0F0F0F0F0F0F0F0F) << 4;
    return __builtin_bswap64(bits);
}

static inline uint32_t fb_words_for(uint32_t cols) {
    return (cols + 63) / 64;
}

/* The bits of a row's last word that are columns. */
static inline uint64_t fb_last_word_mask(uint32_t cols) {
    return FB_ALL_BITS >> (-cols % 64);
}

/* The number of set bits up to and including bit `col`. */
static inline uint32_t fb_rank(uint64_t bits, int col) {
    return fb_count_bits(bits << (63 - col));
}

/* Every bit up to and including the lowest set one; all bits if none is set.
 *   bits    ...#..#.
 *   result  ####.... */
static inline uint64_t fb_through_lowest(uint64_t bits) {
    return bits ^ (bits - 1);
}

/* The first of `cells` in each segment, where a segment starts at each cut. Subtracting its first
 * bit sends a borrow that ends at its first cell, or else at its last bit, which is set for that.
 *   cuts    ....#...#...
 *   cells   .##......#.#
 *   result  .#.......#.. */
static inline uint64_t fb_first_in_segments(uint64_t cells, uint64_t cuts) {
    return cells & ~((cells | cuts >> 1) - (cuts | 1));
}

#endif
