/* The first pass of a two-pass labelling, by runs: linking each row of a strip to the row above.
 *
 * Output: each word's cuts and base node, and a forest in which two nodes share a root if their
 * segments are connected within the strip.
 *
 * Method: vectors find each word's segments and contacts without a branch (contacts.h). A word
 * whose segments carry on those above, one to one, keeps their nodes, and any other gets a new node
 * for each segment. What vectors can't do is noted for a batch of 64 words, and each kind of note
 * then has a scalar loop of its own, which keeps the branches few.
 *
 * Invariant: new nodes come in raster order, and a region's first cell is always in a new one.
 *
 * Giving provisional labels to runs, with the least as a set's representative, follows He, Chao and
 * Suzuki, "A Run-Based Two-Scan Labeling Algorithm" (2008). */
#include "engines/contacts.h"
#include "engines/forest.h"
#include "engines/layers.h"

enum { BATCH = 64 };

/* Words that follow each other in the plane, whichever rows they are in. */
typedef struct batch {
    /* In a word with new nodes: the first contact of each segment, and the other contacts. */
    uint64_t firsts[BATCH], merges[BATCH];
    uint64_t up_left[BATCH], up_right[BATCH]; /* the diagonal links that no contact stands for */
} batch;

/* A bit for each word of a batch. */
typedef struct notes {
    uint64_t firsts, merges, diagonals;
    uint64_t bridges; /* a run comes from the word before, and the row above does not join them */
} notes;

typedef struct linker {
    fb_longs next_node;              /* in every lane */
    fb_longs earlier, earlier_above; /* the last vectors, for the carries between words */
    fb_segments above, row;
    const uint64_t *members, *above_members;
    fb_joins joins; /* only where values are compared */
} linker;

static inline fb_longs load_words(const uint64_t *words) {
    return (fb_longs)fb_load(words);
}

static inline void store_words(uint64_t *words, fb_longs vector) {
    fb_store(words, (fb_bytes)vector);
}

/* A word or its negative has the top bit set, unless it is 0. */
static inline uint64_t nonzero_lanes(fb_longs words) {
    return fb_top_bits(words | -words);
}

/* All ones in the lanes that hold words of the row, from `word` on. */
static inline fb_longs lanes_on_row(size_t word, size_t words) {
    static const uint64_t lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return -((load_words(lane_numbers) - (words - word)) >> 63);
}

/* Bit 0 of each lane is the cell before its word. */
static inline fb_longs cells_before(fb_longs *earlier, fb_longs words) {
    fb_longs before = fb_longs_before(*earlier, words) >> 63;
    *earlier = words;
    return before;
}

/* How a vector of words joins its neighbours. */
typedef struct vector_joins {
    fb_longs left, touching;
    fb_longs joined_above;      /* bit 0: it and the cell before it both join the row above */
    fb_longs up_left, up_right; /* at the diagonal's right end, whether that is here or above */
} vector_joins;

/* With two values, 8-connected runs touch exactly if they overlap once each has grown one cell to
 * the right. That cell is background, so it still lies in the run's segment.
 *   above  ..##.....    grown  ..###....
 *   here   ....###..           ....####.
 * What is left is a diagonal across the edge of two words, which is noted in bit 0 of the second.
 */
FB_ALWAYS_INLINE vector_joins join_by_membership(linker *state, size_t word, fb_longs members,
                                                 bool diagonal) {
    fb_longs above = load_words(state->above_members + word);
    fb_longs before = cells_before(&state->earlier, members);
    fb_longs above_before = cells_before(&state->earlier_above, above);
    vector_joins joins = {.left = members << 1 | before,
                          .touching = members & above,
                          .joined_above = above & above_before};
    if (diagonal) {
        joins.touching = (members | members << 1) & (above | above << 1);
        joins.up_left = members & above_before & ~(above | before);
        joins.up_right = above & before & ~(members | above_before);
    }
    return joins;
}

/* A diagonal link is needed only where the run does not go on under that neighbour. */
FB_ALWAYS_INLINE vector_joins join_by_value(linker *state, size_t word, fb_longs members,
                                            bool diagonal) {
    fb_longs left = load_words(state->joins.left + word), up = load_words(state->joins.up + word);
    vector_joins joins = {.left = left,
                          .touching = members & up,
                          .joined_above = up & cells_before(&state->earlier_above, up)};
    if (diagonal) {
        joins.up_left = members & ~up & ~left & load_words(state->joins.up_left + word);
        fb_longs up_right = members & ~up & load_words(state->joins.up_right + word);
        joins.up_right = (up_right << 1 | cells_before(&state->earlier, up_right)) & ~left;
    }
    return joins;
}

/* Gives a vector of words their cuts and bases, and notes the rest in `slot` of the batch. */
FB_ALWAYS_INLINE void link_vector(linker *state, size_t word, fb_longs on_row, batch *work,
                                  notes *noted, size_t slot, bool by_value, bool diagonal) {
    fb_longs members = load_words(state->members + word) & on_row;
    fb_longs above_cuts = load_words(state->above.cuts + word);
    vector_joins joins = by_value ? join_by_value(state, word, members, diagonal)
                                  : join_by_membership(state, word, members, diagonal);
    fb_longs later_runs = members & ~joins.left & (members - 1);
    fb_longs cuts = fb_needed_cuts(later_runs, joins.touching, above_cuts);
    fb_longs contacts = fb_firsts(joins.touching, cuts | above_cuts);
    fb_longs keeps = (fb_longs)((fb_mismatch(contacts, cuts, above_cuts) == 0) | (members == 0));
    store_words(state->row.cuts + word, cuts);

    fb_longs new_nodes = (fb_count_lane_bits(cuts) + 1) & ~keeps;
    fb_longs ends = state->next_node + fb_prefix_sums(new_nodes);
    state->next_node = (fb_longs){0} + ends[FB_LONG_LANES - 1];
    fb_longs kept = fb_load_widened(state->above.bases + word);
    fb_store_narrowed(state->row.bases + word, (kept & keeps) | ((ends - new_nodes) & ~keeps));

    fb_longs firsts = fb_firsts(contacts, cuts), merges = contacts ^ firsts;
    store_words(work->firsts + slot, firsts);
    store_words(work->merges + slot, merges);
    noted->firsts |= nonzero_lanes(firsts & ~keeps) << slot;
    noted->merges |= nonzero_lanes(merges) << slot;
    noted->bridges |= fb_top_bits((members & joins.left & ~joins.joined_above) << 63) << slot;
    if (diagonal) {
        store_words(work->up_left + slot, joins.up_left);
        store_words(work->up_right + slot, joins.up_right);
        noted->diagonals |= nonzero_lanes((joins.up_left | joins.up_right) & on_row) << slot;
    }
}

/* A segment takes the parent of the first one that it touches. */
static inline void copy_parents(uint32_t *parents, fb_segments here, fb_segments above,
                                const uint64_t *firsts, uint64_t words) {
    for (; words; words &= words - 1) {
        size_t word = fb_lowest_bit(words);
        fb_copy_by_rank(firsts[word], here.cuts[word], parents + here.bases[word], above.cuts[word],
                        parents + above.bases[word]);
    }
}

static inline uint32_t node_of_lowest(fb_segments row, size_t word, uint64_t cells) {
    return row.bases[word] + fb_count_bits(row.cuts[word] & fb_through_lowest(cells));
}

/* The node of the cell before the lowest of `cells`, which may be in the word before. */
static inline uint32_t node_before_lowest(fb_segments row, size_t word, uint64_t cells) {
    row.bases -= cells & 1;
    row.cuts -= cells & 1;
    return node_of_lowest(row, word, cells & 1 ? 0 : cells >> 1);
}

/* All pairs are listed first, so that the loop over them has one end to mispredict. */
static inline void unite_merges(uint32_t *parents, fb_segments here, fb_segments above,
                                const uint64_t *merges, uint64_t words) {
    uint32_t own[BATCH * 32 + 16], upper[BATCH * 32 + 16];
    size_t count = 0;
    for (; words; words &= words - 1) {
        size_t word = fb_lowest_bit(words);
        fb_list_ranks(merges[word], here.cuts[word], here.bases[word], own + count);
        fb_list_ranks(merges[word], above.cuts[word], above.bases[word], upper + count);
        count += fb_count_bits(merges[word]);
    }
    for (size_t i = 0; i < count; i++) {
        fb_unite_nodes(parents, own[i], upper[i]);
    }
}

static inline void unite_bridges(uint32_t *parents, fb_segments here, uint64_t words) {
    for (; words; words &= words - 1) {
        size_t word = fb_lowest_bit(words);
        fb_unite_nodes(parents, here.bases[word], node_before_lowest(here, word, 1));
    }
}

static inline void unite_diagonals(uint32_t *parents, fb_segments here, fb_segments above,
                                   const batch *work, uint64_t words) {
    for (; words; words &= words - 1) {
        size_t word = fb_lowest_bit(words);
        for (uint64_t cells = work->up_left[word]; cells; cells &= cells - 1) {
            fb_unite_nodes(parents, node_of_lowest(here, word, cells),
                           node_before_lowest(above, word, cells));
        }
        for (uint64_t cells = work->up_right[word]; cells; cells &= cells - 1) {
            fb_unite_nodes(parents, node_before_lowest(here, word, cells),
                           node_of_lowest(above, word, cells));
        }
    }
}

/* The scalar side of a strip. */
typedef struct uniter {
    uint32_t *parents;
    uint32_t made;    /* make-set has come this far */
    fb_segments next; /* where the next batch starts */
    size_t pitch;
    bool diagonal;
    batch work;
} uniter;

/* Kept out of line, so that the vector loop and these loops each have all the registers. */
static __attribute__((noinline)) void finish_batch(uniter *sets, notes noted, size_t count,
                                                   uint32_t end_node) {
    uint32_t *parents = sets->parents;
    if (sets->made < end_node + FB_NODE_SLACK) {
        uint32_t end = 64 * fb_words_for(end_node + FB_NODE_SLACK);
        fb_make_sets(parents, sets->made, end);
        sets->made = end;
    }
    fb_segments here = sets->next, above = {here.cuts - sets->pitch, here.bases - sets->pitch};
    copy_parents(parents, here, above, sets->work.firsts, noted.firsts);
    unite_bridges(parents, here, noted.bridges);
    unite_merges(parents, here, above, sets->work.merges, noted.merges);
    if (sets->diagonal) {
        unite_diagonals(parents, here, above, &sets->work, noted.diagonals);
    }
    sets->next = (fb_segments){here.cuts + count, here.bases + count};
}

/* Whether every cell equals the one above it. */
FB_ALWAYS_INLINE bool repeats_above(const linker *state, size_t words, bool by_value) {
    fb_longs changes = {0};
    for (size_t word = 0; word < words; word += FB_LONG_LANES) {
        changes |=
            lanes_on_row(word, words) & (by_value ? ~load_words(state->joins.up + word)
                                                  : load_words(state->members + word) ^
                                                        load_words(state->above_members + word));
    }
    return !fb_any((fb_bytes)changes);
}

/* Returns whether the row repeats the one above. */
FB_ALWAYS_INLINE bool link_row(linker *state, size_t words, uniter *sets, notes *noted,
                               size_t *slot, bool by_value, bool diagonal) {
    bool repeats = repeats_above(state, words, by_value);
    state->earlier = state->earlier_above = (fb_longs){0};
    for (size_t word = 0; word < words; word += FB_LONG_LANES) {
        if (repeats) {
            store_words(state->row.cuts + word, load_words(state->above.cuts + word));
            fb_store_narrowed(state->row.bases + word, fb_load_widened(state->above.bases + word));
        } else {
            link_vector(state, word, lanes_on_row(word, words), &sets->work, noted, *slot, by_value,
                        diagonal);
        }
        if ((*slot += FB_LONG_LANES) == BATCH) {
            finish_batch(sets, *noted, BATCH, (uint32_t)state->next_node[0]);
            *noted = (notes){0};
            *slot = 0;
        }
    }
    return repeats;
}

/* Readies both sides for a strip's top row. That is linked to an empty one, which borrows its
 * place.
 */
FB_ALWAYS_INLINE linker start_strip(const fb_forest *forest, uint32_t strip, bool diagonal,
                                    uniter *sets) {
    sets->parents = forest->parents;
    sets->made = fb_first_node(forest, strip);
    sets->next = fb_segments_row(forest, fb_strip_top(forest->strips, strip));
    sets->pitch = fb_row_pitch(forest->plane->words);
    sets->diagonal = diagonal;
    linker state = {
        .next_node = (fb_longs){0} + sets->made, .above = sets->next, .row = sets->next};
    state.above_members = memset(state.row.cuts, 0, sets->pitch * sizeof *state.row.cuts);
    for (size_t word = 0; word < sets->pitch; word++) {
        state.row.bases[word] = sets->made;
    }
    return state;
}

FB_ALWAYS_INLINE void step_down(linker *state, size_t pitch) {
    state->above_members = state->members;
    state->above = state->row;
    state->row = (fb_segments){state->row.cuts + pitch, state->row.bases + pitch};
}

FB_ALWAYS_INLINE void link_rows(const fb_forest *forest, uint32_t strip, bool diagonal) {
    const fb_plane plane = *forest->plane;
    uint32_t top = fb_strip_top(forest->strips, strip);
    uint32_t bottom = fb_strip_top(forest->strips, strip + 1);
    size_t pitch = fb_row_pitch(plane.words), slot = 0;
    notes noted = {0};
    uniter sets;
    linker state = start_strip(forest, strip, diagonal, &sets);
    /* Packing keeps a row ahead, so that its stores are done before vectors load them. */
    fb_packer packer = fb_packer_for(&plane);
    fb_pack_next_row(&packer, &plane, top);
    for (uint32_t row = top; row < bottom; row++) {
        if (row + 1 < bottom) {
            fb_pack_next_row(&packer, &plane, row + 1);
        }
        state.members = fb_members_row(&plane, row);
        bool repeats;
        if (packer.by_value) {
            state.joins =
                fb_join_row(forest->plane, row, row > top, fb_join_scratch(forest, strip));
            repeats = link_row(&state, plane.words, &sets, &noted, &slot, true, diagonal);
        } else {
            repeats = link_row(&state, plane.words, &sets, &noted, &slot, false, diagonal);
        }
        forest->repeats[row] = repeats && row > top;
        forest->row_ends[row] = (uint32_t)state.next_node[0];
        step_down(&state, pitch);
    }
    forest->sole_values[strip] = packer.by_value ? 0 : packer.value;
    if (slot) {
        finish_batch(&sets, noted, slot, (uint32_t)state.next_node[0]);
    }
}

static void unite_pairs(void *parents, const uint32_t *own, const uint32_t *others, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fb_unite_nodes(parents, own[i], others[i]);
    }
}

/* A batch ends with its layer, since the layer's other contacts need all its nodes. */
static __attribute__((noinline)) void link_layers(const fb_forest *forest, uint32_t strip) {
    const uint32_t front = fb_strip_top(forest->strips, strip), words = forest->plane->words;
    uniter sets;
    linker state = start_strip(forest, strip, false, &sets);
    fb_layer_joiner joiner = fb_start_layers(forest, strip);
    for (uint32_t layer = front; layer < fb_strip_top(forest->strips, strip + 1); layer++) {
        notes noted = {0};
        size_t slot = 0;
        state.joins = fb_join_layer(&joiner, layer, layer > front);
        state.members = state.joins.members;
        forest->repeats[layer] = link_row(&state, words, &sets, &noted, &slot, true, false);
        forest->row_ends[layer] = (uint32_t)state.next_node[0];
        finish_batch(&sets, noted, slot, forest->row_ends[layer]);
        fb_unite_layer(&joiner, layer, FB_WITHIN_LAYER | (layer > front ? FB_WITH_FRONT : 0),
                       unite_pairs, forest->parents);
        step_down(&state, sets.pitch);
    }
    forest->sole_values[strip] = joiner.packer.by_value ? 0 : joiner.packer.value;
}

void fb_link_strip(void *job, uint32_t strip) {
    const fb_forest *forest = job;
    if (fb_is_volume(forest->plane)) {
        link_layers(forest, strip);
    } else if (forest->plane->diagonal) {
        link_rows(forest, strip, true);
    } else {
        link_rows(forest, strip, false);
    }
}
