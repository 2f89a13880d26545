/* What bitset's floods leave for the pass that renumbers their strips. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_BITSET_H
#define FLOODBENCH_PROBLEMS_LABEL_BITSET_H

#include "engines/flood_strips.h"
#include "problems/label/packed.h"

/* A strip's pieces are in the order of their labels. */
typedef struct fb_labelled_piece {
    uint32_t label; /* within its strip */
    uint32_t top;   /* no cell of it lies above this row of the grid */
    uint32_t final_label;
} fb_labelled_piece;

/* How a strip's labels become final. A piece that is not its region's first is "demoted", and only
 * there does the amount to add change. So a table covers the labels from `least` to `most`, which
 * lie just outside the demoted ones, and any other label goes by the nearer end. */
typedef struct fb_numbering {
    uint32_t regions; /* of the strip by itself */
    uint32_t before;  /* the regions that start in earlier strips */
    uint32_t least, most;
    uint32_t *additions;
    uint32_t first_changed_row;
} fb_numbering;

typedef struct fb_painting {
    fb_floods floods;
    fb_answer *answer;
    fb_labelled_piece *pieces;
    fb_numbering *numberings;
} fb_painting;

/* Joins the pieces, and makes the answer's labels and their count those of the whole grid. */
bool fb_renumber_strips(fb_painting *work, fb_context *context) FB_PER_SET(fb_renumber_strips);

#endif
