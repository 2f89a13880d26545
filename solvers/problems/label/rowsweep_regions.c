/* Region statistics by rowsweep, from the runs of the bit plane: the label map is never read.
 *
 * Every node gets the number of an entry in the table. A root's is its label. A demoted node has an
 * entry of its own after those, so no two strips add to the same one, and these few are then added
 * to their roots'.
 *
 * For features computed from runs on several cores, see Cabaret, Lacassagne and Etiemble, "Parallel
 * Light Speed Labeling" (2016). */
#include "problems/label/rowsweep.h"
#include "problems/label/rowsweep_firsts.h"
#include "problems/label/rowsweep_runs.h"

typedef struct measuring {
    fb_labelling labelling;
    fb_region_stats *entries; /* NULL if no statistics are wanted */
    uint32_t *firsts;         /* for each entry, in column-major order; or NULL */
    uint32_t *lists;          /* a run_list for each strip */
    uint32_t *renamed;        /* each entry's final label, from 1 */
} measuring;

static const fb_region_stats empty_region = {.top = UINT32_MAX, .left = UINT32_MAX};

static void measure_strip(void *job, uint32_t strip) {
    const measuring *work = job;
    const fb_forest *forest = &work->labelling.forest;
    const fb_plane *plane = forest->plane;
    fb_strip part = fb_strip_of(forest, strip);
    uint32_t before = work->labelling.labels_before[strip];
    size_t count =
        fb_number_nodes(forest->parents, part.first_node, part.end_node, before) - before;
    if (work->firsts) {
        find_strip_firsts(forest, strip, work->firsts);
    }
    if (!work->entries) {
        return;
    }
    fb_region_stats *own = work->entries + before;
    uint64_t value = forest->sole_values[strip];
    for (size_t i = 0; i < count; i++) {
        own[i] = empty_region;
        own[i].value = value;
    }
    size_t room = run_list_room(plane);
    uint32_t *lists = work->lists + 3 * room * strip;
    run_list list = {.firsts = lists, .ends = lists + room, .nodes = lists + 2 * room};
    if (fb_is_volume(plane)) {
        add_slab_runs(forest, part, list, work->entries);
    } else if (value) {
        add_strip_runs(forest, part, list, 2, work->entries);
    } else {
        add_strip_runs(forest, part, list, 1, work->entries);
    }
    for (size_t i = 0; i < count; i++) {
        own[i].col_sum /= 2;
        own[i].value = value ? value : value_of_entry(plane, &own[i]);
    }
}

/* Gives the demoted nodes the entries from `first` on, and notes their roots' labels. */
static void give_demoted_entries(const measuring *work, uint32_t first) {
    const fb_forest *forest = &work->labelling.forest;
    for (const fb_seam *seam = forest->seams; seam < forest->seams + forest->strips.count; seam++) {
        for (uint32_t i = 0; i < seam->count; i++) {
            if (work->entries) {
                work->entries[first] = empty_region;
            }
            fb_number_demoted(forest, seam, i, ++first);
            work->renamed[first] = fb_label_of_root(&work->labelling, seam->demotions[i].root);
        }
    }
}

static void add_region(fb_region_stats *whole, const fb_region_stats *part) {
    whole->area += part->area;
    whole->row_sum += part->row_sum;
    whole->col_sum += part->col_sum / 2;
    whole->layer_sum += part->layer_sum;
    whole->back = fb_max(whole->back, part->back);
    whole->top = fb_min(whole->top, part->top);
    whole->left = fb_min(whole->left, part->left);
    whole->right = fb_max(whole->right, part->right);
    whole->bottom = fb_max(whole->bottom, part->bottom);
}

/* From entries to final labels. Those up to `unchanged` are their own. */
typedef struct renaming {
    fb_labelling *labelling;
    const uint32_t *renamed;
    uint32_t unchanged;
} renaming;

static void rename_and_write(void *job, uint32_t strip) {
    const renaming *work = job;
    fb_strip part = fb_strip_of(&work->labelling->forest, strip);
    uint32_t *numbers = work->labelling->forest.parents;
    for (size_t node = part.first_node; work->renamed && node < part.end_node; node++) {
        bool changes = numbers[node] > work->unchanged;
        uint32_t renamed = work->renamed[changes ? numbers[node] : work->unchanged + 1];
        numbers[node] = changes ? renamed : numbers[node];
    }
    fb_write_strip_labels(work->labelling, strip);
}

/* Leaves each region's statistics and first cell in the entry of its label. */
static bool measure(measuring *work, fb_region_table *table, bool column_major, uint32_t regions,
                    uint32_t demoted, fb_context *context) {
    const fb_forest *forest = &work->labelling.forest;
    const size_t entries = (size_t)regions + demoted;
    work->lists =
        FB_SCRATCH(context, uint32_t, 3 * run_list_room(forest->plane) * forest->strips.count);
    work->renamed = FB_SCRATCH(context, uint32_t, (column_major ? 2 : 1) * entries + 2);
    if (!work->lists || !work->renamed ||
        (table && !fb_resize_table(table, regions, demoted + 1))) {
        return false;
    }
    work->entries = table ? table->regions : NULL;
    work->firsts = column_major
                       ? memset(work->renamed + entries + 2, 0xFF, entries * sizeof *work->firsts)
                       : NULL;
    give_demoted_entries(work, regions);
    fb_each_strip(forest->strips, measure_strip, work);
    for (size_t entry = regions; entry < entries; entry++) {
        uint32_t whole = work->renamed[entry + 1] - 1;
        if (work->entries) {
            add_region(&work->entries[whole], &work->entries[entry]);
        }
        if (work->firsts) {
            work->firsts[whole] = fb_min(work->firsts[whole], work->firsts[entry]);
        }
    }
    return true;
}

fb_status fb_arrange_rowsweep(const fb_input *input, fb_answer *answer, fb_region_table *table,
                              bool column_major, fb_context *context) {
    measuring work;
    fb_labelling *labelling = &work.labelling;
    const fb_forest *forest = &labelling->forest;
    if (!fb_start_labelling(labelling, input, answer, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "measure");
    fb_rank_roots(labelling);
    uint32_t regions = labelling->labels_before[forest->strips.count],
             demoted = fb_count_demoted(forest);
    if (!measure(&work, table, column_major, regions, demoted, context)) {
        return FB_ERROR_MEMORY;
    }
    renaming names = {labelling, demoted ? work.renamed : NULL, regions};
    if (column_major || fb_filters(context->filter)) {
        fb_enter_phase(context, "filter");
        if (!fb_arrange_regions(table ? table : &(fb_region_table){.count = regions}, work.firsts,
                                fb_grid_shape(&input->grid), work.renamed, context)) {
            return FB_ERROR_MEMORY;
        }
        for (uint32_t entry = regions + 1; entry <= regions + demoted; entry++) {
            work.renamed[entry] = work.renamed[work.renamed[entry]];
        }
        names = (renaming){labelling, work.renamed, 0};
    }
    answer->regions = table ? (uint32_t)table->count : regions;
    if (answer->labels) {
        fb_enter_phase(context, "write");
        labelling->numbered = true;
        fb_each_strip(forest->strips, rename_and_write, &names);
    }
    return FB_OK;
}

fb_status fb_regions_rowsweep(const fb_input *input, fb_answer *answer, fb_region_table *table,
                              fb_context *context) {
    return fb_arrange_rowsweep(input, answer, table, false, context);
}
