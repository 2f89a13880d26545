/* What the OpenCV peer's solvers share. */
#ifndef FLOODBENCH_PEERS_PEER_H
#define FLOODBENCH_PEERS_PEER_H

#include "imgproc.h"

#include <floodbench/shape.h>

/* The C around OpenCV gets AVX2 where the CPU has it, as OpenCV and our own variants do. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* OpenCV labels two values only. Past this many, one pass over a doubled grid beats a pass each. */
enum { MOST_SEPARATE_PASSES = 3 };

static inline size_t grid_area(const fb_grid *grid) {
    return (size_t)grid->rows * grid->cols;
}

/* 1 where (cell & bits) == value, and 0 elsewhere; with `inverted`, the other way round. */
fb_grid mask_of(const fb_grid *grid, uint8_t bits, uint8_t value, bool inverted, uint8_t *cells);

/* The doubled grid has to fit OpenCV's 32-bit sizes, and takes 20 bytes a cell. */
static inline bool can_double(const fb_grid *grid) {
    return grid_area(grid) <= 1u << 26;
}

/* Labels the 4-connected regions of every value at once. Zeros are left out unless `with_zeros`. */
fb_status label_doubled(const fb_grid *grid, bool with_zeros, uint32_t *labels, size_t stride,
                        uint32_t *regions, fb_context *context);

/* Whether all nonzero cells hold one value, which is then `foreground`. */
bool is_two_valued(const fb_grid *grid, uint8_t *foreground);

fb_status peer_ward(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status peer_walls(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status peer_swans(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status peer_label(const fb_input *input, fb_answer *answer, fb_context *context);

#endif
