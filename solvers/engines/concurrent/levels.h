/* levelbfs: level-synchronous breadth-first search, direction-optimising.
 *
 * Output: a mark on each cell that the sources reach.
 *
 * Method: a level turns the frontier into the next one, and a barrier ends it. The frontier's size
 * chooses one of three ways.
 *
 * - Narrow: one thread goes through a plain queue, since a barrier would cost more than the level.
 * - Top-down: each thread takes a share of the frontier, marks the unmarked neighbours, and lists
 *   them in a queue of its own. That is its next share, unless the queues have grown uneven. It
 *   claims a cell by compare-and-swap, but only in rows that another share can reach too.
 * - Bottom-up: every unmarked cell looks for a marked neighbour. That is a pass over the grid, but
 *   one without branches or claims. It pays where there are many sources.
 *
 * Invariant: between levels, a marked cell with an unmarked neighbour in its region is in the
 * frontier. Each cell is in one frontier at most, once.
 *
 * Sources: Beamer, Asanovic and Patterson, "Direction-optimizing breadth-first search" (2012), as
 * in src/bfs.cc of the GAP benchmark suite, github.com/sbeamer/gapbs. Its second threshold is not
 * needed here: both directions give a queue, so a switch costs nothing. */
#ifndef FLOODBENCH_ENGINES_CONCURRENT_LEVELS_H
#define FLOODBENCH_ENGINES_CONCURRENT_LEVELS_H

#include "core/team.h"
#include "engines/padded.h"
#include "simd/bits.h"

/* What the padded grid of states holds. */
typedef enum fb_state_kind {
    FB_WORDS_4, /* 32 bits, with 4 neighbours */
    FB_WORDS_8, /* the same with 8 */
    FB_LETTERS, /* 16 bits, of which the low 8 are a letter that a mark keeps */
    FB_BYTES    /* 8 bits; a search ends once its goal is marked */
} fb_state_kind;

/* Calls function(arguments, kind) with the kind as a constant. */
#define FB_WITH_KIND(kind, function, ...)                                                          \
    ((kind) == FB_WORDS_4   ? function(__VA_ARGS__, FB_WORDS_4)                                    \
     : (kind) == FB_WORDS_8 ? function(__VA_ARGS__, FB_WORDS_8)                                    \
     : (kind) == FB_LETTERS ? function(__VA_ARGS__, FB_LETTERS)                                    \
                            : function(__VA_ARGS__, FB_BYTES))

/* A state is unmarked if it equals `unmarked`, but for its letter. Marking flips the bits of
 * `flip`. A neighbour leads to the cell if it has the cell's marked state, in the bits of
 * `leading`. */
typedef struct fb_marking {
    uint32_t unmarked, flip, leading;
} fb_marking;

/* One thread's part of a frontier: where it lies in the array, and bounds on its cells. */
typedef struct fb_queue {
    _Alignas(64) uint32_t first;
    uint32_t end, least, greatest;
} fb_queue;

/* The queues of all threads, in one array with gaps. */
typedef struct fb_frontier {
    uint32_t *cells;
    fb_queue *queues;
    uint32_t queue_count, size;
} fb_frontier;

typedef struct fb_level_search {
    const fb_team *team;
    fb_state_kind kind;
    void *states;
    fb_padded layout;
    uint32_t rows, goal;
    uint32_t least_shared, least_bottom_up, least_wide; /* frontiers; the last is the lesser */
    fb_frontier spare;                                  /* a level fills it, and swaps */
    uint64_t levels, shared_levels, bottom_up_levels;
} fb_level_search;

/* Both are false if memory runs out. The states are not set, and the frontier is empty. */
bool fb_level_search_create(fb_level_search *search, const fb_team *team, const fb_grid *grid,
                            fb_state_kind kind);
bool fb_frontier_create(fb_frontier *frontier, const fb_level_search *search);
/* Sets every byte of the states above and below the grid. Whoever copies a row sets the state
 * before it. */
void fb_paint_border_rows(const fb_level_search *search, int byte);
/* Passes its counts of levels to fb_count. */
void fb_count_levels(const fb_level_search *search);

/* Makes the frontier one queue, from these entries of its array. */
static inline void fb_set_frontier(fb_frontier *frontier, uint32_t first, uint32_t end) {
    frontier->queues[0] = (fb_queue){first, end, 0, UINT32_MAX};
    frontier->queue_count = 1;
    frontier->size = end - first;
}

typedef void fb_cells_task(void *job, const uint32_t *cells, uint32_t count, bool shared);
/* Runs `task` on stretches that hold each cell of the frontier once: on all threads if it is wide.
 */
void fb_visit_frontier(const fb_level_search *search, const fb_frontier *frontier,
                       fb_cells_task *task, void *job);

/* One level. */
void fb_advance(fb_level_search *search, fb_frontier *frontier, fb_marking marking);
/* One level that needs no frontier: all that is marked counts as one. */
void fb_advance_bottom_up(fb_level_search *search, fb_frontier *frontier, fb_marking marking);
/* The same for FB_BYTES, where only the candidates can have a marked neighbour. */
void fb_advance_into(fb_level_search *search, const fb_frontier *candidates, fb_frontier *frontier,
                     fb_marking marking);
/* Makes the spare frontier, which has been filled in so many parts, the next one. */
void fb_end_level(fb_level_search *search, fb_frontier *frontier, uint32_t parts);
/* Levels until the frontier is empty, or the goal is marked. Returns how many cells they marked. */
uint32_t fb_exhaust(fb_level_search *search, fb_frontier *frontier, fb_marking marking);

/* ---- Narrow levels. They are inline, since most regions are small and never have others. ---- */

FB_ALWAYS_INLINE uint32_t fb_state(const void *states, size_t cell, fb_state_kind kind) {
    return kind == FB_BYTES     ? ((const uint8_t *)states)[cell]
           : kind == FB_LETTERS ? ((const uint16_t *)states)[cell]
                                : ((const uint32_t *)states)[cell];
}

FB_ALWAYS_INLINE void fb_set_state(void *states, size_t cell, uint32_t state, fb_state_kind kind) {
    if (kind == FB_BYTES) {
        ((uint8_t *)states)[cell] = (uint8_t)state;
    } else if (kind == FB_LETTERS) {
        ((uint16_t *)states)[cell] = (uint16_t)state;
    } else {
        ((uint32_t *)states)[cell] = state;
    }
}

/* Marks the cell's unmarked neighbours, lists them from `tail` on, and returns the new tail. */
FB_ALWAYS_INLINE uint32_t *fb_expand_cell(void *states, uint32_t width, uint32_t cell,
                                          uint32_t *tail, fb_marking marking, fb_state_kind kind) {
    const uint32_t unmarked =
        kind == FB_LETTERS ? fb_state(states, cell, kind) ^ marking.flip : marking.unmarked;
    const uint32_t above = cell - width, below = cell + width;
    const uint32_t around[8] = {above,     cell - 1,  cell + 1,  below,
                                above - 1, above + 1, below - 1, below + 1};
    const int ways = kind == FB_WORDS_8 ? 8 : 4;
#pragma GCC unroll 8
    for (int way = 0; way < ways; way++) {
        if (fb_state(states, around[way], kind) == unmarked) {
            fb_set_state(states, around[way], unmarked ^ marking.flip, kind);
            *tail++ = around[way];
        }
    }
    return tail;
}

/* Goes on from the first `count` cells of the queue, until a level is empty or wide, and returns
 * where that one lies. */
FB_ALWAYS_INLINE fb_range fb_run_narrow_levels(fb_level_search *search, uint32_t *queue,
                                               uint32_t count, fb_marking marking,
                                               fb_state_kind kind) {
    void *states = search->states;
    const uint32_t width = search->layout.width, goal = search->goal;
    const ptrdiff_t least_wide = search->least_wide;
    uint32_t *head = queue, *tail = queue + count, *level_end = tail, levels = 0;
    while (head < tail) {
        const uint32_t cell = *head++;
        tail = fb_expand_cell(states, width, cell, tail, marking, kind);
        /* No branch on the end of a level, which would often be mispredicted. */
        const bool level_ends = head == level_end;
        levels += level_ends;
        level_end = level_ends ? tail : level_end;
        if (__builtin_expect(level_end - head >= least_wide, 0) ||
            (kind == FB_BYTES && cell == goal)) {
            break;
        }
    }
    search->levels += levels;
    return (fb_range){(uint32_t)(head - queue), (uint32_t)(tail - queue)};
}

/* A whole search from one unmarked cell. Returns how many cells it marked, that one too. */
FB_ALWAYS_INLINE uint32_t fb_search_from(fb_level_search *search, fb_frontier *frontier,
                                         uint32_t source, fb_marking marking, fb_state_kind kind) {
    fb_set_state(search->states, source, marking.unmarked ^ marking.flip, kind);
    frontier->cells[0] = source;
    const fb_range rest = fb_run_narrow_levels(search, frontier->cells, 1, marking, kind);
    if (rest.first == rest.end) {
        return rest.end;
    }
    fb_set_frontier(frontier, rest.first, rest.end);
    return rest.end + fb_exhaust(search, frontier, marking);
}

#endif
