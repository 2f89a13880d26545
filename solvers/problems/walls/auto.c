/* walls by auto. Every cell needs an answer, so no flood can save work: it is rowsweep, unless the
 * grid is so narrow that its rows do better laid end to end. */
#include "engines/ribbon.h"
#include "problems/walls/packed.h"
#include "problems/walls/packed_digits.h"

FB_ALWAYS_INLINE void sum_band(const fb_ribbon *ribbon, fb_band band, neighbourhood rows,
                               uint8_t *digits, size_t id_bytes) {
    for (size_t word = 0; word < band.words; word++) {
        row_edges edges = {ribbon->row_starts[word], fb_row_ends(ribbon->row_starts + word)};
        sum_block(ribbon->members[band.first_word + word], &edges, rows, word, digits + 64 * word,
                  id_bytes);
    }
}

/* The rows above and below a band lie within the word before it and the word after. */
static void write_band(const fb_ribbon *ribbon, fb_band band, room_names nodes, fb_answer *answer) {
    enum { STEP = 64 + FB_MOST_BAND_CELLS + 64 };
    _Alignas(64) uint8_t names[(1 + MOST_ID_BYTES) * STEP], digits[STEP];
    room_names cells = {names, STEP, nodes.id_bytes};
    spread_names(ribbon->members + band.first_word - 1,
                 fb_segments_from(ribbon->segments, (ptrdiff_t)band.first_word - 1), band.words + 2,
                 nodes, cells);
    neighbourhood rows = {names_from(cells, 64), -(ptrdiff_t)ribbon->cols, ribbon->cols};
    FOR_ID_BYTES(cells, sum_band, ribbon, band, rows, digits);
    fb_write_band(ribbon, band, digits, 1, answer->cells, answer->stride);
}

static fb_status solve_ribbon(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_ribbon ribbon;
    fb_enter_phase(context, "link");
    if (!fb_link_ribbon(&ribbon, input, FB_ROOMS_RULE, context)) {
        return FB_ERROR_MEMORY;
    }
    size_t capacity = 64 * (size_t)fb_words_for(ribbon.end_node + FB_NODE_SLACK);
    room_names nodes = {.step = capacity, .id_bytes = id_bytes_for(capacity)};
    nodes.digits = FB_SCRATCH(context, uint8_t, (1 + nodes.id_bytes) * capacity);
    uint32_t *sizes = FB_SCRATCH(context, uint32_t, capacity);
    if (!nodes.digits || !sizes) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "weigh");
    memset(sizes, 0, capacity * sizeof *sizes);
    count_members(ribbon.members, ribbon.segments, ribbon.words, 1, sizes);
    sum_into_roots(ribbon.parents, FB_FIRST_RIBBON_NODE, ribbon.end_node, sizes);
    name_nodes(ribbon.parents, FB_FIRST_RIBBON_NODE, ribbon.end_node, sizes, nodes);
    fb_enter_phase(context, "write");
    for (uint32_t top = 0; top < ribbon.rows; top += ribbon.band_rows) {
        write_band(&ribbon, fb_band_at(&ribbon, top), nodes, answer);
    }
    return FB_OK;
}

fb_status fb_walls_auto(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_solve_by_shape(solve_ribbon, fb_walls_rowsweep, input, answer, context);
}
