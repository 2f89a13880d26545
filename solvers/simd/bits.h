/* Rows as bits: column c is bit c % 64 of word c / 64. */
#ifndef FLOODBENCH_SIMD_BITS_H
#define FLOODBENCH_SIMD_BITS_H

#include <stdint.h>

#define FB_ALL_BITS (~(uint64_t)0)
#define FB_ALWAYS_INLINE static inline __attribute__((always_inline))

static inline uint32_t fb_min(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

static inline uint32_t fb_max(uint32_t first, uint32_t second) {
    return first > second ? first : second;
}

static inline uint32_t fb_count_bits(uint64_t bits) {
    return (uint32_t)__builtin_popcountll(bits);
}

static inline uint32_t fb_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t fb_words_for(uint32_t cols) {
    return (cols + 63) / 64;
}

/* The bits of a row's last word that are columns. */
static inline uint64_t fb_last_word_mask(uint32_t cols) {
    return FB_ALL_BITS >> (-cols % 64);
}

/* Every bit up to and including the lowest set one. */
static inline uint64_t fb_through_lowest(uint64_t bits) {
    return bits ^ (bits - 1);
}

/* The bits that follow a seed with no stop since, the bit itself included: a carry runs through
 * the ones of ~stops. */
static inline uint64_t fb_after(uint64_t seeds, uint64_t stops) {
    uint64_t open = ~stops, next = (seeds << 1) & open;
    return (((next + open) ^ open) & open) | next;
}

#endif
