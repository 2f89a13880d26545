/* A forest over the cells of a grid, which a team builds together: what lockfree and hooking have
 * in common. They differ in how they join trees, and that is the fb_forest_method.
 *
 * A parent never follows its child in raster order. So there is no cycle, whatever the threads do,
 * and a root is its region's first cell. Indices are those of a padded grid (see padded.h) whose
 * lines are the rows of all layers. Index 0 is no cell: it is the parent of all that is closed.
 * A share is a range of lines. */
#ifndef FLOODBENCH_ENGINES_CONCURRENT_CELL_FOREST_H
#define FLOODBENCH_ENGINES_CONCURRENT_CELL_FOREST_H

#include "core/team.h"
#include "engines/padded.h"
#include "simd/bits.h"

/* Which neighbours are in one region. */
typedef enum fb_cell_rule {
    FB_EQUAL_CELLS,   /* any two of one value */
    FB_EQUAL_NONZERO, /* the same, but 0 is closed */
    FB_EVEN_CELLS,    /* any two even ones; odd ones are closed */
    FB_EVEN_SO_FAR    /* the same, but an odd one is a tree of its own, since it may open later */
} fb_cell_rule;

typedef struct fb_cell_forest {
    const fb_team *team;
    fb_grid grid;
    fb_cell_rule rule;
    uint32_t connectivity, lines;
    fb_padded layout;
    uint32_t *parents;
    uint8_t *contacts; /* the method's own scratch; NULL until it needs some */
} fb_cell_forest;

typedef struct fb_forest_method {
    /* Makes a tree of each region, whatever the parents held. False if memory runs out. */
    bool (*build)(fb_cell_forest *forest);
    /* Joins cells that have opened to their even 4-neighbours. `states` is the padded grid. With
     * `shared`, other threads do the same meanwhile. Returns how many compare-and-swaps failed. */
    uint32_t (*add)(const fb_cell_forest *forest, const uint8_t *states, const uint32_t *cells,
                    uint32_t count, bool shared);
} fb_forest_method;

extern const fb_forest_method fb_lockfree, fb_hooking;

/* False if memory runs out. */
bool fb_cell_forest_create(fb_cell_forest *forest, const fb_team *team, const fb_grid *grid,
                           fb_cell_rule rule, uint32_t connectivity);

static inline fb_range fb_lines_of_share(const fb_cell_forest *forest, uint32_t share) {
    return fb_rows_of_share(forest->team, forest->lines, share);
}

/* ---- Parents that other threads may change ----
 * Relaxed order is enough. A stale parent is still in the cell's region, and only a
 * compare-and-swap ends a root's being one. */

static inline uint32_t fb_parent(const uint32_t *parents, uint32_t cell) {
    return __atomic_load_n(parents + cell, __ATOMIC_RELAXED);
}

static inline void fb_set_parent(uint32_t *parents, uint32_t cell, uint32_t parent) {
    __atomic_store_n(parents + cell, parent, __ATOMIC_RELAXED);
}

/* Fails if the parent is `old` no more. Unless it is `shared`, nothing can have changed it. */
FB_ALWAYS_INLINE bool fb_swap_parent(uint32_t *parents, uint32_t cell, uint32_t old,
                                     uint32_t parent, bool shared) {
    if (!shared) {
        fb_set_parent(parents, cell, parent);
        return true;
    }
    return __atomic_compare_exchange_n(parents + cell, &old, parent, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}

/* ---- Edges ---- */

/* A cell's contacts: the neighbours that are in its region, in its own line and in an earlier one.
 */
enum { FB_LEFT = 1, FB_UP = 2, FB_UP_LEFT = 4, FB_UP_RIGHT = 8, FB_OPEN = 16 };
enum { FB_UPWARDS = FB_UP | FB_UP_LEFT | FB_UP_RIGHT };

/* Writes a byte for each cell of `line`. `wanted` says which of FB_UPWARDS to look for, in the line
 * that lies `back` lines before. */
void fb_find_contacts(const fb_cell_forest *forest, uint32_t line, uint32_t back, uint32_t wanted,
                      uint8_t *contacts);

/* The contacts with the row above that the connectivity allows. */
static inline uint32_t fb_upward_contacts(const fb_cell_forest *forest) {
    return forest->connectivity <= 6 ? FB_UP : FB_UPWARDS;
}

/* Gives each cell of the line its first parent: that of its first contact among `wanted`, or else
 * itself. No other thread may be at work on this line or on those contacts. */
void fb_start_line(const fb_cell_forest *forest, uint32_t line, const uint8_t *contacts,
                   uint32_t wanted);

/* ---- From trees to regions ---- */

/* A piece is the part of a tree that hangs from one cell within a share. Its top is a root, or has
 * its parent in an earlier share. A share's pieces have numbers within its range of indices. */
typedef struct fb_share_pieces {
    fb_range rooted, hanging;
    uint32_t regions_before;
} fb_share_pieces;

typedef struct fb_pieces {
    uint32_t *regions; /* of each piece, from 1 in raster order; 0 for piece 0, which is closed */
    uint32_t region_count;
    fb_share_pieces *shares;
} fb_pieces;

/* Builds the forest, and then overwrites each parent with the cell's piece. False if memory runs
 * out. */
bool fb_find_pieces(fb_cell_forest *forest, const fb_forest_method *method, fb_pieces *pieces);

#endif
