#include "engines/scan_fill.h"

#include "engines/estimate.h"
#include "engines/run_fill.h"

#define NO_ROWS ((fb_row_range){UINT32_MAX, 0})

enum { LANES = FB_LONG_LANES, ROWS_PACKED_AHEAD = 8, ROWS_SKIPPED_PER_VISIT = 16 };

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

/* Packs a row and those next to it, and some more while it is there. */
static __attribute__((noinline)) void pack_around(const fb_scan_fill *fill, fb_scan *scan,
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

static inline void make_ready(const fb_scan_fill *fill, fb_scan *scan, uint32_t row) {
    if (row <= scan->ready.first || row + 1 >= scan->ready.end) {
        pack_around(fill, scan, row);
    }
}

/* ---- Seeding ---- */

/* Adds `cells` to a vector of reached ones, and returns whether any is new. */
FB_ALWAYS_INLINE bool offer(uint64_t *reached, fb_longs cells) {
    fb_longs before = load_words(reached);
    fb_store(reached, (fb_bytes)(before | cells));
    return fb_any((fb_bytes)(cells & ~before));
}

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

FB_ALWAYS_INLINE const uint64_t *open_between(const fb_scan_fill *fill, uint32_t from, uint32_t to,
                                              bool by_value) {
    return by_value ? fill->up + fb_max(from, to) * fill->pitch : fb_members_row(fill->plane, to);
}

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

static bool is_idle(const fb_scan *scan) {
    return is_empty(scan->ahead) && is_empty(scan->behind);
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

/* ---- Guessing ---- */

void fb_start_guessing(fb_scan_fill *fill) {
    if (fill->plane->rule.by_value) {
        return;
    }
    /* A guess must not slow the fill, so the caller, whose cache has the grid, keeps that. */
    for (uint32_t strip = fill->strips.count; strip-- > 0;) {
        fill->scans[strip].guessing = is_empty(fill->scans[strip].ready);
        fill->own_strip = fill->scans[strip].guessing ? fill->own_strip : strip;
    }
}

/* The longest run within a word is the likeliest to be in a large region. */
static void seed_guess(const fb_scan_fill *fill, fb_scan *scan, uint32_t row) {
    make_ready(fill, scan, row);
    const uint64_t *members = fb_members_row(fill->plane, row);
    uint64_t best_starts = 0;
    size_t best_word = 0;
    for (size_t word = 0, longest = 0; word < fill->plane->words && longest < 64; word++) {
        size_t length = 1;
        for (uint64_t starts = members[word]; starts; starts &= starts >> 1, length++) {
            if (length > longest) {
                longest = length;
                best_starts = starts;
                best_word = word;
            }
        }
    }
    if (best_starts) {
        fb_reached_row(fill, row)[best_word] = best_starts & -best_starts;
        make_pending(pending_row(fill, row), best_word / LANES, true);
        scan->behind = with_row(scan->behind, row);
    }
}

static void drop_guess(fb_scan *scan) {
    *scan = (fb_scan){scan->own, NO_ROWS, NO_ROWS, NO_ROWS, .upwards = true};
}

/* Decides on the target's guess if `cells` pass into its row `to`. */
static void check_guess(const fb_scan_fill *fill, const uint64_t *cells, fb_scan *target,
                        uint32_t to) {
    bool is_ready = holds(target->ready, to), enters = false;
    if (!is_ready) {
        fb_pack_members(fill->plane, to);
    }
    for (size_t word = 0; word < fill->plane->words && target->guessing; word++) {
        enters |= (cells[word] & fb_members_row(fill->plane, to)[word]) != 0;
        target->guessing = !is_ready || !(cells[word] & fb_reached_row(fill, to)[word]);
    }
    if (target->guessing && enters) {
        drop_guess(target);
    }
}

/* ---- Rounds ---- */

typedef struct scan_round {
    const fb_scan_fill *fill;
    size_t visits;
    uint32_t seeded_scans; /* still running; the guesses stop with the last */
} scan_round;

static fb_scan *scan_of_task(const fb_scan_fill *fill, uint32_t task) {
    return &fill->scans[(task + fill->own_strip) % fill->strips.count];
}

static void scan_strip(void *job, uint32_t task) {
    scan_round *round = job;
    const fb_scan_fill *fill = round->fill;
    fb_scan *scan = scan_of_task(fill, task);
    if (scan->guessing && is_empty(scan->ready)) {
        bool below = scan > fill->scans + fill->own_strip;
        seed_guess(fill, scan, below ? scan->own.first : scan->own.end - 1);
    }
    if (is_idle(scan)) {
        return;
    }
    scan->is_counted = false;
    if (fill->plane->rule.by_value) {
        scan_rows(fill, scan, scan->visits + round->visits, &round->seeded_scans, true);
    } else {
        scan_rows(fill, scan, scan->visits + round->visits, &round->seeded_scans, false);
    }
    if (!scan->guessing) {
        __atomic_fetch_sub(&round->seeded_scans, 1, __ATOMIC_RELAXED);
    }
}

/* Seeds row `to` from row `from`, which is across a seam. */
static void cross_seam(const fb_scan_fill *fill, const fb_scan *source, uint32_t from,
                       fb_scan *target, uint32_t to) {
    const uint64_t *cells = fb_reached_row(fill, from);
    if (source->guessing || !holds(source->ready, from)) {
        return;
    }
    if (target->guessing) {
        check_guess(fill, cells, target, to);
    }
    for (size_t word = 0; !target->guessing && word < fill->pitch; word += LANES) {
        if (!fb_any(fb_load(cells + word))) {
            continue;
        }
        make_ready(fill, target, to);
        const uint64_t *open = open_between(fill, from, to, fill->plane->rule.by_value);
        if (offer(fb_reached_row(fill, to) + word,
                  load_words(cells + word) & load_words(open + word))) {
            make_pending(pending_row(fill, to), word / LANES, true);
            target->behind = with_row(target->behind, to);
        }
    }
}

/* A sweep each way, so that a guess that proves right passes its cells on, and back, at once. */
static void cross_seams(const fb_scan_fill *fill) {
    fb_scan *end = fill->scans + fill->strips.count;
    for (fb_scan *lower = fill->scans + 1; lower < end; lower++) {
        cross_seam(fill, lower - 1, lower->own.first - 1, lower, lower->own.first);
    }
    for (fb_scan *lower = end - 1; lower > fill->scans; lower--) {
        bool guessed = lower[-1].guessing;
        cross_seam(fill, lower, lower->own.first, lower - 1, lower->own.first - 1);
        if (guessed) {
            cross_seam(fill, lower - 1, lower->own.first - 1, lower, lower->own.first);
        }
    }
}

/* Few pending rows may still lead far. So strips that take turns on one thread get short ones, and
 * have threads in the next round if they use those up. */
static void scan_strips(fb_scan_fill *fill, size_t visits) {
    enum { SHORT_ROUND = 256, VISITS_PER_ROW = 2 };
    scan_round round = {.fill = fill};
    size_t rows = 0, guesses = 0;
    for (const fb_scan *scan = fill->scans; scan < fill->scans + fill->strips.count; scan++) {
        guesses += scan->guessing && (is_empty(scan->ready) || !is_idle(scan));
        round.seeded_scans += !scan->guessing && !is_idle(scan);
        rows += length_of(scan->ahead) + length_of(scan->behind);
    }
    round.visits = visits / fb_max(round.seeded_scans, 1) + 1;
    if (round.seeded_scans + guesses > 1) {
        size_t expected = fb_lesser(visits, VISITS_PER_ROW * rows + 2 * fill->last_round);
        if (fb_worth_sharing(fill->strips, fb_steps_of(expected * FB_COST_OF_SCAN_VISIT))) {
            fb_each_strip(fill->strips, scan_strip, &round);
            return;
        }
        round.visits = fb_lesser(round.visits, SHORT_ROUND + fill->last_round);
    }
    for (uint32_t task = 0; task < fill->strips.count; task++) {
        if (!scan_of_task(fill, task)->guessing) {
            scan_strip(&round, task);
        }
    }
}

bool fb_scan_round(fb_scan_fill *fill, size_t visits) {
    fb_scan *end = fill->scans + fill->strips.count;
    scan_strips(fill, visits);
    cross_seams(fill);
    bool complete = true;
    fill->last_round = 0;
    for (fb_scan *scan = fill->scans; scan < end; scan++) {
        if (!scan->guessing) {
            fill->last_round += scan->visits + 1;
            scan->visits = 0;
            complete &= is_idle(scan);
        }
    }
    fill->work += fill->last_round;
    for (fb_scan *scan = fill->scans; complete && scan < end; scan++) {
        if (scan->guessing) {
            drop_guess(scan);
        }
    }
    return complete;
}

static void count_strip(void *job, uint32_t task) {
    const fb_scan_fill *fill = job;
    fb_scan *scan = scan_of_task(fill, task);
    if (scan->guessing || scan->is_counted) {
        return;
    }
    fb_longs counts = {0};
    for (size_t word = scan->ready.first * fill->pitch; word < scan->ready.end * fill->pitch;
         word += LANES) {
        counts += fb_count_lane_bits(load_words(fill->reached + word));
    }
    scan->reached = fb_prefix_sums(counts)[LANES - 1];
    scan->is_counted = true;
}

size_t fb_count_reached(fb_scan_fill *fill) {
    const fb_scan *end = fill->scans + fill->strips.count;
    size_t other_rows = 0, reached = 0;
    for (const fb_scan *scan = fill->scans; scan < end; scan++) {
        bool counts = !scan->guessing && !scan->is_counted && scan != scan_of_task(fill, 0);
        other_rows += counts ? length_of(scan->ready) : 0;
    }
    fb_each_strip_sized(fill->strips, other_rows * fill->pitch, count_strip, fill);
    for (const fb_scan *scan = fill->scans; scan < end; scan++) {
        reached += scan->reached;
    }
    return reached;
}
