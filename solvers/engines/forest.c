#include "engines/forest.h"

#include "engines/layers.h"

static uint32_t cells_in_row(const fb_plane *plane) {
    return fb_rows_in_row(plane) * plane->grid.cols;
}

/* In a two-valued grid, runs within a word have gaps between them. */
static uint32_t most_nodes_in_row(const fb_plane *plane) {
    return fb_rows_in_row(plane) *
           (plane->rule.by_value ? plane->grid.cols : (plane->grid.cols + 1) / 2);
}

/* A volume is split as a flat grid of its rows would be, each twice as long: a cell costs at least
 * that much more. Each seam has two layers' worth of spare
 * nodes, so the strips of a large one are kept thick, for all nodes to stay below FB_DEMOTED. */
static fb_strips split_plane(const fb_plane *plane, fb_context *context) {
    enum { LARGE_VOLUME = 1 << 28, THICK = 4 };
    const fb_grid *grid = &plane->grid;
    if (!fb_is_volume(plane)) {
        return fb_split_rows(grid, context);
    }
    const fb_grid tall = {.rows = grid->layers * grid->rows, .cols = 2 * grid->cols};
    fb_strips strips = fb_split_rows(&tall, context);
    uint32_t thinnest = tall.rows * grid->cols > LARGE_VOLUME ? THICK : 1;
    strips.count = fb_min(strips.count, fb_max(grid->layers / thinnest, 1));
    strips.rows = grid->layers;
    return strips;
}

bool fb_forest_create(fb_forest *forest, const fb_plane *plane, bool with_bytes,
                      fb_context *context) {
    fb_strips strips = split_plane(plane, context);
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there is at least one strip
    uint32_t rows = strips.rows, height = (rows + strips.count - 1) / strips.count;
    size_t words = rows * fb_row_pitch(plane->words), per_seam = 2 * (size_t)cells_in_row(plane);
    size_t seam_room = (strips.count - 1) * per_seam;
    *forest = (fb_forest){.plane = plane, .strips = strips};
    forest->strip_nodes = 64 * fb_words_for(height * most_nodes_in_row(plane) + 3 * FB_NODE_SLACK);
    size_t first_spare = (size_t)strips.count * forest->strip_nodes;
    forest->capacity = first_spare + seam_room;
    forest->segments.cuts = FB_SCRATCH(context, uint64_t, words);
    forest->segments.bases = FB_SCRATCH(context, uint32_t, words);
    forest->row_ends = FB_SCRATCH(context, uint32_t, rows);
    forest->root_counts = FB_SCRATCH(context, uint32_t, strips.count);
    forest->sole_values = FB_SCRATCH(context, uint64_t, strips.count);
    forest->repeats = FB_SCRATCH(context, bool, rows);
    forest->seams = FB_SCRATCH(context, fb_seam, strips.count);
    forest->join_words = fb_is_volume(plane) ? fb_layer_join_words(plane) : fb_join_words(plane);
    forest->join_scratch = FB_SCRATCH(context, uint64_t, strips.count * forest->join_words);
    fb_demotion *demotions = FB_SCRATCH(context, fb_demotion, seam_room);
    /* Smallest first, so that in a fresh process what is touched shares the fewest huge pages. */
    forest->bytes = FB_SCRATCH(context, uint8_t, with_bytes ? forest->capacity : 0);
    forest->parents = FB_SCRATCH(context, uint32_t, forest->capacity);
    if (!forest->segments.cuts || !forest->segments.bases || !forest->row_ends ||
        !forest->root_counts || !forest->sole_values || !forest->repeats || !forest->seams ||
        !forest->join_scratch || !demotions || !forest->bytes || !forest->parents) {
        return false;
    }
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        size_t first = strip ? (strip - 1) * per_seam : 0;
        forest->seams[strip] = (fb_seam){demotions + first, 0, (uint32_t)(first_spare + first)};
    }
    return true;
}

/* A strip with more roots than cells on its two seams has a root that no seam reaches, so the count
 * stops there. */
static uint32_t most_roots_joined(const fb_forest *forest) {
    return 2 * cells_in_row(forest->plane);
}

void fb_link_and_count(void *job, uint32_t strip) {
    const fb_forest *forest = job;
    fb_link_strip(job, strip);
    fb_strip part = fb_strip_of(forest, strip);
    forest->root_counts[strip] =
        fb_count_roots(forest->parents, part.first_node, part.end_node, most_roots_joined(forest));
}

/* Path halving, except that a node that is not demoted keeps pointing within its strip. Entries
 * only ever move towards their root, so a stale one is still right and no ordering is needed. */
static uint32_t shared_root(uint32_t *parents, uint32_t node) {
    for (;;) {
        uint32_t entry = __atomic_load_n(&parents[node], __ATOMIC_RELAXED);
        uint32_t parent = entry & ~FB_DEMOTED;
        uint32_t next_entry = __atomic_load_n(&parents[parent], __ATOMIC_RELAXED);
        if (next_entry == parent) {
            return parent;
        }
        if ((entry & FB_DEMOTED) == (next_entry & FB_DEMOTED)) {
            __atomic_store_n(&parents[node], next_entry, __ATOMIC_RELAXED);
        }
        node = next_entry & ~FB_DEMOTED;
    }
}

static void unite_across(uint32_t *parents, uint32_t first, uint32_t second, fb_seam *seam) {
    for (;;) {
        first = shared_root(parents, first);
        second = shared_root(parents, second);
        if (first == second) {
            return;
        }
        uint32_t later = fb_max(first, second), expected = later;
        if (__atomic_compare_exchange_n(&parents[later], &expected,
                                        fb_min(first, second) | FB_DEMOTED, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED)) {
            seam->demotions[seam->count++].node = later;
            return;
        }
    }
}

static void merge_rows(const fb_forest *forest, uint32_t row, fb_joins joins, fb_seam *seam) {
    fb_segments above = fb_segments_row(forest, row - 1), here = fb_segments_row(forest, row);
    for (uint32_t word = 0; word < forest->plane->words; word++) {
        uint64_t straight = joins.members[word] & joins.up[word];
        uint64_t unlinked = joins.members[word] & ~straight;
        const uint64_t contacts[3] = {
            joins.up_left ? joins.up_left[word] & unlinked : 0,
            fb_first_in_segments(straight, above.cuts[word] | here.cuts[word]),
            joins.up_left ? joins.up_right[word] & unlinked : 0,
        };
        for (uint32_t way = 0; way < 3; way++) {
            for (uint64_t cells = contacts[way]; cells; cells &= cells - 1) {
                uint32_t col = 64 * word + fb_lowest_bit(cells);
                unite_across(forest->parents, fb_node_at(here, col),
                             fb_node_at(above, col + way - 1), seam);
            }
        }
    }
}

typedef struct seam_sets {
    uint32_t *parents;
    fb_seam seam;
} seam_sets;

static void unite_pairs_across(void *job, const uint32_t *own, const uint32_t *others,
                               size_t count) {
    seam_sets *sets = job;
    for (size_t i = 0; i < count; i++) {
        unite_across(sets->parents, own[i], others[i], &sets->seam);
    }
}

static void merge_seam(void *job, uint32_t strip) {
    const fb_forest *forest = job;
    if (strip == 0) {
        return;
    }
    uint32_t row = fb_strip_top(forest->strips, strip);
    seam_sets sets = {forest->parents, forest->seams[strip]};
    sets.seam.count = 0;
    if (fb_is_volume(forest->plane)) {
        fb_layer_joiner joiner = fb_start_layers(forest, strip);
        merge_rows(forest, row, fb_join_seam(&joiner, row), &sets.seam);
        fb_unite_layer(&joiner, row, FB_WITH_FRONT, unite_pairs_across, &sets);
    } else {
        merge_rows(forest, row,
                   fb_join_row(forest->plane, row, true, fb_join_scratch(forest, strip)),
                   &sets.seam);
    }
    forest->seams[strip] = sets.seam;
}

void fb_merge_seams(fb_forest *forest) {
    fb_enter_phase(forest->strips.context, "merge");
    size_t cells = (size_t)(forest->strips.count - 1) * cells_in_row(forest->plane);
    fb_each_strip_sized(forest->strips, cells, merge_seam, forest);
}

void fb_each_seam(fb_forest *forest, fb_loop_task *task) {
    fb_each_strip_sized(forest->strips, 4 * (size_t)fb_count_demoted(forest), task, forest);
}

void fb_resolve_demotions(void *job, uint32_t strip) {
    const fb_forest *forest = job;
    const fb_seam *seam = &forest->seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        seam->demotions[i].root = shared_root(forest->parents, seam->demotions[i].node);
    }
}

bool fb_is_one_region(const fb_forest *forest) {
    size_t roots = 0;
    for (uint32_t strip = 0; strip < forest->strips.count; strip++) {
        if (forest->root_counts[strip] > most_roots_joined(forest)) {
            return false;
        }
        roots += forest->root_counts[strip];
    }
    return roots - fb_count_demoted(forest) <= 1;
}

static void detach_demoted(void *job, uint32_t strip) {
    const fb_forest *forest = job;
    const fb_seam *seam = &forest->seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        forest->parents[seam->demotions[i].node] = seam->demotions[i].node;
    }
}

void fb_detach_strips(fb_forest *forest) {
    fb_each_seam(forest, fb_resolve_demotions);
    fb_each_seam(forest, detach_demoted);
}

bool fb_forest_joins(fb_forest *forest, const fb_cell cells[2]) {
    fb_enter_phase(forest->strips.context, "link");
    fb_each_strip(forest->strips, fb_link_strip, forest);
    fb_merge_seams(forest);
    uint32_t first = fb_node_at(fb_segments_row(forest, cells[0].row), cells[0].col);
    uint32_t second = fb_node_at(fb_segments_row(forest, cells[1].row), cells[1].col);
    return shared_root(forest->parents, first) == shared_root(forest->parents, second);
}
