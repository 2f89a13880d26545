/* A scene at a chosen resolution. */
#ifndef FLOODBENCH_DRAWING_PICTURE_H
#define FLOODBENCH_DRAWING_PICTURE_H

#include "bench/report/drawing/scene.h"

/* A tile for each block of cells; blocks at the bottom and right edges may be smaller. */
typedef struct picture {
    cell_look *tiles; /* raster order; the caller frees them */
    uint32_t rows, cols;
} picture;

static inline uint32_t divide_up(uint32_t amount, uint32_t divisor) {
    return (amount + divisor - 1) / divisor;
}

/* A tile shows its block's highest-ranking mark, or else its mean colour and commonest glyph. */
picture picture_of(const scene *view, uint32_t block_rows, uint32_t block_cols);

#endif
