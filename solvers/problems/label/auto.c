/* label by auto. Every cell needs an answer, so no flood can save work: it is rowsweep, unless the
 * grid is so narrow that its rows do better laid end to end. */
#include "engines/ribbon.h"
#include "problems/label/packed.h"

static fb_status label_ribbon(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_ribbon ribbon;
    fb_enter_phase(context, "link");
    if (!fb_link_ribbon(&ribbon, input, FB_LABEL_RULE, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "write");
    answer->regions = fb_number_nodes(ribbon.parents, FB_FIRST_RIBBON_NODE, ribbon.end_node, 0);
    _Alignas(64) uint32_t labels[FB_MOST_BAND_CELLS];
    for (uint32_t top = 0; top < ribbon.rows; top += ribbon.band_rows) {
        fb_band band = fb_band_at(&ribbon, top);
        fb_spread_ints(ribbon.members + band.first_word,
                       fb_segments_from(ribbon.segments, band.first_word), ribbon.parents,
                       64 * band.words, FB_MOST_BAND_CELLS, labels);
        fb_write_band(&ribbon, band, labels, sizeof *labels, answer->labels, answer->stride);
    }
    return FB_OK;
}

fb_status fb_label_auto(const fb_input *input, fb_answer *answer, fb_context *context) {
    if (input->grid.layers > 1) {
        return fb_label_rowsweep(input, answer, context);
    }
    return fb_solve_by_shape(label_ribbon, fb_label_rowsweep, input, answer, context);
}
