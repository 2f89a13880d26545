/* A flat copy of a grid with a border: a row above, a row below, and one column between rows. A
 * neighbour is then an offset and needs no bounds check. */
#ifndef FLOODBENCH_ENGINES_PADDED_H
#define FLOODBENCH_ENGINES_PADDED_H

#include "core/call.h"

#include <string.h>

typedef struct fb_padded {
    uint32_t width, size;
} fb_padded;

static inline fb_padded fb_pad(const fb_grid *grid) {
    return (fb_padded){grid->cols + 1, (grid->rows + 2) * (grid->cols + 1) + 1};
}

static inline uint32_t fb_padded_index(fb_padded layout, uint32_t row, uint32_t col) {
    return (row + 1) * layout.width + col + 1;
}

/* Sets every byte of the border cells to `byte`. */
static inline void fb_paint_border(void *cells, size_t cell_size, fb_padded layout, int byte) {
    char *bytes = cells;
    memset(bytes, byte, layout.width * cell_size);
    for (size_t cell = layout.width; cell < layout.size - layout.width; cell += layout.width) {
        memset(bytes + cell * cell_size, byte, cell_size);
    }
    memset(bytes + (layout.size - layout.width) * cell_size, byte, layout.width * cell_size);
}

#endif
