#include "formats/raster/store.h"

#include "formats/case.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a word's first bytes must be its lowest");

enum { FIRST_CAPACITY = 1 << 20 };

/* Calls an inlined function with `width` as a constant, so that each width gets its own loop. */
#define WITH_WIDTH(function, width, ...)                                                           \
    ((width) == 1   ? function(1, __VA_ARGS__)                                                     \
     : (width) == 2 ? function(2, __VA_ARGS__)                                                     \
     : (width) == 4 ? function(4, __VA_ARGS__)                                                     \
                    : function(8, __VA_ARGS__))
#define INLINED static inline __attribute__((always_inline))

INLINED void load_words(size_t width, const uint8_t *bytes, bool big_endian, size_t count,
                        uint64_t *words) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        memcpy(&word, bytes + i * width, width);
        words[i] = big_endian ? __builtin_bswap64(word) >> (64 - 8 * width) : word;
    }
}

INLINED void store_words(size_t width, uint8_t *bytes, const uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        memcpy(bytes + i * width, &words[i], width);
    }
}

INLINED void scatter_words(size_t width, const uint8_t *from, uint8_t *to, fb_lattice places) {
    for (ptrdiff_t row = 0; row < (ptrdiff_t)places.rows; row++) {
        for (ptrdiff_t col = 0; col < (ptrdiff_t)places.cols; col++, from += width) {
            const size_t offset = (size_t)(row * places.row_step + col * places.col_step);
            memcpy(to + (places.start + offset) * width, from, width);
        }
    }
}

void fb_load_words(const uint8_t *bytes, size_t width, bool big_endian, size_t count,
                   uint64_t *words) {
    WITH_WIDTH(load_words, width, bytes, big_endian, count, words);
}

static uint8_t *place_of(const fb_store *store, size_t index, size_t width) {
    return (uint8_t *)*store->block + index * width;
}

void fb_store_load(const fb_store *store, size_t start, size_t count, uint64_t *integers) {
    if (store->width == 0) {
        memset(integers, 0, count * sizeof *integers);
        return;
    }
    fb_load_words(place_of(store, start, store->width), store->width, false, count, integers);
    for (size_t i = 0; store->negative && i < count; i++) {
        integers[i] = fb_extend_sign(integers[i], store->width);
    }
}

static bool make_room(fb_store *store, size_t more, size_t width) {
    const size_t needed = (store->count + more) * width, all = store->total * width;
    if (needed <= store->capacity) {
        return true;
    }
    if (needed > all) {
        return false;
    }
    size_t wanted = FIRST_CAPACITY;
    while (wanted < needed) {
        wanted *= 2;
    }
    store->capacity = wanted < all ? wanted : all;
    void *block = realloc(*store->block, store->capacity);
    *store->block = block ? block : *store->block;
    return block != NULL;
}

/* In place, so from the last batch to the first. */
static void widen(fb_store *store, size_t width) {
    for (size_t end = store->count, count = 0; end > 0; end -= count) {
        uint64_t integers[FB_BATCH];
        count = end < FB_BATCH ? end : FB_BATCH;
        fb_store_load(store, end - count, count, integers);
        WITH_WIDTH(store_words, width, place_of(store, end - count, width), integers, count);
    }
    store->width = width;
}

bool fb_store_add(fb_store *store, const uint64_t *integers, size_t count, bool with_sign) {
    const uint64_t signs = with_sign ? UINT64_MAX : 0;
    uint64_t magnitudes = store->magnitudes, any_sign = store->negative;
    for (size_t i = 0; i < count; i++) {
        const uint64_t sign = -(integers[i] >> 63) & signs;
        magnitudes |= integers[i] ^ sign;
        any_sign |= sign;
    }
    const bool negative = any_sign != 0;
    size_t width = store->width == 0 && (magnitudes || negative) ? 1 : store->width;
    while (width > 0 && width < 8 && magnitudes >> (8 * width - negative)) {
        width *= 2;
    }
    if (width > 0 && !make_room(store, count, width)) {
        return false;
    }
    if (width > store->width) {
        widen(store, width);
    }
    if (width > 0) {
        WITH_WIDTH(store_words, width, place_of(store, store->count, width), integers, count);
    }
    store->count += count;
    store->magnitudes = magnitudes;
    store->negative = negative;
    return true;
}

uint8_t *fb_store_extend(fb_store *store, size_t count) {
    if (!make_room(store, count, 1)) {
        return NULL;
    }
    store->count += count;
    return place_of(store, store->count - count, 1);
}

bool fb_store_scatter(fb_store *store, const fb_lattice *lattices, size_t count) {
    if (store->width == 0 || store->count == 0) {
        return true;
    }
    uint8_t *moved = malloc(store->count * store->width);
    if (!moved) {
        return false;
    }
    for (size_t i = 0, done = 0; i < count; i++) {
        WITH_WIDTH(scatter_words, store->width, place_of(store, done, store->width), moved,
                   lattices[i]);
        done += lattices[i].rows * lattices[i].cols;
    }
    free(*store->block);
    *store->block = moved;
    return true;
}

void fb_store_free(fb_store *store) {
    free(*store->block);
    *store->block = NULL;
}
