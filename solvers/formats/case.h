/* What the readers need to know of an fb_case. */
#ifndef FLOODBENCH_FORMATS_CASE_H
#define FLOODBENCH_FORMATS_CASE_H

#include <floodbench.h>

/* The slots of fb_case.storage. Each holds NULL or a block from malloc. */
enum { FB_STORED_CELLS, FB_STORED_TRIP, FB_STORED_WARDS, FB_STORED_MEANING };

/* The cell that maps and images give to foreground. */
enum { FB_FOREGROUND = '1' };

/* Makes `cells`, a block from malloc with no gap between rows, the case's grid. */
void fb_case_adopt_cells(fb_case *instance, uint8_t *cells, uint32_t rows, uint32_t cols);
/* The same for cells of any width. */
void fb_case_adopt_shaped(fb_case *instance, uint8_t *cells, fb_shape shape);

/* What the file held for each cell. A case that has none holds ASCII characters. */
typedef struct fb_cell_meaning {
    bool numbers, negative; /* negative: the cells are in two's complement */
    uint64_t zero_as;       /* the cell that stands for the number 0, where that is no background */
    uint32_t characters[256]; /* for the cells that stand for one beyond ASCII */
} fb_cell_meaning;

/* Keeps a copy with the case. */
fb_status fb_case_explain_cells(fb_case *instance, const fb_cell_meaning *meaning, fb_error *error);
/* Whether fb_case_value's result is meant to have a sign. */
bool fb_case_has_signs(const fb_case *instance);

static inline uint64_t fb_extend_sign(uint64_t cell, size_t cell_bytes) {
    const uint64_t sign = UINT64_C(1) << (8 * cell_bytes - 1);
    return (cell ^ sign) - sign;
}

#endif
