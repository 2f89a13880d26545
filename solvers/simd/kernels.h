/* Row and tile kernels, one table per instruction set. */
#ifndef FLOODBENCH_SIMD_KERNELS_H
#define FLOODBENCH_SIMD_KERNELS_H

#include <floodbench.h>

typedef struct fb_kernels {
    fb_isa isa;
    bool (*cells_within)(const fb_cell *cells, size_t count, uint32_t rows, uint32_t cols);
} fb_kernels;

extern const fb_kernels fb_portable_kernels, fb_avx2_kernels, fb_neon_kernels;

/* NULL if this CPU or build lacks the set. */
const fb_kernels *fb_kernels_for(fb_isa isa);

#endif
