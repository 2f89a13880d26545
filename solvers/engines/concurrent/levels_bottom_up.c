/* The bottom-up levels of levelbfs. levels.h has the method. */
#include "engines/concurrent/levels.h"

typedef struct level {
    const fb_level_search *search;
    fb_marking marking;
} level;

/* Whether each cell is unmarked, and has a neighbour that leads to it. */
#define DEFINE_LOOK(name, type, letter_bits)                                                       \
    FB_ALWAYS_INLINE void name(const type *here, size_t width, size_t count, fb_marking marking,   \
                               bool corners, uint8_t *restrict found) {                            \
        const type *above = here - width, *below = here + width;                                   \
        const type unmarked = (type)marking.unmarked, leading = (type)marking.leading;             \
        for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {                                         \
            const type marked = (here[i] ^ (type)marking.flip) & leading;                          \
            bool led = ((type)(above[i] & leading) == marked) |                                    \
                       ((type)(below[i] & leading) == marked) |                                    \
                       ((type)(here[i - 1] & leading) == marked) |                                 \
                       ((type)(here[i + 1] & leading) == marked);                                  \
            if (corners) {                                                                         \
                led |= ((type)(above[i - 1] & leading) == marked) |                                \
                       ((type)(above[i + 1] & leading) == marked) |                                \
                       ((type)(below[i - 1] & leading) == marked) |                                \
                       ((type)(below[i + 1] & leading) == marked);                                 \
            }                                                                                      \
            found[i] = led & ((type)(here[i] & ~(letter_bits)) == unmarked);                       \
        }                                                                                          \
    }

DEFINE_LOOK(look_at_bytes, uint8_t, 0)
DEFINE_LOOK(look_at_letters, uint16_t, UINT8_MAX)
DEFINE_LOOK(look_at_words, uint32_t, 0u)

static void look(const level *work, size_t first, size_t count, uint8_t *found) {
    const fb_level_search *search = work->search;
    const size_t width = search->layout.width;
    if (search->kind == FB_BYTES) {
        look_at_bytes((uint8_t *)search->states + first, width, count, work->marking, false, found);
    } else if (search->kind == FB_LETTERS) {
        look_at_letters((uint16_t *)search->states + first, width, count, work->marking, false,
                        found);
    } else if (search->kind == FB_WORDS_4) {
        look_at_words((uint32_t *)search->states + first, width, count, work->marking, false,
                      found);
    } else {
        look_at_words((uint32_t *)search->states + first, width, count, work->marking, true, found);
    }
}

/* A bit for each of 64 bytes that are 0 or 1. The product gathers eight in its top byte. */
static uint64_t pack_flags(const uint8_t *flags) {
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int at = 0; at < 64; at += 8) {
        uint64_t word;
        memcpy(&word, flags + at, sizeof word);
        bits |= word * 0x0102040810204080 >> 56 << at;
    }
    return bits;
}

/* Only reads the states. A part's queue lies at the indices of its own cells. */
static void list_led_cells(void *job, uint32_t part) {
    enum { BATCH = 1024 };
    const level *work = job;
    const fb_level_search *search = work->search;
    const fb_range rows = fb_share_of(search->rows, part, search->team->size);
    const uint32_t first = fb_padded_index(search->layout, rows.first, 0);
    const uint32_t end = fb_padded_index(search->layout, rows.end, 0) - 1;
    uint32_t *queue = search->spare.cells, tail = first;
    uint8_t found[BATCH + 64];
    for (uint32_t cell = first; cell < end; cell += BATCH) {
        const uint32_t count = fb_min(BATCH, end - cell);
        look(work, cell, count, found);
        memset(found + count, 0, 64);
        for (uint32_t at = 0; at < count; at += 64) {
            for (uint64_t bits = pack_flags(found + at); bits; bits &= bits - 1) {
                queue[tail++] = cell + at + fb_lowest_bit(bits);
            }
        }
    }
    search->spare.queues[part] = (fb_queue){first, tail, first, end};
}

FB_ALWAYS_INLINE void mark_kind(void *states, const uint32_t *cells, const fb_queue *queue,
                                uint32_t flip, fb_state_kind kind) {
    for (size_t i = queue->first, end = queue->end; i < end; i++) {
        const uint32_t cell = cells[i];
        fb_set_state(states, cell, fb_state(states, cell, kind) ^ flip, kind);
    }
}

static void mark_listed_cells(void *job, uint32_t part) {
    const level *work = job;
    const fb_level_search *search = work->search;
    FB_WITH_KIND(search->kind, mark_kind, search->states, search->spare.cells,
                 &search->spare.queues[part], work->marking.flip);
}

void fb_advance_bottom_up(fb_level_search *search, fb_frontier *frontier, fb_marking marking) {
    level work = {search, marking};
    fb_team_step(search->team, list_led_cells, &work);
    fb_team_step(search->team, mark_listed_cells, &work);
    fb_end_level(search, frontier, search->team->size);
    search->bottom_up_levels++;
}
