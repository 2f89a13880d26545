/* What a volume adds to the run forest.
 *
 * A row of a volume's plane is a whole layer: its rows, end to end, each in whole words. So vectors
 * are full however short those rows are, and link.c joins each cell to the one on its left and the
 * one in front, as it joins a flat grid's to the left and above. This finds the contacts that are
 * left: those between a layer's rows, and those across edges and corners. */
#ifndef FLOODBENCH_ENGINES_LAYERS_H
#define FLOODBENCH_ENGINES_LAYERS_H

#include "engines/forest.h"
#include "engines/packer.h"

/* A face of a member is open if the cell behind it has another value. */
enum { FB_FACE_BEFORE, FB_FACE_AFTER, FB_FACES_ON_AXIS };

/* A bit for each cell of a layer. Each array has zeros for a row and a word beyond both ends. */
typedef struct fb_layer_bits {
    uint64_t *left, *up; /* it equals that neighbour; noise for cells that are no members */
    uint64_t *across[FB_FACES_ON_AXIS], *down[FB_FACES_ON_AXIS]; /* its open faces */
} fb_layer_bits;

/* Goes through the layers of one strip, from the front. */
typedef struct fb_layer_joiner {
    const fb_forest *forest;
    fb_packer packer;
    fb_layer_bits here, in_front;
    uint64_t *same_in_front;             /* the cell equals the one in front, be both background */
    uint64_t *open_front, *open_back;    /* the latter of the layer in front */
    uint64_t *past_first_col, *contacts; /* a mask, and scratch */
} fb_layer_joiner;

fb_layer_joiner fb_start_layers(const fb_forest *forest, uint32_t strip)
    FB_PER_SET(fb_start_layers);

/* Packs the next layer and compares its cells with their neighbours. */
fb_joins fb_join_layer(fb_layer_joiner *joiner, uint32_t layer, bool with_front)
    FB_PER_SET(fb_join_layer);
/* The same for a layer that is packed already, and the one in front. */
fb_joins fb_join_seam(fb_layer_joiner *joiner, uint32_t layer) FB_PER_SET(fb_join_seam);

/* Unites own[i] with others[i], for each i below `count`. */
typedef void fb_pair_uniter(void *sets, const uint32_t *own, const uint32_t *others, size_t count);

enum { FB_WITHIN_LAYER = 1, FB_WITH_FRONT = 2 };

/* Passes on the remaining contacts of the layer that was joined last, once it has its nodes.
 * `which` has the flags above. */
void fb_unite_layer(fb_layer_joiner *joiner, uint32_t layer, unsigned which, fb_pair_uniter *unite,
                    void *sets) FB_PER_SET(fb_unite_layer);

/* The words of scratch that a strip needs: a whole number of cache lines. */
size_t fb_layer_join_words(const fb_plane *plane) FB_PER_SET(fb_layer_join_words);

#endif
