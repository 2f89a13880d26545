#include "engines/tile_search.h"

#include "engines/estimate.h"
#include "engines/interleave.h"
#include "engines/tile.h"

#define NO_BANDS ((fb_band_range){UINT32_MAX, 0})
#define ONE_BAND ((uint64_t)1 << 32) /* in an entry of a stack */

/* Looking around a tile takes about two steps, if a slide within it takes one. */
enum { STEPS_TO_LOOK = 2, STEPS_PER_VISIT = 3, STEPS_PER_TURN = 16 };

/* What a side's band of `reached` holds. It is copied to or from `kept` only when a search comes
 * near it. */
enum {
    STALE,     /* nothing of use */
    UNSAVED,   /* what is kept, which is not yet in `kept` */
    PACKED,    /* what this search has reached; `members` and `stacked` are valid too */
    SURROUNDED /* the same, and so do the two bands next to it */
};

static inline size_t tile_at(const fb_tile_search *search, fb_tile_place place) {
    return (size_t)place.band * search->pitch + place.across;
}

static inline bool holds(fb_band_range range, uint32_t band) {
    return range.first <= band && band < range.end;
}

bool fb_search_create(fb_tile_search *search, const fb_plane *plane, const fb_cell cells[2],
                      fb_strips strips) {
    uint32_t pitch = 8 * plane->words + 8, bands = (plane->grid.rows + 7) / 8 + 2;
    size_t tiles = (size_t)pitch * bands;
    *search = (fb_tile_search){.plane = plane, .strips = strips, .pitch = pitch, .bands = bands};
    for (size_t which = 0; which < 2; which++) {
        uint8_t *bytes = FB_SCRATCH(strips.context, uint8_t, tiles + bands);
        uint64_t *words = FB_SCRATCH(strips.context, uint64_t, 4 * tiles);
        if (!bytes || !words) {
            return false;
        }
        fb_tile_place end = {cells[which].row / 8 + 1, cells[which].col / 8};
        fb_side_tiles *own = &search->tiles[which];
        *own = (fb_side_tiles){.members = words,
                               .reached = words + tiles,
                               .kept = words + 2 * tiles,
                               .stack = words + 3 * tiles,
                               .stacked = bytes,
                               .band_states = memset(bytes + tiles, STALE, bands),
                               .kept_bands = {end.band, end.band + 1}};
        own->members = search->tiles[strips.count > 1 ? which : 0].members;
        search->ends[which] = end;
        search->end_bits[which] = fb_bit_in_tile(cells[which]);
        memset(own->kept + (size_t)end.band * pitch, 0, pitch * sizeof *own->kept);
        own->kept[tile_at(search, end)] = search->end_bits[which];
    }
    return true;
}

static void unpack_bands(uint8_t *states, fb_band_range bands, uint8_t state) {
    for (size_t band = bands.first; band < bands.end; band++) {
        states[band] = states[band] >= PACKED ? state : states[band];
    }
}

void fb_search_start(fb_tile_search *search) {
    for (size_t which = 0; which < 2; which++) {
        fb_band_range kept = search->tiles[which].kept_bands;
        unpack_bands(search->tiles[which].band_states, (fb_band_range){0, search->bands}, STALE);
        search->sides[which] = (fb_search_side){
            .head = search->ends[which],
            .unresumed = {fb_max(kept.first - 1, 1), fb_min(kept.end + 1, search->bands - 1)},
            .visited = NO_BANDS};
    }
}

void fb_search_keep(fb_tile_search *search) {
    for (size_t which = 0; which < 2; which++) {
        fb_band_range visited = search->sides[which].visited;
        fb_band_range *kept = &search->tiles[which].kept_bands;
        unpack_bands(search->tiles[which].band_states, visited, UNSAVED);
        *kept = (fb_band_range){fb_min(kept->first, visited.first), fb_max(kept->end, visited.end)};
    }
}

/* ---- Bands ---- */

/* Up to eight rows, two words of each at a time. */
FB_ALWAYS_INLINE void rows_to_tiles(const fb_plane *plane, uint32_t top, uint32_t height,
                                    uint64_t *tiles) {
    const uint64_t *rows = fb_members_row(plane, top);
    for (size_t word = 0, words = plane->words, pitch = plane->pitch; word < words; word += 2) {
        fb_line lines[8] = {{0}};
#pragma GCC unroll 8
        for (size_t row = 0; row < height; row++) {
            memcpy(&lines[row], rows + row * pitch + word, FB_LINE);
        }
        fb_transpose_lines(lines, 8, 8);
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            memcpy(tiles + 8 * word + 2 * i, &lines[i], FB_LINE);
        }
    }
}

static void make_tiles(const fb_tile_search *search, uint32_t band, uint64_t *members) {
    const fb_plane *plane = search->plane;
    uint32_t top = 8 * (band - 1);
    if (band == 0 || band == search->bands - 1) {
        memset(members, 0, search->pitch * sizeof *members);
    } else if (top + 8 <= plane->grid.rows) {
        rows_to_tiles(plane, top, 8, members);
    } else {
        rows_to_tiles(plane, top, plane->grid.rows - top, members);
    }
    memset(members + search->pitch - 8, 0, 8 * sizeof *members);
}

/* A band counts as work only for the first side that comes to it, so that the same budget goes as
 * far on any number of threads. */
static void pack_band(fb_tile_search *search, size_t which, uint32_t band) {
    const fb_side_tiles *own = &search->tiles[which], *other = &search->tiles[!which];
    size_t pitch = search->pitch, first = band * pitch, bytes = pitch * sizeof(uint64_t);
    bool is_first = __atomic_load_n(&other->band_states[band], __ATOMIC_RELAXED) < PACKED;
    if (is_first || own->members != other->members) {
        make_tiles(search, band, own->members + first);
    }
    if (own->band_states[band] == UNSAVED) {
        memcpy(own->kept + first, own->reached + first, bytes);
    } else if (holds(own->kept_bands, band)) {
        memcpy(own->reached + first, own->kept + first, bytes);
    } else {
        memset(own->reached + first, 0, bytes);
    }
    memset(own->stacked + first, 0, pitch);
    __atomic_store_n(&own->band_states[band], PACKED, __ATOMIC_RELEASE);
    search->sides[which].work += is_first ? fb_band_work(search) : 0;
}

static __attribute__((noinline)) void surround(fb_tile_search *search, size_t which,
                                               uint32_t band) {
    uint8_t *states = search->tiles[which].band_states;
    for (uint32_t near = band - 1; near <= band + 1; near++) {
        if (states[near] < PACKED) {
            pack_band(search, which, near);
        }
    }
    __atomic_store_n(&states[band], SURROUNDED, __ATOMIC_RELEASE);
}

/* Cells of a tile that a side is known to have reached. Its thread may be adding to them. */
static inline uint64_t reached_by(const fb_side_tiles *side, uint32_t band, size_t tile) {
    if (__atomic_load_n(&side->band_states[band], __ATOMIC_ACQUIRE) != STALE) {
        return __atomic_load_n(&side->reached[tile], __ATOMIC_RELAXED);
    }
    return holds(side->kept_bands, band) ? side->kept[tile] : 0;
}

/* ---- One side ---- */

/* Adds cells that the side has not reached, if there are any. */
FB_ALWAYS_INLINE void reach(const fb_side_tiles *own, size_t *depth, uint64_t entry,
                            uint64_t cells) {
    uint32_t tile = (uint32_t)entry;
    if (cells) {
        __atomic_store_n(&own->reached[tile], own->reached[tile] | cells, __ATOMIC_RELAXED);
        own->stack[*depth] = entry;
        *depth += !own->stacked[tile];
        own->stacked[tile] = true;
    }
}

/* Reaches the members of a band that lie next to a reached cell. */
static void resume_band(fb_tile_search *search, size_t which, uint32_t band) {
    surround(search, which, band);
    const fb_side_tiles tiles = search->tiles[which];
    size_t pitch = search->pitch, first = band * pitch, depth = 0;
    for (uint32_t across = 0; across + 8 < pitch; across += FB_LONG_LANES) {
        const uint64_t *reached = tiles.reached + first + across;
        fb_longs own = (fb_longs)fb_load(reached);
        fb_longs border = (own & ~FB_LAST_COL) << FB_RIGHT | (own & ~FB_FIRST_COL) >> FB_RIGHT |
                          own << FB_DOWN | own >> FB_DOWN |
                          ((fb_longs)fb_load(reached - 1) & FB_LAST_COL) >> FB_WIDTH |
                          ((fb_longs)fb_load(reached + 1) & FB_FIRST_COL) << FB_WIDTH |
                          (fb_longs)fb_load(reached - pitch) >> FB_HEIGHT |
                          (fb_longs)fb_load(reached + pitch) << FB_HEIGHT;
        border &= (fb_longs)fb_load(tiles.members + first + across) & ~own;
        for (uint64_t lanes = fb_top_bits(border | -border); lanes; lanes &= lanes - 1) {
            uint32_t lane = fb_lowest_bit(lanes);
            reach(&tiles, &depth, band * ONE_BAND + first + across + lane, border[lane]);
        }
    }
    search->sides[which].depth = depth;
    search->sides[which].work += fb_band_work(search);
}

/* The members that `cells` are connected to within their tile. */
FB_ALWAYS_INLINE uint64_t fill_tile(uint64_t cells, uint64_t members, uint32_t *steps) {
    uint64_t left = members & members << FB_RIGHT & ~FB_FIRST_COL;
    uint64_t up = members & members << FB_DOWN;
    for (;;) {
        ++*steps;
        cells = fb_slide(fb_slide(cells, left, FB_RIGHT), up, FB_DOWN);
        if (!(fb_step(cells, left, FB_RIGHT) & ~cells)) {
            return cells;
        }
    }
}

/* Steps from the cells of a tile into the next one: down or right if `forwards`. */
FB_ALWAYS_INLINE void step_off(const fb_side_tiles *own, size_t *depth, uint32_t pitch,
                               uint64_t entry, uint64_t cells, bool vertical, bool forwards) {
    if (vertical) {
        cells = forwards ? cells >> FB_HEIGHT : cells << FB_HEIGHT;
    } else {
        cells = forwards ? cells >> FB_WIDTH & FB_FIRST_COL : cells << FB_WIDTH & FB_LAST_COL;
    }
    uint64_t step = vertical ? ONE_BAND + pitch : 1;
    entry += forwards ? step : -step;
    reach(own, depth, entry,
          cells & own->members[(uint32_t)entry] & ~own->reached[(uint32_t)entry]);
}

/* Visits tiles from the top of the stack, and returns whether the other side has been where it
 * stops. The step towards that side along the axis on which it is further is stacked last, and so
 * taken first. */
FB_ALWAYS_INLINE bool visit_tiles(fb_tile_search *search, size_t which, uint32_t most_steps,
                                  bool vertical, bool down, bool right) {
    /* Copies, which the stores to tiles cannot alias. */
    const fb_side_tiles own = search->tiles[which];
    fb_search_side *side = &search->sides[which];
    size_t depth = side->depth;
    fb_band_range visited = side->visited;
    uint32_t pitch = search->pitch, steps = 0, band, tile;
    uint64_t cells;
    do {
        uint64_t entry = own.stack[--depth];
        band = (uint32_t)(entry / ONE_BAND);
        tile = (uint32_t)entry;
        if (own.band_states[band] != SURROUNDED) {
            surround(search, which, band);
        }
        uint64_t members = own.members[tile];
        cells = members == FB_ALL_BITS ? members : fill_tile(own.reached[tile], members, &steps);
        __atomic_store_n(&own.reached[tile], cells, __ATOMIC_RELAXED);
        own.stacked[tile] = false;
        visited = (fb_band_range){fb_min(visited.first, band), fb_max(visited.end, band + 1)};
        step_off(&own, &depth, pitch, entry, cells, vertical, vertical ? !down : !right);
        step_off(&own, &depth, pitch, entry, cells, !vertical, vertical ? !right : !down);
        step_off(&own, &depth, pitch, entry, cells, !vertical, vertical ? right : down);
        step_off(&own, &depth, pitch, entry, cells, vertical, vertical ? down : right);
    } while ((steps += STEPS_TO_LOOK) < most_steps && depth);
    side->depth = depth;
    side->visited = visited;
    side->head = (fb_tile_place){band, tile - band * pitch};
    side->work += (steps + 1) / STEPS_PER_VISIT;
    return cells & reached_by(&search->tiles[!which], band, tile);
}

static fb_search_result take_turn(fb_tile_search *search, size_t which, fb_tile_place to,
                                  uint32_t most_steps) {
    fb_search_side *side = &search->sides[which];
    if (!side->depth) {
        if (side->unresumed.first >= side->unresumed.end) {
            fb_tile_place end = search->ends[!which];
            uint64_t cells = reached_by(&search->tiles[which], end.band, tile_at(search, end));
            return cells & search->end_bits[!which] ? FB_CONNECTED : FB_APART;
        }
        /* The first cell is the upper one, so each side resumes the band nearest the other. */
        resume_band(search, which, which ? side->unresumed.first++ : --side->unresumed.end);
    }
    if (!side->depth) {
        return FB_UNDECIDED;
    }
    fb_tile_place from = side->head;
    bool down = from.band < to.band, right = from.across < to.across, met;
    uint32_t rise = fb_gap(from.band, to.band), run = fb_gap(from.across, to.across);
    /* A short turn that went past the other side would miss it. Long turns come when the way has
     * proved winding, so that sides which look near are not. */
    if (most_steps <= STEPS_PER_TURN) {
        most_steps = fb_min(most_steps, STEPS_TO_LOOK * (fb_max(rise, run) + 1));
    }
    if (rise > run) {
        met = down ? visit_tiles(search, which, most_steps, true, true, right)
                   : visit_tiles(search, which, most_steps, true, false, right);
    } else {
        met = right ? visit_tiles(search, which, most_steps, false, down, true)
                    : visit_tiles(search, which, most_steps, false, down, false);
    }
    return met ? FB_CONNECTED : FB_UNDECIDED;
}

/* ---- Both sides ---- */

/* The second side's turns are always short. */
static fb_search_result take_turns(fb_tile_search *search, uint32_t first_turn, size_t most_work) {
    fb_search_result result = FB_UNDECIDED;
    while (result == FB_UNDECIDED && fb_search_work(search) < most_work) {
        result = take_turn(search, 0, search->sides[1].head, first_turn);
        if (result == FB_UNDECIDED) {
            result = take_turn(search, 1, search->sides[0].head, STEPS_PER_TURN);
        }
    }
    return result;
}

/* What a side last told the other. Each telling moves a cache line, so it is seldom. */
typedef struct progress {
    _Alignas(64) fb_tile_place head;
    size_t work;
} progress;

typedef struct joint_search {
    fb_tile_search *search;
    uint32_t turn;
    size_t most_work;
    fb_search_result result;
    progress told[2];
} joint_search;

enum { MOST_WORK_UNTOLD = 128, LEAST_WORK_UNTOLD = 16 };

/* Returns false if the other side did not catch up within some microseconds. */
static bool wait_for_other(const joint_search *joint, size_t work, const progress *other) {
    enum { MOST_LEAD = 2 * MOST_WORK_UNTOLD, MOST_LOOKS = 20000 };
    for (uint32_t looks = 0; looks < MOST_LOOKS; looks++) {
        size_t others_work = __atomic_load_n(&other->work, __ATOMIC_RELAXED);
        if (work <= others_work + MOST_LEAD || work + others_work >= joint->most_work ||
            __atomic_load_n(&joint->result, __ATOMIC_RELAXED) != FB_UNDECIDED) {
            return true;
        }
    }
    return false;
}

/* The first and the last strip's threads take a side each. */
static void search_side(void *job, uint32_t strip) {
    joint_search *joint = job;
    fb_tile_search *search = joint->search;
    if (strip > 0 && strip + 1 < search->strips.count) {
        return;
    }
    size_t which = strip > 0;
    const fb_search_side *side = &search->sides[which];
    progress *own = &joint->told[which], *other = &joint->told[!which];
    bool keeps_step = search->keeps_step;
    while (side->work + __atomic_load_n(&other->work, __ATOMIC_RELAXED) < joint->most_work) {
        fb_tile_place to = {__atomic_load_n(&other->head.band, __ATOMIC_RELAXED),
                            __atomic_load_n(&other->head.across, __ATOMIC_RELAXED)};
        /* Sides that steer by old news pass each other, so they tell more often as they near. */
        uint32_t gap = fb_tiles_between(side->head, to);
        size_t until = side->work + fb_min(LEAST_WORK_UNTOLD + gap / 4, MOST_WORK_UNTOLD);
        while (side->work < until) {
            fb_search_result result = take_turn(search, which, to, joint->turn);
            if (result != FB_UNDECIDED) {
                __atomic_store_n(&joint->result, result, __ATOMIC_RELAXED);
            }
            if (__atomic_load_n(&joint->result, __ATOMIC_RELAXED) != FB_UNDECIDED) {
                return;
            }
        }
        __atomic_store_n(&own->head.band, side->head.band, __ATOMIC_RELAXED);
        __atomic_store_n(&own->head.across, side->head.across, __ATOMIC_RELAXED);
        __atomic_store_n(&own->work, side->work, __ATOMIC_RELAXED);
        keeps_step = keeps_step && wait_for_other(joint, side->work, other);
    }
}

static fb_search_result search_jointly(fb_tile_search *search, uint32_t turn, size_t most_work) {
    joint_search joint = {search,
                          turn,
                          most_work,
                          FB_UNDECIDED,
                          {{search->sides[0].head, search->sides[0].work},
                           {search->sides[1].head, search->sides[1].work}}};
    fb_each_strip(search->strips, search_side, &joint);
    return joint.result;
}

/* A search is expected to take a path, or as long again as it has taken. */
static fb_search_result search_until(fb_tile_search *search, uint32_t turn, size_t most_work) {
    fb_search_result result = FB_UNDECIDED;
    for (size_t work; result == FB_UNDECIDED && (work = fb_search_work(search)) < most_work;) {
        size_t path = fb_path_work(search), expected = work > path ? work : path;
        expected = fb_lesser(expected, most_work - work);
        result = fb_worth_sharing(search->strips, fb_steps_of(expected * FB_COST_OF_TILE_VISIT))
                     ? search_jointly(search, turn, most_work)
                     : take_turns(search, turn, work + expected);
    }
    return result;
}

fb_search_result fb_search_until(fb_tile_search *search, size_t most_work) {
    return search_until(search, STEPS_PER_TURN, most_work);
}

fb_search_result fb_search_to_end(fb_tile_search *search) {
    enum { EVEN_PATHS = 2, LONG_TURN = 32 * STEPS_PER_TURN };
    fb_search_result result = fb_search_until(search, EVEN_PATHS * fb_path_work(search));
    return result == FB_UNDECIDED ? search_until(search, LONG_TURN, SIZE_MAX) : result;
}
