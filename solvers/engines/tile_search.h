/* Whether two cells of a two-valued plane are 4-connected, asked again and again as the plane
 * grows.
 *
 * Method: a bidirectional depth-first search over tiles (tile.h). The two sides take turns, or
 * have a thread each, and each goes first to the neighbour that lies towards the other's latest
 * tile. It ends when they meet, or when one has nowhere to go. So it costs about a path where the
 * plane is open, and twice the smaller region where the cells are apart. Bands of eight rows
 * become tiles only when a side comes near.
 *
 * A side writes only its own memory, and looks at the other's once in a turn. A meeting that it
 * misses costs only time: a side with nowhere to go knows whether it has reached the other's cell.
 *
 * Invariant: all that a side has reached is connected to its cell. That stays true as members are
 * added, so what is kept from one search is where the next one starts. */
#ifndef FLOODBENCH_ENGINES_TILE_SEARCH_H
#define FLOODBENCH_ENGINES_TILE_SEARCH_H

#include "core/strips.h"
#include "engines/plane.h"

/* Band 0 and the last band are empty guards, so row r is in band r / 8 + 1. */
typedef struct fb_tile_place {
    uint32_t band, across;
} fb_tile_place;

static inline uint32_t fb_tiles_between(fb_tile_place one, fb_tile_place other) {
    return fb_gap(one.band, other.band) + fb_gap(one.across, other.across);
}

/* From `first` up to `end`; empty unless first < end. */
typedef struct fb_band_range {
    uint32_t first, end;
} fb_band_range;

/* A side's planes of tiles, which stay where they are. */
typedef struct fb_side_tiles {
    uint64_t *members; /* the same for both sides, if there is one thread */
    uint64_t *reached, *kept;
    uint8_t *stacked; /* for each tile */
    uint64_t *stack;  /* a band in the high half of each entry, and a tile in the low */
    uint8_t *band_states;
    fb_band_range kept_bands; /* outside them nothing is kept; it changes only between searches */
} fb_side_tiles;

typedef struct fb_search_side {
    _Alignas(64) size_t depth;
    fb_tile_place head;      /* the latest tile visited */
    fb_band_range unresumed; /* where the border of what is kept is yet to be stacked */
    fb_band_range visited;
    size_t work; /* since the start, in visits; making and resuming bands counts too */
} fb_search_side;

typedef struct fb_tile_search {
    const fb_plane *plane;
    fb_strips strips;
    /* Sides with a thread each then go at the slower one's pace, but much the way that they would
     * on one thread, and so fit the same budget. */
    bool keeps_step;
    uint32_t pitch, bands; /* tiles in a band, which ends in empty ones; bands, guards included */
    fb_tile_place ends[2];
    uint64_t end_bits[2];
    fb_side_tiles tiles[2];
    fb_search_side sides[2];
} fb_tile_search;

typedef enum fb_search_result { FB_APART, FB_CONNECTED, FB_UNDECIDED } fb_search_result;

/* The cells are distinct members, in raster order. The solver packs the plane. */
bool fb_search_create(fb_tile_search *search, const fb_plane *plane, const fb_cell cells[2],
                      fb_strips strips) FB_PER_SET(fb_search_create);

/* Starts on the plane as it is now, which must hold every member that it had at the last keep. */
void fb_search_start(fb_tile_search *search) FB_PER_SET(fb_search_start);

/* Goes on until it has an answer, or its work has reached `most_work`. */
fb_search_result fb_search_until(fb_tile_search *search, size_t most_work)
    FB_PER_SET(fb_search_until);

/* Goes on until it has an answer. Once a search on one thread has proved long, the first side gets
 * longer turns, so that two large regions cost little more than one. */
fb_search_result fb_search_to_end(fb_tile_search *search) FB_PER_SET(fb_search_to_end);

/* Keeps what was reached, on a plane where the cells are known to be apart. */
void fb_search_keep(fb_tile_search *search) FB_PER_SET(fb_search_keep);

static inline size_t fb_search_work(const fb_tile_search *search) {
    return search->sides[0].work + search->sides[1].work;
}

/* Whether the sides have covered three quarters of the way between the cells. */
static inline bool fb_sides_are_close(const fb_tile_search *search) {
    return 4 * fb_tiles_between(search->sides[0].head, search->sides[1].head) <=
           fb_tiles_between(search->ends[0], search->ends[1]);
}

/* The work of making or resuming one band. */
static inline size_t fb_band_work(const fb_tile_search *search) {
    enum { TILES_PER_VISIT = 32 };
    return search->pitch / TILES_PER_VISIT + 1;
}

/* The least work of a search: each side makes three bands and resumes one. */
static inline size_t fb_first_steps_work(const fb_tile_search *search) {
    return (fb_min(6, search->bands) + 2) * fb_band_work(search);
}

/* The work of a search that makes three visits for each tile between the two cells. */
static inline size_t fb_path_work(const fb_tile_search *search) {
    size_t down = fb_gap(search->ends[0].band, search->ends[1].band);
    return fb_first_steps_work(search) + down * fb_band_work(search) +
           3 * fb_tiles_between(search->ends[0], search->ends[1]);
}

#endif
