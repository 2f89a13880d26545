/* Vectors of the instruction set that this file is being compiled for.
 *
 * Arithmetic and comparisons are the compiler's own vector operators. A set's header defines only
 * what is declared here. A mask is a lane of all ones or all zeros, and a block is 64 cells. */
#ifndef FLOODBENCH_SIMD_VECTORS_H
#define FLOODBENCH_SIMD_VECTORS_H

#include "simd/bits.h"
#include "simd/sets.h"

#include <string.h>

typedef uint8_t fb_bytes __attribute__((vector_size(FB_VECTOR_BYTES)));
typedef uint16_t fb_shorts __attribute__((vector_size(FB_VECTOR_BYTES)));
typedef uint32_t fb_ints __attribute__((vector_size(FB_VECTOR_BYTES)));
typedef uint64_t fb_longs __attribute__((vector_size(FB_VECTOR_BYTES)));

enum {
    FB_SHORT_LANES = FB_VECTOR_BYTES / 2,
    FB_INT_LANES = FB_VECTOR_BYTES / 4,
    FB_LONG_LANES = FB_VECTOR_BYTES / 8,
    FB_VECTORS_IN_BLOCK = 64 / FB_VECTOR_BYTES
};

/* Neither needs alignment. Cast a loaded vector to its type of lane. */
FB_ALWAYS_INLINE fb_bytes fb_load(const void *from) {
    fb_bytes vector;
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): it loses the stores of fb_joins
    memcpy(&vector, from, sizeof vector);
    return vector;
}

FB_ALWAYS_INLINE void fb_store(void *to, fb_bytes vector) {
    memcpy(to, &vector, sizeof vector);
}

/* A store to an aligned address that need not bring its line into the cache, if FB_CAN_STREAM.
 * Other threads see such stores only after fb_end_streaming. */
static inline void fb_stream(void *to, fb_bytes vector);
static inline void fb_end_streaming(void);

/* A 32-bit number in memory for each 64-bit lane. */
static inline fb_longs fb_load_widened(const uint32_t *from);
static inline void fb_store_narrowed(uint32_t *to, fb_longs lanes);

/* ---- Masks and bits: lane i is bit i ---- */

static inline uint64_t fb_bits_of(const fb_bytes masks[FB_VECTORS_IN_BLOCK]);
static inline uint64_t fb_top_bits(fb_longs lanes);
static inline bool fb_any(fb_bytes vector);
/* The masks of as many bits as there are lanes, from bit `first` on, a multiple of that number. */
static inline fb_bytes fb_byte_masks(uint64_t bits, int first);
static inline fb_shorts fb_short_masks(uint64_t bits, int first);
static inline fb_ints fb_int_masks(uint64_t bits, int first);
/* The same masks in narrower lanes. */
static inline fb_bytes fb_narrow_shorts(const fb_shorts masks[2]);
static inline fb_bytes fb_narrow_ints(const fb_ints masks[4]);
static inline fb_ints fb_narrow_longs(const fb_longs masks[2]);

/* Each lane gets the one before it, and the first the last of `earlier`. */
static inline fb_longs fb_longs_before(fb_longs earlier, fb_longs lanes);

/* ---- Unsigned arithmetic that has no operator ---- */

static inline fb_longs fb_count_lane_bits(fb_longs lanes);
/* Each lane gets the sum of itself and those before it. */
static inline fb_longs fb_prefix_sums(fb_longs lanes);
static inline fb_bytes fb_min_bytes(fb_bytes first, fb_bytes second);
static inline fb_shorts fb_min_shorts(fb_shorts first, fb_shorts second);
static inline fb_shorts fb_add_saturated(fb_shorts first, fb_shorts second);

/* ---- Blocks ----
 * The rank of cell i is the number of set bits of `cuts` up to and including bit i. */

/* Cell i gets `before` plus its rank. */
static inline void fb_count_up(uint64_t cuts, uint32_t before, uint32_t *cells);
/* The same for only the set bits of `cells`, one after another. It may write 15 entries more. */
static inline void fb_list_ranks(uint64_t cells, uint64_t cuts, uint32_t before, uint32_t *list);

/* In the next four, bit 0 is never a cut, and 64 values from the first may be read. */

/* Each of `members` adds `weight` to sums[its rank]. */
static inline void fb_count_by_rank(uint64_t members, uint64_t cuts, uint32_t weight,
                                    uint32_t *sums);
/* For each of `cells`, to[its rank in to_cuts] = from[its rank in from_cuts]. No two of them may
 * have the same rank in `to_cuts`. */
static inline void fb_copy_by_rank(uint64_t cells, uint64_t to_cuts, uint32_t *to,
                                   uint64_t from_cuts, const uint32_t *from);
/* A cell of `members` gets values[rank], and any other 0; bytes are then XORed with `flip`. */
static inline void fb_expand_ints(uint64_t members, uint64_t cuts, const uint32_t *values,
                                  uint32_t *cells);
static inline void fb_expand_bytes(uint64_t members, uint64_t cuts, const uint8_t *values,
                                   uint8_t flip, uint8_t *cells);
/* Transposes the 8x8 bytes of eight words, which lie `from_step` and `to_step` words apart. */
static inline void fb_transpose_bytes(const uint64_t *from, size_t from_step, uint64_t *to,
                                      size_t to_step);

/* ---- Rows ---- */

/* Lowers each of 64 * `blocks` values to the least of values[j] + |i - j|, saturating. */
static inline void fb_min_plus_scan(uint16_t *values, size_t blocks);

#include FB_SET_HEADER

#endif
