/* What each character of a row stands for. */
#ifndef FLOODBENCH_IO_ALPHABET_H
#define FLOODBENCH_IO_ALPHABET_H

#include <floodbench.h>

enum { FB_NOT_A_CELL = 0x100, FB_TOO_MANY_VALUES = 0x200 };

typedef struct fb_alphabet {
    uint16_t ascii[256]; /* a cell, or FB_NOT_A_CELL, which is all of the upper half */
    const char *expected;
    enum { FB_ASCII_ONLY, FB_OTHERS_ARE_VALUES, FB_OTHERS_ARE_WALLS } others;
    const char *background;
    /* Label gives each character beyond ASCII a cell value that no ASCII character has. */
    uint32_t holder[256];
} fb_alphabet;

/* For ward, `first` is the grid's first byte, whose case the rest must share. `gaps` are the
 * separators in use, which therefore are no cells. */
void fb_alphabet_of_text(fb_alphabet *alphabet, fb_problem problem, uint8_t first, unsigned gaps,
                         const char *background);
void fb_alphabet_of_map(fb_alphabet *alphabet, unsigned gaps, bool invert);
/* A cell, FB_NOT_A_CELL or FB_TOO_MANY_VALUES. */
unsigned fb_cell_of(fb_alphabet *alphabet, uint32_t character);

/* The judge's alphabet, in words. */
const char *fb_expected_cell(fb_problem problem);

#endif
