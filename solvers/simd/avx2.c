/* The kernels for x86-64 with AVX2 and BMI2. They avoid gathers, masked stores, pdep and pext,
 * which are microcoded on AMD CPUs still in wide use. */
#include "simd/kernel_table.h"
#include "simd/ranks.h"

#include <immintrin.h>

static inline __m256i load(const void *from) {
    return _mm256_loadu_si256(from);
}

static inline void store(void *to, __m256i vector) {
    _mm256_storeu_si256(to, vector);
}

static inline __m256i every_byte(uint8_t value) {
    return _mm256_set1_epi8((char)value);
}

static inline __m256i every_short(uint16_t value) {
    return _mm256_set1_epi16((short)value);
}

static inline __m256i every_word(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

static inline uint64_t bits_of(__m256i low, __m256i high) {
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << 32;
}

/* The low 32 bits as bytes of all ones or zeros. */
static inline __m256i byte_masks(uint64_t bits) {
    const __m256i source =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201u);
    __m256i copies = _mm256_shuffle_epi8(every_word((uint32_t)bits), source);
    return _mm256_cmpeq_epi8(_mm256_and_si256(copies, own_bit), own_bit);
}

/* Bits `first` to `first` + 7 of `copies`, which has the same bits in every lane, as masks. */
static inline __m256i word_masks(__m256i copies, int first) {
    __m256i own_bit = _mm256_slli_epi32(_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128), first);
    return _mm256_cmpeq_epi32(_mm256_and_si256(copies, own_bit), own_bit);
}

/* Packing works within each half of a vector, so the result needs putting in order. */
static inline __m256i narrow_masks(const __m256i masks[4]) {
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(masks[0], masks[1]),
                                       _mm256_packs_epi32(masks[2], masks[3]));
    return _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

static inline uint64_t equal_block(const uint8_t *first, const uint8_t *second) {
    return bits_of(_mm256_cmpeq_epi8(load(first), load(second)),
                   _mm256_cmpeq_epi8(load(first + 32), load(second + 32)));
}

static inline uint64_t match_block(const uint8_t *cells, uint8_t mask, uint8_t value) {
    __m256i low = _mm256_and_si256(load(cells), every_byte(mask));
    __m256i high = _mm256_and_si256(load(cells + 32), every_byte(mask));
    return bits_of(_mm256_cmpeq_epi8(low, every_byte(value)),
                   _mm256_cmpeq_epi8(high, every_byte(value)));
}

static inline void unpack_block(uint64_t bits, uint8_t clear, uint8_t set, uint8_t *cells) {
    for (size_t col = 0; col < 64; col += 32) {
        __m256i change = _mm256_and_si256(byte_masks(bits >> col), every_byte(clear ^ set));
        store(cells + col, _mm256_xor_si256(every_byte(clear), change));
    }
}

static inline uint64_t root_block(const uint32_t *parents, uint32_t first) {
    __m256i nodes = _mm256_add_epi32(every_word(first), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    __m256i masks[8];
    for (size_t i = 0; i < 8; i++) {
        masks[i] = _mm256_cmpeq_epi32(load(parents + 8 * i), nodes);
        nodes = _mm256_add_epi32(nodes, every_word(8));
    }
    return bits_of(narrow_masks(masks), narrow_masks(masks + 4));
}

static inline __m256i ranks_from(uint64_t cuts, int col) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&cut_ranks[cuts >> (col + 1) & 127]));
}

static inline void count_up_block(uint64_t bits, uint32_t before, uint32_t *counts) {
#pragma GCC unroll 8
    for (int col = 0; col < 64; col += 8) {
        __m256i first = every_word(before + fb_count_bits(bits << (63 - col)));
        store(counts + col, _mm256_add_epi32(first, ranks_from(bits, col)));
    }
}

static inline uint32_t same_value_block(const uint32_t *values, uint32_t value) {
    __m256i masks[4];
    for (size_t i = 0; i < 4; i++) {
        masks[i] = _mm256_cmpeq_epi32(load(values + 8 * i), every_word(value));
    }
    return (uint32_t)_mm256_movemask_epi8(narrow_masks(masks));
}

static inline void spread_word_block(uint64_t members, uint64_t cuts, const uint32_t *values,
                                     uint32_t *cells) {
    const __m256i halves[2] = {every_word((uint32_t)members),
                               every_word((uint32_t)(members >> 32))};
    if (!cuts) {
        __m256i value = every_word(*values);
#pragma GCC unroll 8
        for (int col = 0; col < 64; col += 8) {
            store(cells + col, _mm256_and_si256(value, word_masks(halves[col / 32], col % 32)));
        }
        return;
    }
#pragma GCC unroll 8
    for (int col = 0; col < 64; col += 8) {
        __m256i near = load(values + fb_count_bits(cuts << (63 - col)));
        __m256i spread = _mm256_permutevar8x32_epi32(near, ranks_from(cuts, col));
        store(cells + col, _mm256_and_si256(spread, word_masks(halves[col / 32], col % 32)));
    }
}

static inline void spread_byte_block(uint64_t members, uint64_t cuts, const uint8_t *values,
                                     uint8_t flip, uint8_t *cells) {
#pragma GCC unroll 2
    for (int col = 0; col < 64; col += 32) {
        /* A running count of the cuts after the first cell of each half. */
        __m256i ranks = _mm256_abs_epi8(byte_masks(cuts >> col & 0xFFFEFFFE));
        ranks = _mm256_add_epi8(ranks, _mm256_slli_si256(ranks, 1));
        ranks = _mm256_add_epi8(ranks, _mm256_slli_si256(ranks, 2));
        ranks = _mm256_add_epi8(ranks, _mm256_slli_si256(ranks, 4));
        ranks = _mm256_add_epi8(ranks, _mm256_slli_si256(ranks, 8));
        const void *low = values + fb_count_bits(cuts << (63 - col));
        const void *high = values + fb_count_bits(cuts << (47 - col));
        __m256i spread = _mm256_shuffle_epi8(_mm256_loadu2_m128i(high, low), ranks);
        spread = _mm256_and_si256(spread, byte_masks(members >> col));
        store(cells + col, _mm256_xor_si256(spread, every_byte(flip)));
    }
}

static inline __m256i add_unless(__m256i total, const __m256i seen[4], const uint8_t *weights) {
    return _mm256_add_epi8(total, _mm256_andnot_si256(narrow_masks(seen), load(weights)));
}

static inline void sum_distinct_block(uint64_t members, const fb_weighted_row rows[3], size_t col,
                                      uint8_t *digits) {
    for (size_t half = 0; half < 64; half += 32, col += 32) {
        __m256i down_seen[4], left_seen[4], right_seen[4];
        for (size_t i = 0; i < 4; i++) {
            size_t at = col + 8 * i;
            __m256i up = load(rows[0].ids + at), down = load(rows[2].ids + at);
            __m256i left = load(rows[1].ids + at - 1), right = load(rows[1].ids + at + 1);
            down_seen[i] = _mm256_cmpeq_epi32(down, up);
            left_seen[i] =
                _mm256_or_si256(_mm256_cmpeq_epi32(left, up), _mm256_cmpeq_epi32(left, down));
            right_seen[i] = _mm256_or_si256(
                _mm256_or_si256(_mm256_cmpeq_epi32(right, up), _mm256_cmpeq_epi32(right, down)),
                _mm256_cmpeq_epi32(right, left));
        }
        __m256i total = _mm256_add_epi8(every_byte(1), load(rows[0].weights + col));
        total = add_unless(total, down_seen, rows[2].weights + col);
        total = add_unless(total, left_seen, rows[1].weights + col - 1);
        total = add_unless(total, right_seen, rows[1].weights + col + 1);
        /* At most 37. A subtraction that goes below zero wraps round and loses the minimum. */
        total = _mm256_min_epu8(total, _mm256_sub_epi8(total, every_byte(20)));
        total = _mm256_min_epu8(total, _mm256_sub_epi8(total, every_byte(10)));
        total = _mm256_andnot_si256(byte_masks(members >> half), total);
        store(digits + half, _mm256_add_epi8(total, every_byte('0')));
    }
}

static inline void heat_source_block(uint64_t sources, uint16_t *heat) {
    const __m256i own_bit = _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048,
                                              4096, 8192, 16384, INT16_MIN);
    for (size_t col = 0; col < 64; col += 16) {
        __m256i copies = every_short((uint16_t)(sources >> col));
        store(heat + col, _mm256_cmpeq_epi16(_mm256_and_si256(copies, own_bit), own_bit));
    }
}

static inline uint64_t heat_at_least_block(const uint16_t *heat, uint16_t least) {
    __m256i masks[4];
    for (size_t i = 0; i < 4; i++) {
        __m256i lacking = _mm256_subs_epu16(every_short(least), load(heat + 16 * i));
        masks[i] = _mm256_cmpeq_epi16(lacking, _mm256_setzero_si256());
    }
    return bits_of(_mm256_permute4x64_epi64(_mm256_packs_epi16(masks[0], masks[1]), 0xD8),
                   _mm256_permute4x64_epi64(_mm256_packs_epi16(masks[2], masks[3]), 0xD8));
}

static inline __m256i warmer(__m256i own, __m256i other, __m256i steps) {
    return _mm256_max_epu16(own, _mm256_subs_epu16(other, steps));
}

static void heat_from(const uint16_t *other, uint16_t steps, uint32_t words, uint16_t *heat) {
    for (size_t col = 0; col < 64 * (size_t)words; col += 16) {
        store(heat + col, warmer(load(heat + col), load(other + col), every_short(steps)));
    }
}

/* Both directions at once: the low half of each vector runs rightwards from the row's start, and
 * the high half, mirrored, leftwards from its end. Neither can undo the other's work. */
static void heat_along(uint32_t words, uint16_t *heat) {
    const __m256i mirror_high = _mm256_setr_epi64x(0x0706050403020100, 0x0F0E0D0C0B0A0908,
                                                   0x09080B0A0D0C0F0E, 0x0100030205040706);
    const __m256i ramp = _mm256_setr_epi16(1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8);
    __m256i carried = _mm256_setzero_si256();
    for (size_t col = 0, cols = 64 * (size_t)words; col < cols; col += 8) {
        void *low = heat + col, *high = heat + cols - 8 - col;
        __m256i own = _mm256_shuffle_epi8(_mm256_loadu2_m128i(high, low), mirror_high);
        own = warmer(own, _mm256_slli_si256(own, 2), every_short(1));
        own = warmer(own, _mm256_slli_si256(own, 4), every_short(2));
        own = warmer(own, _mm256_slli_si256(own, 8), every_short(4));
        _mm256_storeu2_m128i(high, low,
                             _mm256_shuffle_epi8(warmer(own, carried, ramp), mirror_high));
        carried = warmer(_mm256_shuffle_epi8(own, every_short(0x0F0E)), carried, every_short(8));
    }
}

static inline __m256i load_four(const uint64_t *from, size_t step) {
    return _mm256_setr_epi64x((long long)from[0], (long long)from[step], (long long)from[2 * step],
                              (long long)from[3 * step]);
}

static inline void store_four(uint64_t *to, size_t step, __m256i vector) {
    uint64_t words[4];
    store(words, vector);
    for (size_t i = 0; i < 4; i++) {
        to[i * step] = words[i];
    }
}

static inline void transpose_block(const uint64_t *from, size_t from_step, uint64_t *to,
                                   size_t to_step) {
    const __m256i left_halves_first = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
    const __m256i transpose_4x4 = _mm256_setr_epi64x(0x0D0905010C080400, 0x0F0B07030E0A0602,
                                                     0x0D0905010C080400, 0x0F0B07030E0A0602);
    __m256i parts[2];
    for (size_t i = 0; i < 2; i++) {
        __m256i four = load_four(from + 4 * i * from_step, from_step);
        parts[i] = _mm256_shuffle_epi8(_mm256_permutevar8x32_epi32(four, left_halves_first),
                                       transpose_4x4);
    }
    __m256i low = _mm256_unpacklo_epi32(parts[0], parts[1]);
    __m256i high = _mm256_unpackhi_epi32(parts[0], parts[1]);
    store_four(to, to_step, _mm256_permute2x128_si256(low, high, 0x20));
    store_four(to + 4 * to_step, to_step, _mm256_permute2x128_si256(low, high, 0x31));
}

static void paint_tile(uint64_t tile, uint32_t value, uint32_t *cells, size_t stride) {
    const __m256i halves[2] = {every_word((uint32_t)tile), every_word((uint32_t)(tile >> 32))};
#pragma GCC unroll 8
    for (int bit = 0; bit < 64; bit += 8, cells += stride) {
        __m256i chosen = word_masks(halves[bit / 32], bit % 32);
        store(cells, _mm256_blendv_epi8(load(cells), every_word(value), chosen));
    }
}

static void add_to_tile(uint64_t tile, uint8_t value, uint8_t *cells) {
    for (size_t bit = 0; bit < 64; bit += 32) {
        __m256i added = _mm256_and_si256(byte_masks(tile >> bit), every_byte(value));
        store(cells + bit, _mm256_add_epi8(load(cells + bit), added));
    }
}

const fb_kernels fb_avx2_kernels = KERNEL_TABLE(FB_ISA_AVX2);
