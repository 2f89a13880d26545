/* lockfree: concurrent union-find by compare-and-swap.
 *
 * Output: a tree for each region of a grid or a volume, with its first cell as the root.
 *
 * Method: every cell is a node, and every contact between two cells an edge. The rows are cut into
 * strips. First each thread unites along the edges within its strips, with plain stores, since no
 * other thread can reach those cells yet. After a barrier, all threads unite along the edges
 * between strips at once. A root is then linked by a compare-and-swap, which is tried again from
 * the new root if another thread was first. With strip=1, every edge between rows goes that way. An
 * edge is left out where the cell's left neighbour, or its other edges, make the same connection.
 *
 * Invariant: a parent only ever changes to a lesser index in the same region. A cell that has
 * stopped being a root never is one again, so a find may shorten its path with a plain store.
 *
 * Sources: the find and link rules are those of ConnectIt (Dhulipala, Hong and Shun), as in
 * benchmarks/Connectivity/UnionFind/union_find_rules.h of github.com/ParAlg/gbbs. */
#include "engines/concurrent/cell_forest.h"
#include "engines/concurrent/parameters.h"

enum { FIND, LINK, STRIP };
enum { FIND_PLAIN, FIND_HALVE, FIND_SPLIT };
enum { LINK_ROOTS, LINK_REM, LINK_SPLICE };

const fb_parameter fb_lockfree_parameters[] = {
    [FIND] = {"find", "how a climb shortens its path", FIND_HALVE,
              .words = (const char *const[]){"plain", "halve", "split", NULL}},
    [LINK] = {"link", "find both roots, or climb in turns as Rem does, or also splice", LINK_ROOTS,
              .words = (const char *const[]){"roots", "rem", "splice", NULL}},
    [STRIP] = {"strip", "the rows, or a volume's layers, that are united without atomic operations",
               64, 1, FB_MAX_SIDE, NULL},
    {0}};

/* One thread's view of the forest. */
typedef struct uniter {
    uint32_t *parents;
    uint32_t find, link;
    uint32_t retries;
} uniter;

static uniter uniter_of(const fb_cell_forest *forest) {
    const fb_context *context = forest->team->context;
    return (uniter){forest->parents, fb_parameter_value(context, fb_lockfree_parameters, FIND),
                    fb_parameter_value(context, fb_lockfree_parameters, LINK), 0};
}

/* ---- The rules ---- */

/* One step up from a cell that is no root. Halving and splitting both point it at its grandparent.
 * Halving goes on from there, and splitting from the parent. A store that would change nothing is
 * left out, since it would take the cache line from the other threads. */
FB_ALWAYS_INLINE uint32_t climb(const uniter *self, uint32_t cell, uint32_t parent) {
    const uint32_t grandparent = fb_parent(self->parents, parent);
    if (grandparent == parent || self->find == FIND_PLAIN) {
        return grandparent;
    }
    fb_set_parent(self->parents, cell, grandparent);
    return self->find == FIND_HALVE ? grandparent : parent;
}

FB_ALWAYS_INLINE uint32_t find(const uniter *self, uint32_t cell) {
    for (uint32_t parent; (parent = fb_parent(self->parents, cell)) != cell;) {
        cell = climb(self, cell, parent);
    }
    return cell;
}

FB_ALWAYS_INLINE void link_roots(uniter *self, uint32_t one, uint32_t other, bool shared) {
    for (;; self->retries++) {
        one = find(self, one);
        other = find(self, other);
        const uint32_t greater = fb_max(one, other);
        if (one == other ||
            fb_swap_parent(self->parents, greater, greater, fb_min(one, other), shared)) {
            return;
        }
    }
}

/* Rem's algorithm always climbs on the side with the greater parent, so it stops where the paths
 * meet, or at the first root. Splicing also moves each cell that it passes to the other side. */
FB_ALWAYS_INLINE void link_as_rem(uniter *self, uint32_t one, uint32_t other, bool shared) {
    for (;;) {
        const uint32_t first = fb_parent(self->parents, one);
        const uint32_t second = fb_parent(self->parents, other);
        if (first == second) {
            return;
        }
        const uint32_t cell = first > second ? one : other, parent = fb_max(first, second);
        other = first > second ? other : one;
        if (cell != parent && self->link != LINK_SPLICE) {
            one = climb(self, cell, parent);
        } else if (!fb_swap_parent(self->parents, cell, parent, fb_min(first, second), shared)) {
            one = cell;
            self->retries++;
        } else if (cell == parent) {
            return;
        } else {
            one = parent;
        }
    }
}

FB_ALWAYS_INLINE void unite(uniter *self, uint32_t one, uint32_t other, bool shared) {
    if (fb_parent(self->parents, one) == fb_parent(self->parents, other)) {
        return;
    }
    if (self->link == LINK_ROOTS) {
        link_roots(self, one, other, shared);
    } else {
        link_as_rem(self, one, other, shared);
    }
}

/* ---- The edges of a line ---- */

/* Replaces contacts with the edges that are needed. A cell's left neighbour is already joined to
 * its own contacts, and neighbours in the earlier line are joined to each other.
 * With `started`, fb_start_line has also used the first contact. */
static void keep_needed_edges(uint8_t *contacts, size_t cols, uint8_t allowed, bool started) {
    const uint8_t unused = started ? 0 : UINT8_MAX;
    const uint8_t corners = allowed & FB_UP_RIGHT ? UINT8_MAX : 0;
    for (size_t col = 0; col < cols; col++) {
        const uint8_t contact = contacts[col];
        const uint8_t left = contact & FB_LEFT ? UINT8_MAX : 0;
        const uint8_t up = contact & FB_UP ? UINT8_MAX : 0;
        const uint8_t up_left = contact & FB_UP_LEFT ? UINT8_MAX : 0;
        const uint8_t needed = (uint8_t)((FB_UP & ~(left & (up_left | corners)) & (left | unused)) |
                                         (FB_UP_LEFT & ~up & ~left & unused) |
                                         (FB_UP_RIGHT & ~up & (left | up_left | unused)));
        contacts[col] = contact & needed & allowed;
    }
}

/* Reads the edges of 16 cells at a time, as one word. `edges` ends in zeros. */
FB_ALWAYS_INLINE void unite_along(uniter *self, const uint8_t *edges, uint32_t cols, uint32_t first,
                                  uint32_t distance, bool shared) {
    const uint32_t distances[4] = {0, distance, distance + 1, distance - 1};
    uniter local = *self;
    for (uint32_t col = 0; col < cols; col += 16) {
        uint64_t halves[2];
        memcpy(halves, edges + col, sizeof halves);
        for (uint64_t bits = halves[0] | halves[1] << 4; bits; bits &= bits - 1) {
            const uint32_t bit = fb_lowest_bit(bits);
            const uint32_t cell = first + col + bit / 8 + (bit & 4) * 2;
            unite(&local, cell, cell - distances[bit % 4], shared);
        }
    }
    *self = local;
}

/* An earlier line that cells can touch, and by which contacts. */
typedef struct earlier_line {
    uint32_t back, allowed;
} earlier_line;

/* The row above comes first, and then those of the layer before. */
static uint32_t list_earlier_lines(const fb_cell_forest *forest, uint32_t line,
                                   earlier_line earlier[4]) {
    const uint32_t rows = forest->grid.rows, row = line < rows ? line : line % rows;
    const uint32_t beside = fb_upward_contacts(forest);
    const uint32_t slanting = forest->connectivity == 26   ? FB_UPWARDS
                              : forest->connectivity == 18 ? FB_UP
                                                           : 0;
    uint32_t count = 0;
    earlier[count++] = (earlier_line){1, row > 0 ? beside : 0};
    if (line >= rows) {
        earlier[count++] = (earlier_line){rows, beside};
        earlier[count++] = (earlier_line){rows + 1, row > 0 ? slanting : 0};
        earlier[count++] = (earlier_line){rows - 1, row + 1 < rows ? slanting : 0};
    }
    return count;
}

/* ---- Building the forest ---- */

typedef struct building {
    const fb_cell_forest *forest;
    uint32_t strip_lines;
    size_t buffer_bytes; /* of contacts, for each share */
    uint64_t retries;
} building;

/* Unites along the edges from each line to earlier ones: those within its strip, or else, with
 * `shared`, those that leave it. */
FB_ALWAYS_INLINE void unite_share(building *work, uint32_t share, bool shared) {
    const fb_cell_forest *forest = work->forest;
    const fb_range lines = fb_lines_of_share(forest, share);
    const uint32_t cols = forest->grid.cols, width = forest->layout.width;
    uint8_t *contacts = forest->contacts + share * work->buffer_bytes;
    memset(contacts + cols, 0, work->buffer_bytes - cols);
    uniter self = uniter_of(forest);
    for (uint32_t line = lines.first, depth = 0; line < lines.end; line++) {
        earlier_line earlier[4];
        const uint32_t count = list_earlier_lines(forest, line, earlier);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t back = earlier[i].back;
            const uint32_t allowed = (back > depth) == shared ? earlier[i].allowed : 0;
            const bool starts = i == 0 && !shared;
            if (starts || allowed) {
                fb_find_contacts(forest, line, back, allowed ? allowed | FB_UP_LEFT : 0, contacts);
            }
            if (starts) {
                fb_start_line(forest, line, contacts, allowed | FB_LEFT);
            }
            if (allowed) {
                keep_needed_edges(contacts, cols, (uint8_t)allowed, starts);
                unite_along(&self, contacts, cols, fb_padded_index(forest->layout, line, 0),
                            back * width, shared);
            }
        }
        depth = depth + 1 == work->strip_lines ? 0 : depth + 1;
    }
    __atomic_fetch_add(&work->retries, self.retries, __ATOMIC_RELAXED);
}

static void unite_within_strips(void *job, uint32_t share) {
    unite_share(job, share, false);
}

static void unite_between_strips(void *job, uint32_t share) {
    unite_share(job, share, true);
}

static bool build(fb_cell_forest *forest) {
    const fb_team *team = forest->team;
    const uint64_t strip = fb_parameter_value(team->context, fb_lockfree_parameters, STRIP);
    const uint64_t lines = forest->grid.layers > 1 ? strip * forest->grid.rows : strip;
    building work = {.forest = forest,
                     .strip_lines = lines < forest->lines ? (uint32_t)lines : forest->lines,
                     .buffer_bytes = (size_t)fb_words_for(forest->grid.cols) * 64 + 64};
    if (!forest->contacts) {
        forest->contacts = FB_SCRATCH(team->context, uint8_t, team->shares * work.buffer_bytes);
    }
    if (!forest->contacts) {
        return false;
    }
    fb_enter_phase(team->context, "unite");
    fb_team_each_share(team, unite_within_strips, &work);
    fb_enter_phase(team->context, "seams");
    fb_team_each_share(team, unite_between_strips, &work);
    fb_count(team->context, "retries", work.retries);
    return true;
}

FB_ALWAYS_INLINE uint32_t add_cells(const fb_cell_forest *forest, const uint8_t *states,
                                    const uint32_t *cells, uint32_t count, bool shared) {
    const uint32_t width = forest->layout.width;
    uniter self = uniter_of(forest);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = cells[i];
        const uint32_t around[4] = {cell - width, cell - 1, cell + 1, cell + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            if (states[around[side]] % 2 == 0) {
                unite(&self, cell, around[side], shared);
            }
        }
    }
    return self.retries;
}

static uint32_t add(const fb_cell_forest *forest, const uint8_t *states, const uint32_t *cells,
                    uint32_t count, bool shared) {
    return shared ? add_cells(forest, states, cells, count, true)
                  : add_cells(forest, states, cells, count, false);
}

const fb_forest_method fb_lockfree = {build, add};
