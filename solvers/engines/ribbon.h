/* The regions of a narrow grid, whose rows would each waste most of a word.
 *
 * The rows are laid end to end as one long row of runs, which is cut at each row's start. The cell
 * above is then a fixed number of bits back.
 *   grid    #.#      ribbon      #.###..#.
 *           ##.      row starts  #..#..#..
 *           .#.      above       ...#.###.    the ribbon, shifted by its 3 columns
 * A band is a multiple of 64 rows, so it fills whole words, and all work goes band by band.
 *
 * So is a strip. Each is linked by itself, with its own range of nodes. A seam is one short row, so
 * the calling thread merges them all. As in forest.h, only "demoted" nodes point out of a strip. */
#ifndef FLOODBENCH_ENGINES_RIBBON_H
#define FLOODBENCH_ENGINES_RIBBON_H

#include "engines/forest.h"

enum {
    FB_WIDEST_RIBBON = 48, /* in columns; beyond it, rows of words are as fast */
    FB_MOST_BAND_CELLS = 64 * FB_WIDEST_RIBBON
};

/* A node for each run, in raster order. `members` and `segments` have an empty word before the
 * first and after the last. */
typedef struct fb_ribbon {
    fb_plane plane;
    uint32_t rows, cols, band_rows;
    fb_strips strips; /* which count 64 rows as one */
    fb_strip *parts;
    uint64_t *members;
    fb_segments segments;
    uint32_t *parents;
    fb_demotion *demotions; /* node i is a spare one for demotion i, to carry its root's values */
    uint32_t demoted;
    uint64_t row_starts[FB_WIDEST_RIBBON + 1]; /* for the words of any band, and the next one */
} fb_ribbon;

/* Solves by the ribbon or by rows, whichever suits the grid's shape. */
fb_status fb_solve_by_shape(fb_solver by_ribbon, fb_solver by_rows, const fb_input *input,
                            fb_answer *answer, fb_context *context) FB_PER_SET(fb_solve_by_shape);

/* The rule must select. */
bool fb_link_ribbon(fb_ribbon *ribbon, const fb_input *input, fb_rule rule, fb_context *context)
    FB_PER_SET(fb_link_ribbon);

typedef struct fb_band {
    uint32_t top, rows, cells, first_word, words;
} fb_band;

static inline fb_band fb_band_at(const fb_ribbon *ribbon, uint32_t top, uint32_t bottom) {
    uint32_t rows = fb_min(bottom - top, ribbon->band_rows), cells = rows * ribbon->cols;
    return (fb_band){top, rows, cells, top / 64 * ribbon->cols, fb_words_for(cells)};
}

/* The end of the last strip's nodes. */
static inline uint32_t fb_ribbon_nodes(const fb_ribbon *ribbon) {
    return ribbon->parts[ribbon->strips.count - 1].end_node;
}

/* The cells of a word that come just before a row's start. */
static inline uint64_t fb_row_ends(const uint64_t *row_starts) {
    return row_starts[0] >> 1 | row_starts[1] << 63;
}

/* Steps are in bytes. Rows that have no gaps on either side go in one piece. */
static inline void fb_copy_rows(void *to, size_t to_step, const void *from, size_t from_step,
                                size_t row_bytes, size_t rows) {
    size_t together = to_step == row_bytes && from_step == row_bytes ? rows : 1;
    for (size_t row = 0; row < rows; row += together) {
        memcpy((uint8_t *)to + row * to_step, (const uint8_t *)from + row * from_step,
               together * row_bytes);
    }
}

/* From a band of the ribbon to the rows of an answer. */
static inline void fb_write_band(const fb_ribbon *ribbon, fb_band band, const void *cells,
                                 size_t cell_bytes, void *answer, size_t stride) {
    size_t row_bytes = ribbon->cols * cell_bytes, step = stride * cell_bytes;
    fb_copy_rows((uint8_t *)answer + band.top * step, step, cells, row_bytes, row_bytes, band.rows);
}

#endif
