/* A growing array of integers, each in as few bytes as all of them need: 1, 2, 4 or 8, and none
 * while they are all 0. It grows with what really arrives, so a header that lies allocates little.
 */
#ifndef FLOODBENCH_FORMATS_STORE_H
#define FLOODBENCH_FORMATS_STORE_H

#include <floodbench.h>

/* Pixels are converted in batches of at most so many samples. */
enum { FB_BATCH = 1024 };

typedef struct fb_store {
    void **block;           /* where its owner keeps the block from malloc, or NULL before one */
    size_t count, total;    /* the integers so far, and in the end */
    size_t width, capacity; /* in bytes */
    uint64_t magnitudes;    /* all integers or-ed together, the negative ones complemented */
    bool negative;          /* one is, so they are kept in two's complement */
} fb_store;

/* Those that return a bool or a pointer fail only for lack of memory, or past `total`. */
bool fb_store_add(fb_store *store, const uint64_t *integers, size_t count, bool with_sign);
/* Where to put `count` more, in a store whose width is 1. */
uint8_t *fb_store_extend(fb_store *store, size_t count);
void fb_store_load(const fb_store *store, size_t start, size_t count, uint64_t *integers);
void fb_store_free(fb_store *store);

/* Places in a grid: `rows` by `cols` of them, from the index `start` on, by these steps. */
typedef struct fb_lattice {
    size_t start, rows, cols;
    ptrdiff_t row_step, col_step;
} fb_lattice;

/* Moves the integers, in their order, to the places of one lattice after the other. */
bool fb_store_scatter(fb_store *store, const fb_lattice *lattices, size_t count);

/* Reads `count` unsigned integers of 1, 2, 4 or 8 bytes. */
void fb_load_words(const uint8_t *bytes, size_t width, bool big_endian, size_t count,
                   uint64_t *words);

#endif
