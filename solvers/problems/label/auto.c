/* label by auto. Every cell needs an answer, so no flood can save work: it is rowsweep, unless the
 * grid is so narrow that its rows do better laid end to end. */
#include "engines/estimate_constants.h"
#include "engines/ribbon.h"
#include "problems/label/packed.h"

/* What auto falls back on. It has one copy for all sets. */
fb_solver_function fb_label_bfs;

/* A region's number is the rank of its root among all roots, since nodes are in raster order. */
typedef struct labelling {
    fb_ribbon ribbon;
    fb_answer *answer;
    uint64_t *roots;         /* a bit per node */
    uint32_t *roots_before;  /* per word of that, within its strip */
    uint32_t *labels_before; /* per strip */
} labelling;

static void find_strip_roots(void *job, uint32_t strip) {
    const labelling *work = job;
    fb_strip part = work->ribbon.parts[strip];
    uint32_t first_word = part.first_node / 64;
    fb_find_roots(work->ribbon.parents, part.first_node, part.end_node / 64 - first_word + 1,
                  work->roots + first_word, work->roots_before + first_word);
}

static uint32_t roots_before_node(const labelling *work, uint32_t strip, uint32_t node) {
    uint64_t earlier = ((uint64_t)1 << node % 64) - 1;
    return work->labels_before[strip] + work->roots_before[node / 64] +
           fb_count_bits(work->roots[node / 64] & earlier);
}

/* Finds each strip's first label, and hands each demoted node its own through a spare one. */
static bool number_across_seams(labelling *work, fb_context *context) {
    const fb_ribbon *ribbon = &work->ribbon;
    uint32_t words = fb_ribbon_nodes(ribbon) / 64 + 1;
    work->roots = FB_SCRATCH(context, uint64_t, words);
    work->roots_before = FB_SCRATCH(context, uint32_t, words);
    if (!work->roots || !work->roots_before) {
        return false;
    }
    size_t first_nodes = ribbon->parts[0].end_node - ribbon->parts[0].first_node;
    fb_each_strip_sized(ribbon->strips, first_nodes * ribbon->strips.count / 4, find_strip_roots,
                        work);
    for (uint32_t strip = 0; strip + 1 < ribbon->strips.count; strip++) {
        work->labels_before[strip + 1] =
            roots_before_node(work, strip, ribbon->parts[strip].end_node);
    }
    for (uint32_t i = 0; i < ribbon->demoted; i++) {
        uint32_t root = ribbon->demotions[i].root, strip = 0;
        while (root >= ribbon->parts[strip].end_node) {
            strip++;
        }
        ribbon->parents[i] = roots_before_node(work, strip, root) + 1;
        ribbon->parents[ribbon->demotions[i].node] = i;
    }
    return true;
}

static void write_strip(void *job, uint32_t strip) {
    const labelling *work = job;
    const fb_ribbon *ribbon = &work->ribbon;
    fb_strip part = ribbon->parts[strip];
    uint32_t last_label = fb_number_nodes(ribbon->parents, part.first_node, part.end_node,
                                          work->labels_before[strip]);
    _Alignas(64) uint32_t labels[FB_MOST_BAND_CELLS];
    for (uint32_t top = part.top; top < part.bottom; top += ribbon->band_rows) {
        fb_band band = fb_band_at(ribbon, top, part.bottom);
        fb_spread_ints(ribbon->members + band.first_word,
                       fb_segments_from(ribbon->segments, band.first_word), ribbon->parents,
                       64 * band.words, FB_MOST_BAND_CELLS, labels);
        fb_write_band(ribbon, band, labels, sizeof *labels, work->answer->labels,
                      work->answer->stride);
    }
    if (part.bottom == ribbon->rows) {
        work->answer->regions = last_label;
    }
}

static fb_status label_ribbon(const fb_input *input, fb_answer *answer, fb_context *context) {
    labelling work;
    work.answer = answer;
    fb_enter_phase(context, "link");
    if (!fb_link_ribbon(&work.ribbon, input, FB_LABEL_RULE, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_strips strips = work.ribbon.strips;
    work.labels_before = FB_SCRATCH(context, uint32_t, strips.count);
    if (!work.labels_before) {
        return FB_ERROR_MEMORY;
    }
    work.labels_before[0] = 0;
    if (strips.count > 1 && !number_across_seams(&work, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "write");
    fb_each_strip(strips, write_strip, &work);
    return FB_OK;
}

fb_status fb_label_auto(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (input->grid.layers > 1) {
        /* rowsweep pays a vector for each layer. bfs knows nothing of `binary`. */
        bool thin = input->grid.rows * input->grid.cols < FB_LEAST_CELLS_IN_LAYER && !input->binary;
        return (thin ? fb_label_bfs : fb_label_rowsweep)(input, answer, context);
    }
    return fb_solve_by_shape(label_ribbon, fb_label_rowsweep, input, answer, context);
}
