/* What an instruction set has to supply: operations on one block of 64 cells. Its source file
 * defines these and includes kernel_table.h, whose row loops are then compiled around them with
 * that file's flags. */
#ifndef FLOODBENCH_SIMD_BLOCKS_H
#define FLOODBENCH_SIMD_BLOCKS_H

#include "simd/kernels.h"

#include <string.h>

static inline uint64_t equal_block(const uint8_t *first, const uint8_t *second);
/* The cells whose value under `mask` is `value`. */
static inline uint64_t match_block(const uint8_t *cells, uint8_t mask, uint8_t value);
static inline void unpack_block(uint64_t bits, uint8_t clear, uint8_t set, uint8_t *cells);

/* Bit i: parents[i] is first + i. */
static inline uint64_t root_block(const uint32_t *parents, uint32_t first);
/* Cell i gets `before` plus the number of set bits up to and including bit i. */
static inline void count_up_block(uint64_t bits, uint32_t before, uint32_t *counts);
/* Bit i, for the first 32 values: it equals `value`. */
static inline uint32_t same_value_block(const uint32_t *values, uint32_t value);
/* `values` starts at the word's base node. */
static inline void spread_word_block(uint64_t members, uint64_t cuts, const uint32_t *values,
                                     uint32_t *cells);
static inline void spread_byte_block(uint64_t members, uint64_t cuts, const uint8_t *values,
                                     uint8_t flip, uint8_t *cells);
static inline void sum_distinct_block(uint64_t members, const fb_weighted_row rows[3], size_t col,
                                      uint8_t *digits);

static inline void heat_source_block(uint64_t sources, uint16_t *heat);
static inline uint64_t heat_at_least_block(const uint16_t *heat, uint16_t least);

/* Transposes the 8x8 bytes of eight words, which lie `from_step` and `to_step` words apart. */
static inline void transpose_block(const uint64_t *from, size_t from_step, uint64_t *to,
                                   size_t to_step);

/* These go into the table as they are. */
static void heat_from(const uint16_t *other, uint16_t steps, uint32_t words, uint16_t *heat);
static void heat_along(uint32_t words, uint16_t *heat);
static void paint_tile(uint64_t tile, uint32_t value, uint32_t *cells, size_t stride);
static void add_to_tile(uint64_t tile, uint8_t value, uint8_t *cells);

#endif
