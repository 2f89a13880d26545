/* Adding the runs of a strip to their regions' statistics.
 *
 * The runs of many rows are listed first, so that the loop over them has one end to mispredict. A
 * run then adds its length, and the sums of its rows and columns, in closed form. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_ROWSWEEP_RUNS_H
#define FLOODBENCH_PROBLEMS_LABEL_ROWSWEEP_RUNS_H

#include "engines/forest.h"

/* A place in a list is a column, under the number of rows since the list's top. */
enum { COLUMN_BITS = 20, MOST_LISTED_ROWS = 1 << (32 - COLUMN_BITS), RUNS_WORTH_ADDING = 1024 };
_Static_assert(FB_MAX_SIDE + 64 < 1 << COLUMN_BITS, "a column must fit in a place");

/* Run i goes from the place firsts[i * step] up to ends[i * step]. Where runs have gaps between
 * them, starts and ends alternate in one list and `step` is 2. */
typedef struct run_list {
    uint32_t *firsts, *ends, *nodes;
    size_t count;
    uint32_t top, layer;
} run_list;

/* The length of each of a list's three arrays. */
static inline size_t run_list_room(const fb_plane *plane) {
    return RUNS_WORTH_ADDING + 64 * ((size_t)plane->row_words + 1);
}

/* With a cut at every cell, a cell's rank is its column plus 1. */
static inline void list_places(uint64_t cells, uint32_t first_place, uint32_t *list) {
    fb_list_ranks(cells, FB_ALL_BITS, first_place - 1, list);
}

/* With two values, a run starts or ends wherever a cell differs from the one before. */
static inline void list_gapped_runs(run_list *list, const fb_forest *forest, uint32_t row) {
    const uint64_t *members = fb_members_row(forest->plane, row);
    fb_segments segments = fb_segments_row(forest, row);
    uint32_t *edges = list->firsts + 2 * list->count, *nodes = list->nodes + list->count;
    uint32_t place = (row - list->top) << COLUMN_BITS;
    uint64_t before = 0;
    for (size_t word = 0, words = forest->plane->words; word < words; word++, place += 64) {
        uint64_t changes = members[word] ^ (members[word] << 1 | before);
        uint64_t starts = changes & members[word];
        before = members[word] >> 63;
        list_places(changes, place, edges);
        fb_list_ranks(starts, segments.cuts[word], segments.bases[word], nodes);
        edges += fb_count_bits(changes);
        nodes += fb_count_bits(starts);
    }
    *edges = place;
    list->count = (size_t)(nodes - list->nodes);
}

/* With more, runs may touch, at a cut or between words. */
static inline void list_touching_runs(run_list *list, const uint64_t *members, fb_segments segments,
                                      size_t words, uint32_t row) {
    uint32_t place = (row - list->top) << COLUMN_BITS;
    for (size_t word = 0; word < words; word++, place += 64) {
        uint64_t continuing = members[word] & members[word] << 1 & ~segments.cuts[word];
        uint64_t starts = members[word] & ~continuing;
        if (starts) {
            list_places(starts, place, list->firsts + list->count);
            list_places(members[word] & ~(continuing >> 1), place + 1, list->ends + list->count);
            fb_list_ranks(starts, segments.cuts[word], segments.bases[word],
                          list->nodes + list->count);
            list->count += fb_count_bits(starts);
        }
    }
}

/* Adds each run and its copies in the `repeats` rows below, and empties the list. Until its region
 * is complete, an entry's `col_sum` is doubled, and its `value` is a column of its `bottom` row. */
FB_ALWAYS_INLINE void add_runs(run_list *list, size_t step, uint32_t repeats,
                               const uint32_t *numbers, fb_region_stats *entries) {
    const uint32_t *firsts = list->firsts, *ends = step == 2 ? firsts + 1 : list->ends;
    const uint32_t *nodes = list->nodes, top = list->top;
    uint64_t height = repeats + 1;
    for (size_t i = 0, count = list->count; i < count; i++) {
        uint32_t place = firsts[i * step], length = ends[i * step] - place;
        uint32_t row = top + (place >> COLUMN_BITS), first = place % (1u << COLUMN_BITS);
        uint32_t last = first + length - 1;
        fb_region_stats *entry = entries + numbers[nodes[i]] - 1;
        entry->area += (uint32_t)(height * length);
        entry->row_sum += (height * row + height * repeats / 2) * length;
        entry->col_sum += height * length * (first + last);
        entry->top = fb_min(entry->top, row);
        entry->left = fb_min(entry->left, first);
        entry->right = fb_max(entry->right, last);
        entry->bottom = row + repeats;
        if (step == 1) {
            entry->value = first;
        }
    }
    list->count = 0;
}

FB_ALWAYS_INLINE void add_strip_runs(const fb_forest *forest, fb_strip part, run_list list,
                                     size_t step, fb_region_stats *entries) {
    for (uint32_t row = part.top, repeats; row < part.bottom; row += repeats + 1) {
        repeats = fb_count_repeats(forest, row, part.bottom);
        if (repeats || list.count >= RUNS_WORTH_ADDING || row - list.top >= MOST_LISTED_ROWS) {
            add_runs(&list, step, 0, forest->parents, entries);
        }
        list.top = list.count ? list.top : row;
        if (step == 2) {
            list_gapped_runs(&list, forest, row);
        } else {
            list_touching_runs(&list, fb_members_row(forest->plane, row),
                               fb_segments_row(forest, row), forest->plane->words, row);
        }
        if (repeats) {
            add_runs(&list, step, repeats, forest->parents, entries);
        }
    }
    add_runs(&list, step, 0, forest->parents, entries);
}

/* add_runs for a layer of a volume. An entry's `value` is the place of a cell in its `back` layer.
 */
static inline void add_layer_runs(run_list *list, const fb_forest *forest,
                                  fb_region_stats *entries) {
    const uint32_t *firsts = list->firsts, *ends = list->ends, *nodes = list->nodes;
    const uint32_t *numbers = forest->parents, top = list->top, layer = list->layer;
    for (size_t i = 0, count = list->count; i < count; i++) {
        uint32_t length = ends[i] - firsts[i], row = top + (firsts[i] >> COLUMN_BITS);
        uint32_t first = firsts[i] % (1u << COLUMN_BITS), last = first + length - 1;
        fb_region_stats *entry = entries + numbers[nodes[i]] - 1;
        entry->area += length;
        entry->layer_sum += (uint64_t)length * layer;
        entry->row_sum += (uint64_t)length * row;
        entry->col_sum += (uint64_t)length * (first + last);
        entry->front = entry->area == length ? layer : entry->front;
        entry->back = layer;
        entry->top = fb_min(entry->top, row);
        entry->bottom = fb_max(entry->bottom, row);
        entry->left = fb_min(entry->left, first);
        entry->right = fb_max(entry->right, last);
        entry->value = (uint64_t)row << COLUMN_BITS | first;
    }
    list->count = 0;
}

static __attribute__((noinline)) void add_slab_runs(const fb_forest *forest, fb_strip part,
                                                    run_list list, fb_region_stats *entries) {
    for (list.layer = part.top; list.layer < part.bottom; list.layer++) {
        const fb_plane flat = fb_plane_layer(forest->plane, list.layer);
        for (uint32_t row = 0; row < flat.grid.rows; row++) {
            if (list.count >= RUNS_WORTH_ADDING || row - list.top >= MOST_LISTED_ROWS) {
                add_layer_runs(&list, forest, entries);
            }
            list.top = list.count ? list.top : row;
            list_touching_runs(&list, fb_members_row(&flat, row),
                               fb_segments_at(forest, list.layer, row), flat.words, row);
        }
        add_layer_runs(&list, forest, entries);
    }
}

/* The value of a region whose runs are all added. */
static inline uint64_t value_of_entry(const fb_plane *plane, const fb_region_stats *entry) {
    if (!fb_is_volume(plane)) {
        return fb_grid_value(&plane->grid, entry->bottom, entry->value);
    }
    const fb_grid layer = fb_grid_layer(&plane->grid, entry->back);
    return fb_grid_value(&layer, entry->value >> COLUMN_BITS, entry->value % (1u << COLUMN_BITS));
}

#endif
