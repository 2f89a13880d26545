/* The kernels in plain C, for any CPU. */
#include "simd/kernel_table.h"

#define EVERY_BYTE 0x0101010101010101u

static inline uint64_t load_bytes(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline void store_bytes(uint8_t *bytes, uint64_t word) {
    word = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
    memcpy(bytes, &word, sizeof word);
}

/* 64 bytes of 0 or 1 as bits. The product moves bit 8i to bit 56 + i. */
static inline uint64_t gather_flags(const uint8_t *flags) {
    uint64_t bits = 0;
    for (size_t col = 0; col < 64; col += 8) {
        bits |= load_bytes(flags + col) * 0x0102040810204080u >> 56 << col;
    }
    return bits;
}

/* The low eight bits as bytes of 0 or 1. */
static inline uint64_t scatter_flags(uint64_t bits) {
    uint64_t own_bit = (bits & 0xFF) * EVERY_BYTE & 0x8040201008040201u;
    return (own_bit + 0x7F * EVERY_BYTE) >> 7 & EVERY_BYTE;
}

static inline uint64_t equal_block(const uint8_t *first, const uint8_t *second) {
    uint8_t flags[64];
    for (size_t col = 0; col < 64; col++) {
        flags[col] = first[col] == second[col];
    }
    return gather_flags(flags);
}

static inline uint64_t match_block(const uint8_t *cells, uint8_t mask, uint8_t value) {
    uint8_t flags[64];
    for (size_t col = 0; col < 64; col++) {
        flags[col] = (cells[col] & mask) == value;
    }
    return gather_flags(flags);
}

static inline void unpack_block(uint64_t bits, uint8_t clear, uint8_t set, uint8_t *cells) {
    for (size_t col = 0; col < 64; col += 8) {
        uint64_t change = scatter_flags(bits >> col) * (uint8_t)(clear ^ set);
        store_bytes(cells + col, clear * EVERY_BYTE ^ change);
    }
}

static inline uint64_t root_block(const uint32_t *parents, uint32_t first) {
    uint8_t flags[64];
    for (uint32_t i = 0; i < 64; i++) {
        flags[i] = parents[i] == first + i;
    }
    return gather_flags(flags);
}

static inline void count_up_block(uint64_t bits, uint32_t before, uint32_t *counts) {
    for (size_t i = 0; i < 64; i++) {
        before += bits >> i & 1;
        counts[i] = before;
    }
}

static inline uint32_t same_value_block(const uint32_t *values, uint32_t value) {
    uint8_t flags[64] = {0};
    for (size_t i = 0; i < 32; i++) {
        flags[i] = values[i] == value;
    }
    return (uint32_t)gather_flags(flags);
}

static inline void spread_word_block(uint64_t members, uint64_t cuts, const uint32_t *values,
                                     uint32_t *cells) {
    uint8_t is_member[64];
    unpack_block(members, 0, 1, is_member);
    uint32_t only_value = *values;
    for (size_t col = 0; col < 64 && !cuts; col++) {
        cells[col] = only_value & -(uint32_t)is_member[col];
    }
    for (size_t col = 0; col < 64 && cuts; col++) {
        values += cuts >> col & 1;
        cells[col] = *values & -(uint32_t)is_member[col];
    }
}

static inline void spread_byte_block(uint64_t members, uint64_t cuts, const uint8_t *values,
                                     uint8_t flip, uint8_t *cells) {
    for (size_t col = 0; col < 64; col++) {
        values += cuts >> col & 1;
        cells[col] = (uint8_t)((*values & -(members >> col & 1)) ^ flip);
    }
}

static inline void sum_distinct_block(uint64_t members, const fb_weighted_row rows[3], size_t col,
                                      uint8_t *digits) {
    const uint32_t *up = rows[0].ids + col, *down = rows[2].ids + col;
    const uint32_t *left = rows[1].ids + col - 1, *right = left + 2;
    const uint8_t *beside = rows[1].weights + col - 1;
    uint8_t kept[64];
    unpack_block(members, 0xFF, 0, kept);
    for (size_t i = 0; i < 64; i++) {
        bool new_left = (left[i] != up[i]) & (left[i] != down[i]);
        bool new_right = (right[i] != up[i]) & (right[i] != down[i]) & (right[i] != left[i]);
        uint8_t total =
            (uint8_t)(1 + rows[0].weights[col + i] + rows[2].weights[col + i] * (down[i] != up[i]) +
                      beside[i] * new_left + beside[i + 2] * new_right);
        kept[i] = (uint8_t)('0' + (total % 10 & kept[i]));
    }
    memcpy(digits, kept, sizeof kept);
}

static inline void heat_source_block(uint64_t sources, uint16_t *heat) {
    uint8_t is_source[64];
    unpack_block(sources, 0, 1, is_source);
    for (size_t col = 0; col < 64; col++) {
        heat[col] = (uint16_t)-is_source[col];
    }
}

static inline uint64_t heat_at_least_block(const uint16_t *heat, uint16_t least) {
    uint8_t flags[64];
    for (size_t col = 0; col < 64; col++) {
        flags[col] = heat[col] >= least;
    }
    return gather_flags(flags);
}

static inline uint16_t warmer(uint16_t own, uint16_t other, uint16_t steps) {
    uint16_t arriving = other > steps ? (uint16_t)(other - steps) : 0;
    return own > arriving ? own : arriving;
}

static void heat_from(const uint16_t *other, uint16_t steps, uint32_t words, uint16_t *heat) {
    for (size_t col = 0; col < 64 * (size_t)words; col++) {
        heat[col] = warmer(heat[col], other[col], steps);
    }
}

static void heat_along(uint32_t words, uint16_t *heat) {
    uint16_t carried = 0;
    for (size_t col = 0; col < 64 * (size_t)words; col++) {
        heat[col] = carried = warmer(heat[col], carried, 1);
    }
    for (size_t col = 64 * (size_t)words; col-- > 0;) {
        heat[col] = carried = warmer(heat[col], carried, 1);
    }
}

/* Swaps the off-diagonal quarters of ever smaller squares. */
static inline void transpose_block(const uint64_t *from, size_t from_step, uint64_t *to,
                                   size_t to_step) {
    static const uint64_t low_halves[3] = {0x00FF00FF00FF00FFu, 0x0000FFFF0000FFFFu, 0xFFFFFFFFu};
    uint64_t words[8];
    for (size_t i = 0; i < 8; i++) {
        words[i] = from[i * from_step];
    }
    for (size_t level = 0; level < 3; level++) {
        size_t apart = (size_t)1 << level;
        for (size_t i = 0; i < 8; i++) {
            if (!(i & apart)) {
                uint64_t swap = (words[i] >> 8 * apart ^ words[i + apart]) & low_halves[level];
                words[i] ^= swap << 8 * apart;
                words[i + apart] ^= swap;
            }
        }
    }
    for (size_t i = 0; i < 8; i++) {
        to[i * to_step] = words[i];
    }
}

static void paint_tile(uint64_t tile, uint32_t value, uint32_t *cells, size_t stride) {
    for (; tile; tile &= tile - 1) {
        cells[fb_lowest_bit(tile) / 8 * stride + fb_lowest_bit(tile) % 8] = value;
    }
}

static void add_to_tile(uint64_t tile, uint8_t value, uint8_t *cells) {
    for (; tile; tile &= tile - 1) {
        cells[fb_lowest_bit(tile)] += value;
    }
}

const fb_kernels fb_portable_kernels = KERNEL_TABLE(FB_ISA_PORTABLE);
