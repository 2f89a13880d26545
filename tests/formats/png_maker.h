/* PNG files of every kind, made with libpng, that all show one known picture. */
#ifndef FLOODBENCH_TESTS_FORMATS_PNG_MAKER_H
#define FLOODBENCH_TESTS_FORMATS_PNG_MAKER_H

#include "tests/formats/expectations.h"

typedef struct png_kind {
    uint32_t rows, cols;
    int colour_type, depth;
    bool interlaced;
    bool clear_white; /* the brightest pixels are fully transparent */
} png_kind;

/* From 0 to 3: black, just under half bright, just over, and white. With a depth of 1 there is only
 * the nearer of black and white. */
unsigned shade_at(uint32_t row, uint32_t col);
/* The bytes stay valid until the next call. */
content make_png(png_kind kind);
/* Rewrites the size in the header of the last file made, with a right checksum. */
void claim_png_size(uint32_t rows, uint32_t cols);

#endif
