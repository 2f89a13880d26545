#include "simd/kernels.h"

static bool cells_within(const fb_cell *cells, size_t count, uint32_t rows, uint32_t cols) {
    uint32_t outside = 0;
    for (size_t i = 0; i < count; i++) {
        outside |= (cells[i].row >= rows) | (cells[i].col >= cols);
    }
    return !outside;
}

const fb_kernels fb_portable_kernels = {FB_ISA_PORTABLE, cells_within};
