/* What the scans of a strip and the rounds of a fill share. Solvers use scan_fill.h. */
#ifndef FLOODBENCH_ENGINES_SCAN_STRIP_H
#define FLOODBENCH_ENGINES_SCAN_STRIP_H

#include "engines/scan_fill.h"

#define NO_ROWS ((fb_row_range){UINT32_MAX, 0})

enum { LANES = FB_LONG_LANES };

static inline fb_longs load_words(const uint64_t *words) {
    return (fb_longs)fb_load(words);
}

static inline bool is_empty(fb_row_range range) {
    return range.first >= range.end;
}

static inline uint32_t length_of(fb_row_range range) {
    return is_empty(range) ? 0 : range.end - range.first;
}

static inline bool holds(fb_row_range range, uint32_t row) {
    return range.first <= row && row < range.end;
}

static inline fb_row_range with_row(fb_row_range range, uint32_t row) {
    return (fb_row_range){fb_min(range.first, row), fb_max(range.end, row + 1)};
}

static inline uint64_t *pending_row(const fb_scan_fill *fill, uint32_t row) {
    return fill->pending + row * fill->pending_pitch;
}

static inline void make_pending(uint64_t *pending, size_t vector, bool wanted) {
    pending[vector / 64] |= (uint64_t)wanted << vector % 64;
}

/* Packs a row and those next to it, and some more while it is there. */
void fb_pack_around(const fb_scan_fill *fill, fb_scan *scan, uint32_t row)
    FB_PER_SET(fb_pack_around);

static inline void make_ready(const fb_scan_fill *fill, fb_scan *scan, uint32_t row) {
    if (row <= scan->ready.first || row + 1 >= scan->ready.end) {
        fb_pack_around(fill, scan, row);
    }
}

/* Adds `cells` to a vector of reached ones, and returns whether any is new. */
FB_ALWAYS_INLINE bool offer(uint64_t *reached, fb_longs cells) {
    fb_longs before = load_words(reached);
    fb_store(reached, (fb_bytes)(before | cells));
    return fb_any((fb_bytes)(cells & ~before));
}

FB_ALWAYS_INLINE const uint64_t *open_between(const fb_scan_fill *fill, uint32_t from, uint32_t to,
                                              bool by_value) {
    return by_value ? fill->up + fb_max(from, to) * fill->pitch : fb_members_row(fill->plane, to);
}

static inline bool is_idle(const fb_scan *scan) {
    return is_empty(scan->ahead) && is_empty(scan->behind);
}

/* Scans a strip for about so many more visits. A guess also stops once `*seeded_scans` is 0. */
void fb_scan_strip(const fb_scan_fill *fill, fb_scan *scan, size_t visits,
                   const uint32_t *seeded_scans) FB_PER_SET(fb_scan_strip);

#endif
