/* The scans of one strip. */
#include "engines/scan_strip.h"

#include "engines/run_fill.h"

enum { ROWS_PACKED_AHEAD = 8, ROWS_SKIPPED_PER_VISIT = 16 };

bool fb_scan_fill_create(fb_scan_fill *fill, const fb_plane *plane, fb_strips strips,
                         fb_context *context) {
    size_t pitch = fb_row_pitch(plane->words), words = pitch * plane->grid.rows;
    *fill = (fb_scan_fill){.plane = plane, .strips = strips, .pitch = pitch};
    fill->pending_pitch = fb_words_for((uint32_t)(pitch / LANES));
    fill->scans = FB_SCRATCH(context, fb_scan, strips.count);
    fill->on_row = FB_SCRATCH(context, uint64_t, 2 * pitch);
    fill->pending = FB_SCRATCH(context, uint64_t, fill->pending_pitch * plane->grid.rows);
    fill->reached = FB_SCRATCH(context, uint64_t, plane->rule.by_value ? 3 * words : words);
    if (!fill->scans || !fill->on_row || !fill->pending || !fill->reached) {
        return false;
    }
    if (plane->rule.by_value) {
        fill->left = fill->reached + words;
        fill->up = fill->left + words;
    }
    fill->empty = fill->on_row + pitch;
    memset(fill->on_row, 0, 2 * pitch * sizeof(uint64_t));
    memset(fill->on_row, 0xFF, plane->words * sizeof(uint64_t));
    fill->on_row[plane->words - 1] = fb_last_word_mask(plane->grid.cols);
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        fb_row_range own = {fb_strip_top(strips, strip), fb_strip_top(strips, strip + 1)};
        fill->scans[strip] = (fb_scan){own, NO_ROWS, NO_ROWS, NO_ROWS, .upwards = true};
    }
    return true;
}

/* ---- Packing ---- */

static void pack_rows(const fb_scan_fill *fill, uint32_t first, uint32_t end) {
    const fb_plane *plane = fill->plane;
    uint32_t cols = plane->grid.cols, words = plane->words;
    for (uint32_t row = first; row < end && plane->rule.selects; row++) {
        fb_pack_members(plane, row);
    }
    for (uint32_t row = first; row < end && plane->rule.by_value; row++) {
        const uint8_t *cells = fb_grid_row(&plane->grid, row);
        size_t room = fb_plane_room(plane, row), at = row * fill->pitch;
        fb_compare_rows(cells + 1, cells, 1, cols - 1, room - 1, 1, words, fill->left + at);
        if (row > 0) {
            fb_compare_rows(cells, cells - plane->grid.stride, 1, cols, room, 0, words,
                            fill->up + at);
        }
    }
    memset(fb_reached_row(fill, first), 0, (end - first) * fill->pitch * sizeof(uint64_t));
    memset(pending_row(fill, first), 0, (end - first) * fill->pending_pitch * sizeof(uint64_t));
}

__attribute__((noinline)) void fb_pack_around(const fb_scan_fill *fill, fb_scan *scan,
                                              uint32_t row) {
    uint32_t ahead = fill->plane->words > 64 ? 1 : ROWS_PACKED_AHEAD;
    uint32_t first = row - fb_min(row - scan->own.first, ahead);
    uint32_t end = fb_min(row + 1 + ahead, scan->own.end);
    if (is_empty(scan->ready)) {
        scan->ready = (fb_row_range){first, first};
    }
    if (first < scan->ready.first) {
        pack_rows(fill, first, scan->ready.first);
        scan->ready.first = first;
    }
    if (end > scan->ready.end) {
        pack_rows(fill, scan->ready.end, end);
        scan->ready.end = end;
    }
}

/* ---- Seeding ---- */

void fb_seed_row(fb_scan_fill *fill, uint32_t strip, uint32_t row, const uint64_t *seeds) {
    fb_scan *scan = &fill->scans[strip];
    size_t word = 0, pitch = fill->pitch;
    while (word < pitch && !fb_any(fb_load(seeds + word))) {
        word += LANES;
    }
    if (word == pitch) {
        return;
    }
    make_ready(fill, scan, row);
    uint64_t *reached = fb_reached_row(fill, row), *pending = pending_row(fill, row);
    for (; word < pitch; word += LANES) {
        make_pending(pending, word / LANES, offer(reached + word, load_words(seeds + word)));
    }
    scan->behind = with_row(scan->behind, row);
}

/* ---- Scanning ---- */

/* A row that lies above or below the one being visited. */
typedef struct neighbour {
    uint64_t *reached;
    const uint64_t *open; /* the cells that a reached one passes on to */
    uint64_t seeded;      /* a bit for each vector */
} neighbour;

/* A row of another strip is stood in for by this one, with nothing open. */
FB_ALWAYS_INLINE neighbour neighbour_of(const fb_scan_fill *fill, fb_row_range own, uint32_t row,
                                        uint32_t other, bool by_value) {
    return holds(own, other) ? (neighbour){fb_reached_row(fill, other),
                                           open_between(fill, row, other, by_value), 0}
                             : (neighbour){fb_reached_row(fill, row), fill->empty, 0};
}

/* Seeds the cell across the edge of a vector, which is `bit` of `word`, if it is open. */
FB_ALWAYS_INLINE void cross_edge(uint64_t *reached, uint64_t *pending, size_t word, uint64_t bit,
                                 uint64_t open) {
    if (bit & open & ~reached[word]) {
        reached[word] |= bit;
        make_pending(pending, word / LANES, true);
    }
}

/* Visits the pending vectors among 64 of a row, from vector 64 * `group` on. */
FB_ALWAYS_INLINE size_t visit_vectors(const fb_scan_fill *fill, uint32_t row, size_t group,
                                      neighbour around[2], bool by_value) {
    const uint64_t first_bit = 1, last_bit = first_bit << 63;
    const uint64_t *members = fb_members_row(fill->plane, row);
    const uint64_t *left = by_value ? fill->left + row * fill->pitch : NULL;
    uint64_t *reached = fb_reached_row(fill, row), *pending = pending_row(fill, row);
    uint64_t vectors = pending[group];
    size_t visits = fb_count_bits(vectors), words = fill->plane->words;
    for (; vectors; vectors &= vectors - 1) {
        uint32_t index = fb_lowest_bit(vectors);
        size_t word = (64 * group + index) * LANES, next = word + LANES;
        pending[group] &= ~(first_bit << index);
        fb_longs open = load_words(members + word) & load_words(fill->on_row + word);
        fb_longs joins = by_value ? open & load_words(left + word)
                                  : open & (open << 1 | fb_longs_before((fb_longs){0}, open) >> 63);
        fb_longs cells = fb_fill_runs(load_words(reached + word), joins);
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            fb_longs passed = cells & load_words(around[side].open + word);
            around[side].seeded |= (uint64_t)offer(around[side].reached + word, passed) << index;
        }
        fb_store(reached + word, (fb_bytes)cells);
        if (word > 0) {
            cross_edge(reached, pending, word - 1, cells[0] << 63,
                       by_value ? left[word] << 63 : members[word - 1] & last_bit);
        }
        if (next < words) {
            cross_edge(reached, pending, next, cells[LANES - 1] >> 63,
                       by_value ? left[next] : members[next]);
        }
    }
    return visits;
}

/* Visits a row until none of it is pending. */
FB_ALWAYS_INLINE void visit_row(const fb_scan_fill *fill, fb_scan *scan, uint32_t row,
                                bool by_value) {
    uint64_t *pending = pending_row(fill, row);
    const uint32_t others[2] = {scan->upwards ? row - 1 : row + 1,
                                scan->upwards ? row + 1 : row - 1};
    for (size_t group = 0; group < fill->pending_pitch;) {
        if (!pending[group]) {
            group++;
            continue;
        }
        make_ready(fill, scan, row);
        neighbour around[2] = {neighbour_of(fill, scan->own, row, others[0], by_value),
                               neighbour_of(fill, scan->own, row, others[1], by_value)};
        scan->visits += visit_vectors(fill, row, group, around, by_value);
        if (around[0].seeded) {
            pending_row(fill, others[0])[group] |= around[0].seeded;
            scan->ahead = with_row(scan->ahead, others[0]);
        }
        if (around[1].seeded) {
            pending_row(fill, others[1])[group] |= around[1].seeded;
            scan->behind = with_row(scan->behind, others[1]);
        }
        group -= group > 0 && pending[group - 1];
    }
}

FB_ALWAYS_INLINE void scan_rows(const fb_scan_fill *shared, fb_scan *scan, size_t visits,
                                const uint32_t *seeded_scans, bool by_value) {
    /* Copies, which the stores to rows cannot alias. */
    const fb_plane plane = *shared->plane;
    fb_scan_fill fill = *shared;
    fill.plane = &plane;
    for (size_t rows = 1; scan->visits < visits; rows++) {
        if (is_empty(scan->ahead)) {
            if (is_empty(scan->behind)) {
                return;
            }
            scan->ahead = scan->behind;
            scan->behind = NO_ROWS;
            scan->upwards = !scan->upwards;
        }
        visit_row(&fill, scan, scan->upwards ? --scan->ahead.end : scan->ahead.first++, by_value);
        if (rows % ROWS_SKIPPED_PER_VISIT == 0) {
            scan->visits++;
            if (scan->guessing && !__atomic_load_n(seeded_scans, __ATOMIC_RELAXED)) {
                return;
            }
        }
    }
}

void fb_scan_strip(const fb_scan_fill *fill, fb_scan *scan, size_t visits,
                   const uint32_t *seeded_scans) {
    scan->is_counted = false;
    if (fill->plane->rule.by_value) {
        scan_rows(fill, scan, scan->visits + visits, seeded_scans, true);
    } else {
        scan_rows(fill, scan, scan->visits + visits, seeded_scans, false);
    }
}
