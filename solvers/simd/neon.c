/* The kernels for little-endian AArch64. */
#include "simd/kernel_table.h"
#include "simd/ranks.h"

#include <arm_neon.h>

static inline uint8x16_t own_byte_bit(void) {
    return vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201u));
}

/* NEON has no movemask: each lane keeps its own bit, and pairwise sums bring them together. */
static inline uint64_t bits_of(const uint8x16_t masks[4]) {
    uint8x16_t bit = own_byte_bit();
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(vandq_u8(masks[0], bit), vandq_u8(masks[1], bit)),
                                vpaddq_u8(vandq_u8(masks[2], bit), vandq_u8(masks[3], bit)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

/* The low 16 bits as bytes of all ones or zeros. */
static inline uint8x16_t byte_masks(uint64_t bits) {
    uint8x16_t copies = vcombine_u8(vdup_n_u8((uint8_t)bits), vdup_n_u8((uint8_t)(bits >> 8)));
    return vtstq_u8(copies, own_byte_bit());
}

/* The low 4 bits as masks. */
static inline uint32x4_t word_masks(uint64_t bits) {
    static const uint32_t own_bit[4] = {1, 2, 4, 8};
    return vtstq_u32(vdupq_n_u32((uint32_t)bits), vld1q_u32(own_bit));
}

static inline uint8x16_t narrow_short_masks(uint16x8_t low, uint16x8_t high) {
    return vuzp1q_u8(vreinterpretq_u8_u16(low), vreinterpretq_u8_u16(high));
}

static inline uint8x16_t narrow_masks(const uint32x4_t masks[4]) {
    return narrow_short_masks(
        vuzp1q_u16(vreinterpretq_u16_u32(masks[0]), vreinterpretq_u16_u32(masks[1])),
        vuzp1q_u16(vreinterpretq_u16_u32(masks[2]), vreinterpretq_u16_u32(masks[3])));
}

static inline uint64_t equal_block(const uint8_t *first, const uint8_t *second) {
    uint8x16_t masks[4];
    for (size_t i = 0; i < 4; i++) {
        masks[i] = vceqq_u8(vld1q_u8(first + 16 * i), vld1q_u8(second + 16 * i));
    }
    return bits_of(masks);
}

static inline uint64_t match_block(const uint8_t *cells, uint8_t mask, uint8_t value) {
    uint8x16_t masks[4];
    for (size_t i = 0; i < 4; i++) {
        uint8x16_t kept = vandq_u8(vld1q_u8(cells + 16 * i), vdupq_n_u8(mask));
        masks[i] = vceqq_u8(kept, vdupq_n_u8(value));
    }
    return bits_of(masks);
}

static inline void unpack_block(uint64_t bits, uint8_t clear, uint8_t set, uint8_t *cells) {
    for (size_t col = 0; col < 64; col += 16) {
        vst1q_u8(cells + col,
                 vbslq_u8(byte_masks(bits >> col), vdupq_n_u8(set), vdupq_n_u8(clear)));
    }
}

static inline uint64_t root_block(const uint32_t *parents, uint32_t first) {
    static const uint32_t lanes[4] = {0, 1, 2, 3};
    uint32x4_t nodes = vaddq_u32(vdupq_n_u32(first), vld1q_u32(lanes)), masks[4];
    uint8x16_t bytes[4];
    for (size_t group = 0; group < 4; group++) {
        for (size_t i = 0; i < 4; i++) {
            masks[i] = vceqq_u32(vld1q_u32(parents + 16 * group + 4 * i), nodes);
            nodes = vaddq_u32(nodes, vdupq_n_u32(4));
        }
        bytes[group] = narrow_masks(masks);
    }
    return bits_of(bytes);
}

static inline uint16x8_t ranks_from(uint64_t cuts, size_t col) {
    return vmovl_u8(vcreate_u8(cut_ranks[cuts >> (col + 1) & 127]));
}

static inline void count_up_block(uint64_t bits, uint32_t before, uint32_t *counts) {
    for (size_t col = 0; col < 64; col += 8) {
        uint32x4_t first = vdupq_n_u32(before + fb_count_bits(bits << (63 - col)));
        vst1q_u32(counts + col, vaddw_u16(first, vget_low_u16(ranks_from(bits, col))));
        vst1q_u32(counts + col + 4, vaddw_high_u16(first, ranks_from(bits, col)));
    }
}

static inline uint32_t same_value_block(const uint32_t *values, uint32_t value) {
    uint32x4_t masks[8];
    for (size_t i = 0; i < 8; i++) {
        masks[i] = vceqq_u32(vld1q_u32(values + 4 * i), vdupq_n_u32(value));
    }
    uint8x16_t none = vdupq_n_u8(0);
    const uint8x16_t bytes[4] = {narrow_masks(masks), narrow_masks(masks + 4), none, none};
    return (uint32_t)bits_of(bytes);
}

/* The table indices of the four bytes of each word that `ranks` names. */
static inline uint8x16_t word_indices(uint16x4_t ranks) {
    return vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x03020100), vmovl_u16(ranks), 0x04040404));
}

static inline void spread_word_block(uint64_t members, uint64_t cuts, const uint32_t *values,
                                     uint32_t *cells) {
    for (size_t col = 0; col < 64 && !cuts; col += 4) {
        vst1q_u32(cells + col, vandq_u32(vdupq_n_u32(*values), word_masks(members >> col)));
    }
    for (size_t col = 0; col < 64 && cuts; col += 8) {
        const uint8_t *from = (const uint8_t *)(values + fb_count_bits(cuts << (63 - col)));
        uint8x16x2_t near = {{vld1q_u8(from), vld1q_u8(from + 16)}};
        uint16x8_t ranks = ranks_from(cuts, col);
        uint8x16_t low = vqtbl2q_u8(near, word_indices(vget_low_u16(ranks)));
        uint8x16_t high = vqtbl2q_u8(near, word_indices(vget_high_u16(ranks)));
        vst1q_u32(cells + col, vandq_u32(vreinterpretq_u32_u8(low), word_masks(members >> col)));
        vst1q_u32(cells + col + 4,
                  vandq_u32(vreinterpretq_u32_u8(high), word_masks(members >> (col + 4))));
    }
}

static inline void spread_byte_block(uint64_t members, uint64_t cuts, const uint8_t *values,
                                     uint8_t flip, uint8_t *cells) {
    uint8x16_t zero = vdupq_n_u8(0);
    for (size_t col = 0; col < 64; col += 16) {
        /* A running count of the cuts after the first cell. */
        uint8x16_t ranks = vshrq_n_u8(byte_masks(cuts >> col & 0xFFFE), 7);
        ranks = vaddq_u8(ranks, vextq_u8(zero, ranks, 15));
        ranks = vaddq_u8(ranks, vextq_u8(zero, ranks, 14));
        ranks = vaddq_u8(ranks, vextq_u8(zero, ranks, 12));
        ranks = vaddq_u8(ranks, vextq_u8(zero, ranks, 8));
        uint8x16_t near = vld1q_u8(values + fb_count_bits(cuts << (63 - col)));
        uint8x16_t spread = vandq_u8(vqtbl1q_u8(near, ranks), byte_masks(members >> col));
        vst1q_u8(cells + col, veorq_u8(spread, vdupq_n_u8(flip)));
    }
}

static inline uint8x16_t add_unless(uint8x16_t total, const uint32x4_t seen[4],
                                    const uint8_t *weights) {
    return vaddq_u8(total, vbicq_u8(vld1q_u8(weights), narrow_masks(seen)));
}

static inline void sum_distinct_block(uint64_t members, const fb_weighted_row rows[3], size_t col,
                                      uint8_t *digits) {
    for (size_t part = 0; part < 64; part += 16, col += 16) {
        uint32x4_t down_seen[4], left_seen[4], right_seen[4];
        for (size_t i = 0; i < 4; i++) {
            size_t at = col + 4 * i;
            uint32x4_t up = vld1q_u32(rows[0].ids + at), down = vld1q_u32(rows[2].ids + at);
            uint32x4_t left = vld1q_u32(rows[1].ids + at - 1);
            uint32x4_t right = vld1q_u32(rows[1].ids + at + 1);
            down_seen[i] = vceqq_u32(down, up);
            left_seen[i] = vorrq_u32(vceqq_u32(left, up), vceqq_u32(left, down));
            right_seen[i] = vorrq_u32(vorrq_u32(vceqq_u32(right, up), vceqq_u32(right, down)),
                                      vceqq_u32(right, left));
        }
        uint8x16_t total = vaddq_u8(vdupq_n_u8(1), vld1q_u8(rows[0].weights + col));
        total = add_unless(total, down_seen, rows[2].weights + col);
        total = add_unless(total, left_seen, rows[1].weights + col - 1);
        total = add_unless(total, right_seen, rows[1].weights + col + 1);
        /* At most 37. A subtraction that goes below zero wraps round and loses the minimum. */
        total = vminq_u8(total, vsubq_u8(total, vdupq_n_u8(20)));
        total = vminq_u8(total, vsubq_u8(total, vdupq_n_u8(10)));
        total = vbicq_u8(total, byte_masks(members >> part));
        vst1q_u8(digits + part, vaddq_u8(total, vdupq_n_u8('0')));
    }
}

static inline void heat_source_block(uint64_t sources, uint16_t *heat) {
    static const uint16_t own_bit[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t col = 0; col < 64; col += 8) {
        uint16x8_t copies = vdupq_n_u16((uint16_t)(sources >> col));
        vst1q_u16(heat + col, vtstq_u16(copies, vld1q_u16(own_bit)));
    }
}

static inline uint64_t heat_at_least_block(const uint16_t *heat, uint16_t least) {
    uint8x16_t masks[4];
    for (size_t i = 0; i < 4; i++) {
        masks[i] = narrow_short_masks(vcgeq_u16(vld1q_u16(heat + 16 * i), vdupq_n_u16(least)),
                                      vcgeq_u16(vld1q_u16(heat + 16 * i + 8), vdupq_n_u16(least)));
    }
    return bits_of(masks);
}

static inline uint16x8_t warmer(uint16x8_t own, uint16x8_t other, uint16x8_t steps) {
    return vmaxq_u16(own, vqsubq_u16(other, steps));
}

static void heat_from(const uint16_t *other, uint16_t steps, uint32_t words, uint16_t *heat) {
    for (size_t col = 0; col < 64 * (size_t)words; col += 8) {
        vst1q_u16(heat + col,
                  warmer(vld1q_u16(heat + col), vld1q_u16(other + col), vdupq_n_u16(steps)));
    }
}

/* Passes heat up the lanes, and on to the next vector through `carried`. */
static inline uint16x8_t heat_lanes(uint16x8_t own, uint16x8_t *carried) {
    static const uint16_t ramp[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    uint16x8_t zero = vdupq_n_u16(0);
    own = warmer(own, vextq_u16(zero, own, 7), vdupq_n_u16(1));
    own = warmer(own, vextq_u16(zero, own, 6), vdupq_n_u16(2));
    own = warmer(own, vextq_u16(zero, own, 4), vdupq_n_u16(4));
    uint16x8_t result = warmer(own, *carried, vld1q_u16(ramp));
    *carried = warmer(vdupq_laneq_u16(own, 7), *carried, vdupq_n_u16(8));
    return result;
}

static inline uint16x8_t mirror(uint16x8_t lanes) {
    uint16x8_t halves_mirrored = vrev64q_u16(lanes);
    return vextq_u16(halves_mirrored, halves_mirrored, 4);
}

static void heat_along(uint32_t words, uint16_t *heat) {
    uint16x8_t rightwards = vdupq_n_u16(0), leftwards = rightwards;
    for (size_t col = 0, cols = 64 * (size_t)words; col < cols; col += 8) {
        uint16_t *low = heat + col, *high = heat + cols - 8 - col;
        vst1q_u16(low, heat_lanes(vld1q_u16(low), &rightwards));
        vst1q_u16(high, mirror(heat_lanes(mirror(vld1q_u16(high)), &leftwards)));
    }
}

static inline void transpose_block(const uint64_t *from, size_t from_step, uint64_t *to,
                                   size_t to_step) {
    uint8x16x4_t bytes;
    for (size_t i = 0; i < 4; i++) {
        bytes.val[i] = vcombine_u8(vcreate_u8(from[2 * i * from_step]),
                                   vcreate_u8(from[(2 * i + 1) * from_step]));
    }
    uint8x16_t columns =
        vcombine_u8(vcreate_u8(0x3830282018100800), vcreate_u8(0x3931292119110901));
    for (size_t i = 0; i < 8; i += 2) {
        uint64x2_t pair = vreinterpretq_u64_u8(vqtbl4q_u8(bytes, columns));
        to[i * to_step] = vgetq_lane_u64(pair, 0);
        to[(i + 1) * to_step] = vgetq_lane_u64(pair, 1);
        columns = vaddq_u8(columns, vdupq_n_u8(2));
    }
}

static void paint_tile(uint64_t tile, uint32_t value, uint32_t *cells, size_t stride) {
    for (size_t bit = 0; bit < 64; bit += 4) {
        uint32_t *four = cells + bit / 8 * stride + bit % 8;
        vst1q_u32(four, vbslq_u32(word_masks(tile >> bit), vdupq_n_u32(value), vld1q_u32(four)));
    }
}

static void add_to_tile(uint64_t tile, uint8_t value, uint8_t *cells) {
    for (size_t bit = 0; bit < 64; bit += 16) {
        uint8x16_t added = vandq_u8(byte_masks(tile >> bit), vdupq_n_u8(value));
        vst1q_u8(cells + bit, vaddq_u8(vld1q_u8(cells + bit), added));
    }
}

const fb_kernels fb_neon_kernels = KERNEL_TABLE(FB_ISA_NEON);
