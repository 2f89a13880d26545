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

typedef struct weighing {
    fb_ribbon ribbon;
    fb_answer *answer;
    uint32_t *sizes; /* per node */
    room_names nodes;
} weighing;

static void weigh_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_ribbon *ribbon = &work->ribbon;
    fb_strip part = ribbon->parts[strip];
    uint32_t first_word = part.top / 64 * ribbon->cols, first_node = part.first_node - 64;
    memset(work->sizes + first_node, 0,
           (64 * fb_words_for(part.end_node + FB_NODE_SLACK) - first_node) * sizeof *work->sizes);
    count_members(ribbon->members + first_word, fb_segments_from(ribbon->segments, first_word),
                  fb_words_for(part.bottom * ribbon->cols) - first_word, 1, work->sizes);
    sum_into_roots(ribbon->parents, part.first_node, part.end_node, work->sizes);
}

static void name_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    fb_strip part = work->ribbon.parts[strip];
    name_nodes(work->ribbon.parents, part.first_node, part.end_node, work->sizes, work->nodes);
}

/* A demoted node is a root of its strip while that is weighed. It then passes its sum on, and gets
 * a spare node as its parent, with the room's id and digit. */
static void name_rooms(weighing *work) {
    const fb_ribbon *ribbon = &work->ribbon;
    const fb_demotion *demotions = ribbon->demotions;
    for (uint32_t i = 0; i < ribbon->demoted; i++) {
        ribbon->parents[demotions[i].node] = demotions[i].node;
    }
    fb_each_strip(ribbon->strips, weigh_strip, work);
    for (uint32_t i = 0; i < ribbon->demoted; i++) {
        work->sizes[demotions[i].root] += work->sizes[demotions[i].node];
    }
    for (uint32_t i = 0; i < ribbon->demoted; i++) {
        work->nodes.digits[i] = (uint8_t)(work->sizes[demotions[i].root] % 10);
        ribbon->parents[i] = demotions[i].root;
        ribbon->parents[demotions[i].node] = i;
    }
    fb_each_strip(ribbon->strips, name_strip, work);
}

/* The range counts 64 rows as one. */
static void write_rows(void *job, uint32_t first, uint32_t end) {
    const weighing *work = job;
    const fb_ribbon *ribbon = &work->ribbon;
    uint32_t bottom = fb_min(64 * end, ribbon->rows);
    for (uint32_t top = 64 * first; top < bottom; top += ribbon->band_rows) {
        write_band(ribbon, fb_band_at(ribbon, top, bottom), work->nodes, work->answer);
    }
}

static fb_status solve_ribbon(const fb_input *input, fb_answer *answer, fb_context *context) {
    enum { CELLS_PER_STEP = 4 };
    weighing work;
    work.answer = answer;
    fb_enter_phase(context, "link");
    if (!fb_link_ribbon(&work.ribbon, input, FB_ROOMS_RULE, context)) {
        return FB_ERROR_MEMORY;
    }
    size_t capacity = 64 * (size_t)fb_words_for(fb_ribbon_nodes(&work.ribbon) + FB_NODE_SLACK);
    work.nodes = (room_names){.step = capacity, .id_bytes = id_bytes_for(capacity)};
    work.nodes.digits = FB_SCRATCH(context, uint8_t, (1 + work.nodes.id_bytes) * capacity);
    work.sizes = FB_SCRATCH(context, uint32_t, capacity);
    if (!work.nodes.digits || !work.sizes) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "weigh");
    name_rooms(&work);
    fb_enter_phase(context, "write");
    fb_share_rows(work.ribbon.strips, input->grid.rows * input->grid.cols / CELLS_PER_STEP,
                  write_rows, &work);
    return FB_OK;
}

fb_status fb_walls_auto(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_solve_by_shape(solve_ribbon, fb_walls_rowsweep, input, answer, context);
}
