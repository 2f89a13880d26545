/* Ponds that span the grid, in a chain along its longer side. The nth gap melts on day n, so the
 * first swan gains one pond a day: this breaks a search restarted daily, and a guess at the day. */
#include "generators/shapes/shapes.h"

#include <string.h>

enum { POND = 3 };

static void freeze_gap(canvas *art, uint32_t from, uint32_t gap) {
    if (art->rows > art->cols) {
        memset(canvas_row(art, from), SOLID, (size_t)gap * art->cols);
        return;
    }
    for (uint32_t row = 0; row < art->rows; row++) {
        memset(canvas_row(art, row) + from, SOLID, gap);
    }
}

void draw_ponds(canvas *art) {
    uint32_t length = art->rows > art->cols ? art->rows : art->cols;
    draw_open(art);
    for (uint32_t from = POND, gap = 2; from + gap < length; from += gap + POND, gap += 2) {
        freeze_gap(art, from, gap);
    }
}
