/* The contacts of a layer that link.c leaves out.
 *
 * Nearly all of them are implied by others, and bit operations on whole layers find the rest:
 *
 * - A run of cells that equal those above needs no union if, anywhere along it, the two cells in
 *   front are equal to them too. Those two are united, and each is linked to the cell behind it.
 * - Two cells that share only an edge or a corner need none if a third cell of their square or cube
 *   equals them. So each must have open faces on all its sides towards the other. On smooth shapes
 *   that is rare, and only then are the two values compared.
 *
 * For labelling volumes by runs, compare Maurice, Lemaitre, Sopena and Lacassagne, "LSL3D: A
 * Run-Based Connected Component Labeling Algorithm for 3D Volumes" (2022). */
#include "engines/layers.h"

#include "engines/volume.h"

enum { ARRAYS = 2 * sizeof(fb_layer_bits) / sizeof(uint64_t *) + 5, PAIRS_WORTH_UNITING = 512 };

static size_t whole_lines(size_t words) {
    return (words + 7) & ~(size_t)7;
}

/* The zeros between one array and the next. */
static size_t margin_of(const fb_plane *plane) {
    return whole_lines((size_t)plane->row_words + 1);
}

size_t fb_layer_join_words(const fb_plane *plane) {
    return ARRAYS * (whole_lines(plane->words) + margin_of(plane)) + margin_of(plane);
}

fb_layer_joiner fb_start_layers(const fb_forest *forest, uint32_t strip) {
    const fb_plane *plane = forest->plane;
    fb_layer_joiner joiner = {.forest = forest, .packer = fb_packer_for(plane)};
    fb_layer_bits *here = &joiner.here, *in_front = &joiner.in_front;
    uint64_t **const arrays[ARRAYS] = {&here->left,           &here->up,
                                       &here->across[0],      &here->across[1],
                                       &here->down[0],        &here->down[1],
                                       &in_front->left,       &in_front->up,
                                       &in_front->across[0],  &in_front->across[1],
                                       &in_front->down[0],    &in_front->down[1],
                                       &joiner.same_in_front, &joiner.open_front,
                                       &joiner.open_back,     &joiner.past_first_col,
                                       &joiner.contacts};
    uint64_t *next = memset(fb_join_scratch(forest, strip), 0, forest->join_words * sizeof *next);
    for (size_t i = 0; i < ARRAYS; i++) {
        *arrays[i] = next + margin_of(plane);
        next = *arrays[i] + whole_lines(plane->words);
    }
    memset(joiner.past_first_col, 0xFF, plane->words * sizeof *next);
    for (size_t word = 0; word < plane->words; word += plane->row_words) {
        joiner.past_first_col[word] = ~(uint64_t)1;
    }
    return joiner;
}

/* ---- Comparing cells with their neighbours ---- */

/* With one value, cells are equal if both or neither are members. */
static void compare_members(const fb_layer_joiner *joiner, uint32_t layer, bool with_front) {
    const fb_plane *plane = joiner->forest->plane;
    const size_t words = plane->words, row_words = plane->row_words;
    const uint64_t *restrict members = fb_members_row(plane, layer);
    const uint64_t *restrict past_first_col = joiner->past_first_col;
    uint64_t *restrict left = joiner->here.left, *restrict same = joiner->same_in_front;
    left[0] = members[0] << 1;
    for (size_t word = 1; word < words; word++) {
        left[word] = (members[word] << 1 | members[word - 1] >> 63) & past_first_col[word];
    }
    memcpy(joiner->here.up + row_words, members, (words - row_words) * sizeof *members);
    if (with_front) {
        const uint64_t *restrict in_front = members - plane->pitch;
        for (size_t word = 0; word < words; word++) {
            same[word] = ~(members[word] ^ in_front[word]);
        }
    }
}

FB_ALWAYS_INLINE void compare_values(const fb_layer_joiner *joiner, const fb_plane *flat,
                                     uint32_t row, bool with_front, size_t cell_bytes) {
    const uint32_t cols = flat->grid.cols, words = flat->words;
    const size_t first = (size_t)row * words, room = fb_plane_room(flat, row);
    const uint8_t *cells = fb_grid_row(&flat->grid, row);
    const uint64_t *members = flat->members + first;
    uint64_t *same = joiner->same_in_front + first, any = 0;
    for (size_t word = 0; word < words; word++) {
        any |= members[word];
    }
    if (!any) {
        const size_t pitch = joiner->forest->plane->pitch;
        for (size_t word = 0; with_front && word < words; word++) {
            same[word] = ~(members - pitch)[word];
        }
        return;
    }
    fb_compare_rows(cells + cell_bytes, cells, cell_bytes, cols - 1, room - 1, 1, words,
                    joiner->here.left + first);
    if (row) {
        fb_compare_rows(cells, cells - flat->grid.stride, cell_bytes, cols, room, 0, words,
                        joiner->here.up + first);
    }
    if (with_front) {
        fb_compare_rows(cells, cells - flat->grid.layer_stride, cell_bytes, cols, room, 0, words,
                        same);
        same[words - 1] |= ~fb_last_word_mask(cols);
    }
}

/* No cell of the first column has a neighbour to its left, so that face counts as closed. */
static void find_open_faces(const fb_layer_joiner *joiner, uint32_t layer) {
    const fb_plane *plane = joiner->forest->plane;
    const size_t words = plane->words, row_words = plane->row_words;
    const uint64_t *restrict members = fb_members_row(plane, layer);
    const uint64_t *restrict past_first_col = joiner->past_first_col;
    const fb_layer_bits bits = joiner->here;
    uint64_t *restrict left = bits.left, *restrict up = bits.up;
    uint64_t *restrict open_left = bits.across[FB_FACE_BEFORE];
    uint64_t *restrict open_right = bits.across[FB_FACE_AFTER];
    uint64_t *restrict open_up = bits.down[FB_FACE_BEFORE];
    uint64_t *restrict open_down = bits.down[FB_FACE_AFTER];
    for (size_t word = 0; word < words; word++) {
        left[word] &= members[word];
        up[word] &= members[word];
        open_left[word] = members[word] & ~left[word] & past_first_col[word];
        open_up[word] = members[word] & ~up[word];
    }
    for (size_t word = 0; word < words; word++) {
        open_right[word] = members[word] & ~(left[word] >> 1 | left[word + 1] << 63);
        open_down[word] = members[word] & ~up[word + row_words];
    }
}

/* Asks for as many bytes as a row has, some way past it. The work between short rows otherwise
 * keeps too few loads in flight. A prefetch can't fault, wherever it points. */
FB_ALWAYS_INLINE void prefetch_after(const uint8_t *row, size_t bytes) {
    enum { AHEAD = 4096, LINE = 64 };
    for (size_t at = 0; at < bytes && bytes < AHEAD; at += LINE) {
        __builtin_prefetch(row + AHEAD + at);
    }
}

/* Each row is compared while it is still in the cache from being packed. */
FB_ALWAYS_INLINE void scan_rows(fb_layer_joiner *joiner, const fb_plane *flat, bool packs,
                                bool with_front, size_t cell_bytes) {
    fb_packer packer = joiner->packer;
    fb_plane plane = *flat;
    plane.grid.cell_bytes = (uint32_t)cell_bytes; /* now a constant */
    for (uint32_t row = 0, compared = 0; row < plane.grid.rows; row++) {
        prefetch_after(fb_grid_row(&plane.grid, row), plane.grid.cols * cell_bytes);
        if (packs && packer.by_value) {
            fb_pack_selected(&plane, row, cell_bytes);
        } else if (packs) {
            fb_pack_next_row(&packer, &plane, row);
        }
        for (; packer.by_value && compared <= row; compared++) {
            compare_values(joiner, &plane, compared, with_front, cell_bytes);
        }
    }
    joiner->packer = packer;
}

static fb_joins join_layer(fb_layer_joiner *joiner, uint32_t layer, bool packs, bool with_front) {
    const fb_plane *plane = joiner->forest->plane;
    const fb_plane flat = fb_plane_layer(plane, layer);
    const fb_layer_bits spare = joiner->in_front;
    joiner->in_front = joiner->here;
    joiner->here = spare;
    FB_FOR_WIDTH(plane, scan_rows, joiner, &flat, packs, with_front);
    if (!joiner->packer.by_value) {
        compare_members(joiner, layer, with_front);
    }
    if (fb_axes_crossed(plane->connectivity) > 1) {
        find_open_faces(joiner, layer);
    }
    return (fb_joins){flat.members, joiner->here.left, joiner->same_in_front, NULL, NULL};
}

fb_joins fb_join_layer(fb_layer_joiner *joiner, uint32_t layer, bool with_front) {
    return join_layer(joiner, layer, true, with_front);
}

fb_joins fb_join_seam(fb_layer_joiner *joiner, uint32_t layer) {
    joiner->packer.by_value = joiner->forest->plane->rule.by_value;
    join_layer(joiner, layer - 1, false, false);
    return join_layer(joiner, layer, false, true);
}

/* ---- Contacts ---- */

typedef struct pair_list {
    fb_pair_uniter *unite;
    void *sets;
    size_t count;
    uint32_t own[PAIRS_WORTH_UNITING + 64 + 16], others[PAIRS_WORTH_UNITING + 64 + 16];
} pair_list;

/* A bit for each of up to 64 words, in whole vectors, that is not 0. */
static inline uint64_t nonzero_words(const uint64_t *words, size_t count) {
    uint64_t found = 0;
    for (size_t word = 0; word < 64 && word < count; word += FB_LONG_LANES) {
        fb_longs lanes = (fb_longs)fb_load(words + word);
        found |= fb_top_bits(lanes | -lanes) << word;
    }
    return found;
}

/* Those of a word's `cells` that equal their neighbour one step away. */
FB_ALWAYS_INLINE uint64_t equal_among(const fb_plane *plane, uint32_t layer, uint32_t word,
                                      uint64_t cells, fb_step step, size_t cell_bytes) {
    const fb_grid *grid = &plane->grid;
    const uint32_t row = word / plane->row_words, first = word % plane->row_words * 64;
    const uint8_t *own = fb_grid_row(grid, row) + layer * grid->layer_stride;
    const ptrdiff_t away = step.layers * (ptrdiff_t)grid->layer_stride +
                           step.rows * (ptrdiff_t)grid->stride + step.cols * (ptrdiff_t)cell_bytes;
    uint64_t equal = 0;
    for (; cells; cells &= cells - 1) {
        const uint8_t *cell = own + (first + fb_lowest_bit(cells)) * cell_bytes;
        equal |= (uint64_t)(memcmp(cell, cell + away, cell_bytes) == 0) << fb_lowest_bit(cells);
    }
    return equal;
}

/* Lists the nodes `shift` columns from `cells` of the first word. One may be in the next word or in
 * the one before. */
static inline void list_nodes_beside(fb_segments row, uint64_t cells, int shift, uint32_t *list) {
    const uint64_t cuts = shift < 0 ? row.cuts[0] << 1 : row.cuts[0] >> shift;
    fb_list_ranks(cells, cuts, row.bases[0], list);
    if (shift < 0 && (cells & 1)) {
        list[0] = fb_node_at(fb_segments_from(row, -1), 63);
    } else if (shift > 0 && (cells & FB_TOP_BIT)) {
        list[fb_count_bits(cells) - 1] = row.bases[1];
    }
}

/* Lists the node of each of the joiner's `contacts`, with that of its neighbour one step away. */
static void list_pairs(const fb_layer_joiner *joiner, uint32_t layer, fb_step step, bool compares,
                       pair_list *pairs) {
    const fb_plane *plane = joiner->forest->plane;
    const fb_segments here = fb_segments_row(joiner->forest, layer);
    const fb_segments there = fb_segments_row(joiner->forest, layer + (uint32_t)step.layers);
    const uint32_t away = (uint32_t)step.rows * plane->row_words;
    size_t count = pairs->count;
    for (uint32_t first = 0; first < plane->words; first += 64) {
        uint64_t words = nonzero_words(joiner->contacts + first, plane->words - first);
        for (; words; words &= words - 1) {
            const uint32_t word = first + fb_lowest_bit(words);
            uint64_t cells = joiner->contacts[word];
            if (compares) {
                cells = FB_FOR_WIDTH(plane, equal_among, plane, layer, word, cells, step);
            } else if (step.layers) {
                /* A like contact close by in the row above joins a neighbour of each cell. */
                const uint64_t above = (joiner->contacts - plane->row_words)[word];
                cells &= ~(above << 1 | above | above >> 1);
            }
            fb_list_ranks(cells, here.cuts[word], here.bases[word], pairs->own + count);
            list_nodes_beside(fb_segments_from(there, word + away), cells, step.cols,
                              pairs->others + count);
            count += fb_count_bits(cells);
            if (count >= PAIRS_WORTH_UNITING) {
                pairs->unite(pairs->sets, pairs->own, pairs->others, count);
                count = 0;
            }
        }
    }
    pairs->count = count;
}

/* The last cell of each run that touches the row above and is nowhere implied from the front.
 * Adding a run's first bit sends a carry to its last, unless an implied cell stops it. In a strip's
 * first layer, `same_in_front` is 0. */
static void find_row_contacts(const fb_layer_joiner *joiner, uint32_t layer) {
    const fb_plane *plane = joiner->forest->plane;
    const uint64_t *restrict members = fb_members_row(plane, layer);
    const uint64_t *restrict left = joiner->here.left, *restrict up = joiner->here.up;
    const uint64_t *restrict same = joiner->same_in_front, *restrict up_in_front =
                                                               joiner->in_front.up;
    uint64_t *restrict contacts = joiner->contacts;
    for (size_t word = 0, words = plane->words; word < words; word++) {
        uint64_t touching = members[word] & up[word];
        uint64_t continuing = touching & touching << 1 & left[word];
        uint64_t firsts = touching & ~continuing, lasts = touching & ~(continuing >> 1);
        uint64_t needed = touching & ~(same[word] & up_in_front[word]);
        contacts[word] = ((needed & ~lasts) + firsts) & lasts & needed;
    }
}

/* The cells that are open on each of two or three faces. */
typedef struct corner {
    const uint64_t *faces[3];
} corner;

/* The faces that a step leaves by, or with `sign` = -1 those that it enters by. */
static corner corner_of(const fb_layer_bits *bits, const uint64_t *between_layers, fb_step step,
                        int sign) {
    const uint64_t *across = bits->across[sign * step.cols > 0],
                   *down = bits->down[sign * step.rows > 0];
    return (corner){{step.cols ? across : down, step.rows ? down : across,
                     step.layers ? between_layers : across}};
}

FB_ALWAYS_INLINE fb_longs corner_at(corner open, ptrdiff_t word) {
    return (fb_longs)(fb_load(open.faces[0] + word) & fb_load(open.faces[1] + word) &
                      fb_load(open.faces[2] + word));
}

/* The cells that face a corner of their neighbour one step away. Returns whether there are any. */
static bool find_slanted_contacts(const fb_layer_joiner *joiner, fb_step step) {
    const fb_plane *plane = joiner->forest->plane;
    const corner own = corner_of(&joiner->here, joiner->open_front, step, 1);
    const corner other =
        corner_of(step.layers ? &joiner->in_front : &joiner->here, joiner->open_back, step, -1);
    const ptrdiff_t away = step.rows * (ptrdiff_t)plane->row_words, words = plane->words;
    uint64_t *contacts = joiner->contacts;
    /* Each lane needs two words of the other corner: its own, and the one before or after that. */
    const ptrdiff_t later_word = away + (step.cols > 0);
    fb_longs any = {0}, last = (fb_longs){0} + corner_at(other, later_word - 1)[0];
    for (ptrdiff_t word = 0; word < words; word += FB_LONG_LANES) {
        const fb_longs later = corner_at(other, word + later_word);
        const fb_longs earlier = fb_longs_before(last, later);
        fb_longs facing = step.cols < 0   ? later << 1 | earlier >> 63
                          : step.cols > 0 ? earlier >> 1 | later << 63
                                          : later;
        last = later;
        facing &= corner_at(own, word);
        fb_store(contacts + word, (fb_bytes)facing);
        any |= facing;
    }
    return fb_any((fb_bytes)any);
}

static void find_faces_between(const fb_layer_joiner *joiner, uint32_t layer) {
    const fb_plane *plane = joiner->forest->plane;
    const uint64_t *restrict members = fb_members_row(plane, layer);
    const uint64_t *restrict in_front = members - plane->pitch, *restrict same =
                                                                    joiner->same_in_front;
    uint64_t *restrict open_front = joiner->open_front, *restrict open_back = joiner->open_back;
    for (size_t word = 0, words = plane->words; word < words; word++) {
        open_front[word] = members[word] & ~same[word];
        open_back[word] = in_front[word] & ~same[word];
    }
}

void fb_unite_layer(fb_layer_joiner *joiner, uint32_t layer, unsigned which, fb_pair_uniter *unite,
                    void *sets) {
    enum { FACES = 6 };
    const uint32_t connectivity = joiner->forest->plane->connectivity;
    pair_list pairs;
    pairs.unite = unite;
    pairs.sets = sets;
    pairs.count = 0;
    if (which & FB_WITHIN_LAYER) {
        find_row_contacts(joiner, layer);
        list_pairs(joiner, layer, (fb_step){.rows = -1}, false, &pairs);
    }
    if (connectivity > FACES && (which & FB_WITH_FRONT)) {
        find_faces_between(joiner, layer);
    }
    for (uint32_t way = FACES; way < connectivity; way++) {
        const fb_step step = fb_volume_steps[way];
        bool wanted = step.layers ? step.layers < 0 && (which & FB_WITH_FRONT)
                                  : step.rows < 0 && (which & FB_WITHIN_LAYER);
        if (wanted && find_slanted_contacts(joiner, step)) {
            list_pairs(joiner, layer, step, joiner->packer.by_value, &pairs);
        }
    }
    unite(sets, pairs.own, pairs.others, pairs.count);
}
