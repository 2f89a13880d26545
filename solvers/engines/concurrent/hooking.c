/* hooking: hooking and shortcutting, with Afforest's sampling.
 *
 * Output: a tree for each region of a flat grid, with its first cell as the root.
 *
 * Method: to hook along an edge is to hang the greater of two roots from the lesser. To shortcut is
 * to point every cell at the top of its tree, after which most edges are seen to be needless at a
 * glance. Round r of sampling hooks each cell along its r-th edge to an earlier cell, and then
 * shortcuts. A few hundred cells then vote for the largest tree. In the last round its cells are
 * skipped, and all others hook along their remaining edges, on all threads at once, by
 * compare-and-swap. Any edges will do as the sample. So a thread samples only within its own share
 * of the rows, which needs no atomic operation, and skips that share's largest tree.
 *
 * Invariant: a parent only ever changes to a lesser index in the same region. An edge that is
 * skipped at one end is hooked from the other, or has both ends in one tree.
 *
 * Sources: Shiloach and Vishkin, "An O(log n) parallel connectivity algorithm" (1982), and Sutton,
 * Ben-Nun and Barak, "Optimizing parallel graph connectivity computation via subgraph sampling"
 * (2018), as in src/cc.cc of the GAP benchmark suite, github.com/sbeamer/gapbs. */
#include "engines/concurrent/cell_forest.h"
#include "engines/concurrent/parameters.h"

enum { ROUNDS };

const fb_parameter fb_hooking_parameters[] = {
    [ROUNDS] = {"rounds",
                "the edges of each cell that are hooked before the largest tree is sought", 1, 0, 4,
                NULL},
    {0}};

enum { EARLIER = FB_LEFT | FB_UPWARDS };

/* Climbs both trees in turn, always on the greater side, and shortcuts as it goes. Returns how many
 * compare-and-swaps failed. */
FB_ALWAYS_INLINE uint32_t hook(uint32_t *parents, uint32_t cell, uint32_t neighbour, bool shared) {
    uint32_t one = fb_parent(parents, cell), other = fb_parent(parents, neighbour), retries = 0;
    while (one != other) {
        const uint32_t high = fb_max(one, other), low = fb_min(one, other);
        const uint32_t above = fb_parent(parents, high);
        if (above == low) {
            break;
        }
        if (above == high) {
            if (fb_swap_parent(parents, high, high, fb_parent(parents, low), shared)) {
                break;
            }
            retries++;
            continue;
        }
        one = fb_parent(parents, above);
        other = fb_parent(parents, low);
        if (one != above) {
            fb_set_parent(parents, high, one);
        }
    }
    return retries;
}

/* A parent comes before its child, so one forward pass leaves only stars. */
static void shortcut(uint32_t *parents, fb_range cells) {
#pragma GCC unroll 4
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        parents[cell] = parents[parents[cell]];
    }
}

/* ---- Edges ----
 * `contacts` is padded as the parents are, and holds the edges that have not been hooked. */

/* For the last round: the low four bits of a cell's byte are its contacts, and the high four are
 * the same directions reversed. */
enum { REVERSED = 4, IN_LARGEST = 16 };

/* Hooks along the edges of `count` cells. It reads those of eight at a time, as one word. */
FB_ALWAYS_INLINE uint32_t hook_along(const fb_cell_forest *forest, const uint8_t *edges,
                                     uint32_t first, uint32_t count, bool shared) {
    const uint32_t width = forest->layout.width;
    const uint32_t steps[8] = {0u - 1, 0u - width, 0u - width - 1, 1 - width,
                               1,      width,      width + 1,      width - 1};
    uint32_t *parents = forest->parents, retries = 0;
    for (uint32_t at = 0; at < count; at += 8) {
        uint64_t bits;
        memcpy(&bits, edges + at, sizeof bits);
        bits &= count - at < 8 ? FB_ALL_BITS >> 8 * (8 - (count - at)) : FB_ALL_BITS;
        for (; bits; bits &= bits - 1) {
            const uint32_t bit = fb_lowest_bit(bits), cell = first + at + bit / 8;
            retries += hook(parents, cell, cell + steps[bit % 8], shared);
        }
    }
    return retries;
}

/* Moves each cell's first edge among `allowed` to `taken`. */
static void take_first_edges(uint8_t *restrict edges, size_t count, uint8_t allowed,
                             uint8_t *restrict taken) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t choice = edges[i] & allowed;
        taken[i] = choice & (uint8_t)-choice;
        edges[i] ^= taken[i];
    }
}

/* ---- Sampling ---- */

/* The edges of a line that stay within its share. */
static uint8_t sampled_edges(const fb_cell_forest *forest, fb_range lines, uint32_t line) {
    return (uint8_t)(FB_LEFT | (line > lines.first ? fb_upward_contacts(forest) : 0));
}

static void hook_first_edges(const fb_cell_forest *forest, uint32_t line, uint8_t allowed) {
    enum { BATCH = 512 };
    const uint32_t cols = forest->grid.cols, first = fb_padded_index(forest->layout, line, 0);
    uint8_t taken[BATCH + 8];
    for (uint32_t col = 0; col < cols; col += BATCH) {
        const uint32_t count = fb_min(BATCH, cols - col);
        take_first_edges(forest->contacts + first + col, count, allowed, taken);
        memset(taken + count, 0, 8);
        hook_along(forest, taken, first + col, count, false);
    }
}

/* In the first round every cell is still a root, so it takes its neighbour's parent at once. That
 * hooks and shortcuts in one pass. */
static void start_line(const fb_cell_forest *forest, uint32_t line, uint8_t allowed) {
    uint8_t *edges = forest->contacts + fb_padded_index(forest->layout, line, 0);
    edges[forest->grid.cols] = 0;
    fb_find_contacts(forest, line, 1, line > 0 ? fb_upward_contacts(forest) : 0, edges);
    fb_start_line(forest, line, edges, allowed);
    for (size_t col = 0, cols = forest->grid.cols; col < cols; col++) {
        const uint8_t choice = edges[col] & allowed;
        edges[col] = (edges[col] & EARLIER) ^ (choice & (uint8_t)-choice);
    }
}

/* The most common root of some cells that are spread by the golden ratio. Roots that share a slot
 * pool their votes, which can only make the choice a poor one. */
static uint32_t vote_for_largest(const uint32_t *parents, fb_range cells) {
    enum { MOST_VOTERS = 256, CELLS_PER_VOTER = 8, SLOT_BITS = 9 };
    const uint32_t golden = 0x9E3779B9, count = cells.end - cells.first;
    uint16_t votes[1 << SLOT_BITS] = {0}, most = 0;
    uint32_t largest = UINT32_MAX;
    for (uint32_t voter = fb_min(MOST_VOTERS, count / CELLS_PER_VOTER); voter > 0; voter--) {
        const uint32_t place = voter * golden;
        const uint32_t root = parents[cells.first + (uint32_t)((uint64_t)place * count >> 32)];
        uint16_t *slot = &votes[root * golden >> (32 - SLOT_BITS)];
        if (root && ++*slot > most) {
            most = *slot;
            largest = root;
        }
    }
    return largest;
}

/* Returns how many cells are in the tree. */
static uint32_t flag_tree(const uint32_t *restrict parents, uint8_t *restrict edges, fb_range cells,
                          uint32_t root) {
    uint32_t count = 0;
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        edges[cell] |= parents[cell] == root ? IN_LARGEST : 0;
        count += parents[cell] == root;
    }
    return count;
}

static inline uint8_t if_in_largest(uint8_t edges, uint8_t wanted) {
    return edges & IN_LARGEST ? edges & wanted : 0;
}

/* A cell of the largest tree keeps only the edges in `kept`. Any other takes on those that lead to
 * it from that tree. */
static void hand_over_edges(uint8_t *edges, const uint8_t *restrict below, size_t cols,
                            uint8_t kept) {
    for (size_t col = 0; col < cols; col++) {
        const uint8_t own = edges[col];
        const uint8_t later = if_in_largest(edges[col + 1], FB_LEFT) |
                              if_in_largest(below[col], FB_UP) |
                              if_in_largest(below[col + 1], FB_UP_LEFT) |
                              if_in_largest((below - 1)[col], FB_UP_RIGHT);
        edges[col] = own & IN_LARGEST ? own & kept : (uint8_t)(own | later << REVERSED);
    }
}

/* ---- Building the forest ---- */

typedef struct building {
    const fb_cell_forest *forest;
    uint64_t skipped, retries;
} building;

static fb_range cells_of(const fb_cell_forest *forest, fb_range lines) {
    return (fb_range){fb_padded_index(forest->layout, lines.first, 0),
                      fb_padded_index(forest->layout, lines.end, 0) - 1};
}

static void sample_share(void *job, uint32_t share) {
    building *work = job;
    const fb_cell_forest *forest = work->forest;
    const fb_range lines = fb_lines_of_share(forest, share), cells = cells_of(forest, lines);
    const uint32_t rounds =
        fb_parameter_value(forest->team->context, fb_hooking_parameters, ROUNDS);
    for (uint32_t line = lines.first; line < lines.end; line++) {
        start_line(forest, line, rounds > 0 ? sampled_edges(forest, lines, line) : 0);
    }
    for (uint32_t round = 1; round < rounds; round++) {
        for (uint32_t line = lines.first; line < lines.end; line++) {
            hook_first_edges(forest, line, sampled_edges(forest, lines, line));
        }
        shortcut(forest->parents, cells);
    }
    const uint32_t largest = vote_for_largest(forest->parents, cells);
    __atomic_fetch_add(&work->skipped, flag_tree(forest->parents, forest->contacts, cells, largest),
                       __ATOMIC_RELAXED);
    /* No edge between shares is skipped. The top border stands in for the line below the last. */
    for (uint32_t line = lines.first; line < lines.end; line++) {
        uint8_t *edges = forest->contacts + fb_padded_index(forest->layout, line, 0);
        hand_over_edges(edges,
                        line + 1 < lines.end ? edges + forest->layout.width : forest->contacts + 1,
                        forest->grid.cols, line == lines.first ? FB_UPWARDS : 0);
    }
}

static void finish_share(void *job, uint32_t share) {
    building *work = job;
    const fb_cell_forest *forest = work->forest;
    const fb_range cells = cells_of(forest, fb_lines_of_share(forest, share));
    const uint8_t *edges = forest->contacts + cells.first;
    const uint32_t count = cells.end - cells.first;
    const uint32_t retries = forest->team->size > 1
                                 ? hook_along(forest, edges, cells.first, count, true)
                                 : hook_along(forest, edges, cells.first, count, false);
    __atomic_fetch_add(&work->retries, retries, __ATOMIC_RELAXED);
}

static bool build(fb_cell_forest *forest) {
    fb_context *context = forest->team->context;
    if (!forest->contacts) {
        forest->contacts = FB_SCRATCH(context, uint8_t, forest->layout.size + sizeof(uint64_t));
    }
    if (!forest->contacts) {
        return false;
    }
    memset(forest->contacts, 0, forest->layout.width + 1);
    building work = {.forest = forest};
    fb_enter_phase(context, "sample");
    fb_team_each_share(forest->team, sample_share, &work);
    fb_enter_phase(context, "hook");
    fb_team_each_share(forest->team, finish_share, &work);
    fb_count(context, "skipped cells", work.skipped);
    fb_count(context, "retries", work.retries);
    return true;
}

FB_ALWAYS_INLINE uint32_t add_cells(const fb_cell_forest *forest, const uint8_t *states,
                                    const uint32_t *cells, uint32_t count, bool shared) {
    const uint32_t width = forest->layout.width;
    uint32_t *parents = forest->parents, retries = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = cells[i];
        const uint32_t around[4] = {cell - width, cell - 1, cell + 1, cell + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            retries += states[around[side]] % 2 ? 0 : hook(parents, cell, around[side], shared);
        }
    }
    return retries;
}

static uint32_t add(const fb_cell_forest *forest, const uint8_t *states, const uint32_t *cells,
                    uint32_t count, bool shared) {
    return shared ? add_cells(forest, states, cells, count, true)
                  : add_cells(forest, states, cells, count, false);
}

const fb_forest_method fb_hooking = {build, add};
