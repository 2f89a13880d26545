/* The rounds of a scan fill: its threads, seams, guesses and budget. */
#include "engines/estimate.h"
#include "engines/scan_strip.h"

/* ---- Guessing ---- */

/* In the strips where nothing is reached yet. With many letters, a guess would seldom be right. */
static void start_guessing(fb_scan_fill *fill) {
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
    const fb_scan_budget *budget; /* if the one seeded scan goes on as long as that lasts */
    size_t visits, reached_elsewhere;
    uint32_t seeded_scans; /* still running; the guesses stop with the last */
} scan_round;

static size_t count_reached(const fb_scan_fill *fill, fb_scan *scan) {
    if (!scan->is_counted) {
        fb_longs counts = {0};
        for (size_t word = scan->ready.first * fill->pitch; word < scan->ready.end * fill->pitch;
             word += LANES) {
            counts += fb_count_lane_bits(load_words(fill->reached + word));
        }
        scan->reached = fb_prefix_sums(counts)[LANES - 1];
        scan->is_counted = true;
    }
    return scan->reached;
}

/* A fill that only just pays its way is slowing down, and gets none. */
static size_t visits_left(const fb_scan_budget *budget, size_t work, size_t reached) {
    size_t total = budget->opening +
                   fb_scale(budget->earned, fb_lesser(reached, budget->members), budget->members);
    return total > work + work / 8 ? total - work : 0;
}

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
    size_t visits = scan->guessing && round->budget ? round->budget->earned : round->visits;
    do {
        fb_scan_strip(fill, scan, visits, &round->seeded_scans);
    } while (round->budget && !scan->guessing && !is_idle(scan) &&
             (visits = visits_left(round->budget, fill->work + scan->visits,
                                   round->reached_elsewhere + count_reached(fill, scan))));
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
static void scan_strips(fb_scan_fill *fill, const fb_scan_budget *budget, size_t visits) {
    enum { SHORT_ROUND = 256, VISITS_PER_ROW = 2 };
    scan_round round = {.fill = fill};
    size_t rows = 0, guesses = 0;
    for (const fb_scan *scan = fill->scans; scan < fill->scans + fill->strips.count; scan++) {
        guesses += scan->guessing && (is_empty(scan->ready) || !is_idle(scan));
        round.seeded_scans += !scan->guessing && !is_idle(scan);
        round.reached_elsewhere += !scan->guessing && is_idle(scan) ? scan->reached : 0;
        rows += length_of(scan->ahead) + length_of(scan->behind);
    }
    round.visits = visits / fb_max(round.seeded_scans, 1) + 1;
    if (round.seeded_scans + guesses > 1) {
        size_t expected = fb_lesser(visits, VISITS_PER_ROW * rows + 2 * fill->last_round);
        bool leads_guesses = round.seeded_scans == 1;
        expected = leads_guesses ? budget->earned / 2 : expected;
        if (fb_worth_sharing(fill->strips, fb_steps_of(expected * FB_COST_OF_SCAN_VISIT))) {
            round.budget = leads_guesses ? budget : NULL;
            fb_each_strip(fill->strips, scan_strip, &round);
            return;
        }
        round.visits =
            fb_lesser(round.visits, leads_guesses ? visits : SHORT_ROUND + fill->last_round);
    }
    for (uint32_t task = 0; task < fill->strips.count; task++) {
        if (!scan_of_task(fill, task)->guessing) {
            scan_strip(&round, task);
        }
    }
}

/* Shares about `visits` visits among the strips, and returns whether the fill is complete. */
static bool run_round(fb_scan_fill *fill, const fb_scan_budget *budget, size_t visits) {
    fb_scan *end = fill->scans + fill->strips.count;
    scan_strips(fill, budget, visits);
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
    if (!scan->guessing) {
        count_reached(fill, scan);
    }
}

static size_t count_all_reached(fb_scan_fill *fill) {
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

bool fb_scan_on_budget(fb_scan_fill *fill, fb_scan_budget budget) {
    for (size_t limit = budget.opening; !run_round(fill, &budget, limit - fill->work);) {
        if (fill->work < limit) {
            continue;
        }
        size_t visits = visits_left(&budget, fill->work, count_all_reached(fill));
        if (!visits) {
            return false;
        }
        if (limit == budget.opening) {
            start_guessing(fill);
        }
        limit = fill->work + visits;
    }
    return true;
}
