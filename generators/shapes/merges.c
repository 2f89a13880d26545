/* Single regions that look like many to a scan from the top: they break provisional labels,
 * union-find and the merging of strips. */
#include "generators/shapes/shapes.h"

#include <string.h>

static void open_teeth(canvas *art, uint32_t row) {
    uint8_t *cells = canvas_row(art, row);
    for (uint32_t col = 0; col < art->cols; col += 2) {
        cells[col] = OPEN;
    }
}

/* Teeth that meet only in the last row. */
void draw_comb(canvas *art) {
    for (uint32_t row = 0; row + 1 < art->rows; row++) {
        open_teeth(art, row);
    }
    memset(canvas_row(art, art->rows - 1), OPEN, art->cols);
    art->ends[1] = (fb_cell){0, last_even(art->cols)};
}

/* Bands of teeth that merge in pairs, then pairs of pairs, a round to a row. Uniting equals is what
 * makes trees deepest under union by size or rank. One cell hangs each band on the one above. */
void draw_tournament(canvas *art) {
    uint32_t last_tooth = last_even(art->cols), rounds = 0;
    while (2u << rounds <= last_tooth) {
        rounds++;
    }
    for (uint32_t row = 0; row < art->rows; row++) {
        uint8_t *cells = canvas_row(art, row);
        uint32_t round = row % (rounds + 2);
        if (round > rounds) {
            cells[last_tooth] = OPEN;
            continue;
        }
        open_teeth(art, row);
        /* A band cut short plays its remaining rounds in the last row. */
        bool last = row + 1 == art->rows;
        uint32_t first = round > 0 ? 1u << round : 2, step = last ? first : 2 * first;
        for (uint32_t col = first; (round > 0 || last) && col <= last_tooth; col += step) {
            cells[col - 1] = OPEN;
        }
    }
    art->ends[1] = (fb_cell){art->rows - 1, last_tooth};
}

/* A comb whose teeth sway by a cell in every row. Wherever the grid is cut into strips, each tooth
 * crosses the cut, and no row repeats the one above it. */
void draw_seams(canvas *art) {
    enum { TOOTH = 2, PITCH = 3, MOST_SWAY = 3 };
    uint32_t tooth = smaller(TOOTH, art->cols), sway = smaller(MOST_SWAY, art->cols - tooth);
    uint32_t last_tooth = (art->cols - tooth - sway) / PITCH * PITCH, shift = 0;
    for (uint32_t row = 0; row + 1 < art->rows; row++) {
        uint8_t *cells = canvas_row(art, row) + shift;
        for (uint32_t col = 0; col <= last_tooth; col += PITCH) {
            cells[col] = cells[col + tooth - 1] = OPEN;
        }
        if (sway > 0) {
            bool rightwards = shift == 0 || (shift < sway && random_below(&art->random, 2));
            shift = rightwards ? shift + 1 : shift - 1;
        }
    }
    memset(canvas_row(art, art->rows - 1), OPEN, art->cols);
    art->ends[1] = (fb_cell){0, last_tooth + tooth - 1};
}
