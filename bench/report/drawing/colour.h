/* Colours as 0xRRGGBB. All arithmetic is on integers, so every platform gives the same ones. */
#ifndef FLOODBENCH_DRAWING_COLOUR_H
#define FLOODBENCH_DRAWING_COLOUR_H

#include <stdint.h>

typedef uint32_t rgb;

enum { BLACK = 0x000000, WHITE = 0xffffff, CHANNELS = 3 };

/* Channel 0 is red, 1 green and 2 blue. */
static inline uint32_t channel_of(rgb colour, int channel) {
    return colour >> (16 - 8 * channel) & 0xff;
}

/* The colour `part / whole` of the way from one to the other. */
rgb blend(rgb from, rgb to, uint64_t part, uint64_t whole);
/* From pale yellow through red to dark violet. It darkens steadily, so it reads in grey too. */
rgb ramp_colour(uint64_t part, uint64_t whole);
/* A bright colour, far in hue from those of nearby numbers. */
rgb distinct_colour(uint32_t number);
/* Black or white, whichever reads better on the background. */
rgb ink_on(rgb background);

#endif
