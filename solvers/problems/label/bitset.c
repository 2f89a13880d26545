/* label by bitset: each member not yet reached, in raster order, starts a flood that paints as it
 * goes. Each strip numbers its own regions from 1, and a last pass renumbers them. */
#include "problems/label/bitset.h"

/* Onto labels that are still 0: by vectors if the tile is whole and has more than two cells. */
static inline void paint(const fb_flood *flood, fb_answer *answer, uint32_t tile, uint64_t cells) {
    const fb_grid *grid = &flood->plane->grid;
    uint32_t top = 8 * (tile / flood->pitch - 1), first = 8 * (tile % flood->pitch);
    uint32_t *corner = answer->labels + top * answer->stride + first, label = answer->regions;
    uint64_t past_two = cells & (cells - 1);
    past_two &= past_two - 1;
    if (past_two && top + 8 <= grid->rows && first + 8 <= grid->cols) {
        typedef int32_t tile_row __attribute__((vector_size(32), aligned(4), may_alias));
        const tile_row own_bit = {1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 8
        for (size_t row = 0; row < 8; row++) {
            tile_row masks = -(own_bit & (int32_t)(cells >> 8 * row)) >> 31;
            *(tile_row *)(corner + row * answer->stride) |= masks & (int32_t)label;
        }
        return;
    }
    for (; cells; cells &= cells - 1) {
        corner[fb_lowest_bit(cells) / 8 * answer->stride + fb_lowest_bit(cells) % 8] = label;
    }
}

FB_ALWAYS_INLINE void flood_region(fb_flood_strip *part, fb_answer *answer, bool diagonal) {
    fb_flood *flood = &part->flood;
    while (flood->depth) {
        uint32_t tile = flood->stack[--flood->depth];
        uint64_t cells = fb_flood_visit(flood, tile, diagonal);
        paint(flood, answer, tile, cells);
        fb_note_piece(part, tile, cells, part->end_piece);
    }
}

/* Kept out of line, so that the loop over lone cells has the registers to itself. */
static __attribute__((noinline)) void flood_from(fb_flood_strip *restrict part,
                                                 fb_answer *restrict answer,
                                                 fb_labelled_piece *pieces, uint32_t tile,
                                                 uint64_t seed) {
    fb_flood_offer(&part->flood, tile, seed);
    if (part->plane.diagonal) {
        flood_region(part, answer, true);
    } else {
        flood_region(part, answer, false);
    }
    if (part->touched_seam) {
        part->touched_seam = false;
        pieces[part->end_piece++] = (fb_labelled_piece){
            .label = answer->regions, .top = part->top + 8 * (tile / part->flood.pitch - 1)};
    }
}

/* `lone` has the cells of the row's band that are regions by themselves, and need no flood. */
static __attribute__((noinline)) void label_row(fb_flood_strip *part, fb_answer *answer,
                                                fb_labelled_piece *pieces, uint32_t row,
                                                const uint64_t *lone) {
    const fb_flood *flood = &part->flood;
    uint32_t first_tile = fb_tile_of(flood, (fb_cell){row, 0});
    uint32_t *labels = answer->labels + row * answer->stride;
    for (uint32_t across = 0, pitch = flood->pitch; across < pitch; across++) {
        uint32_t tile = first_tile + across;
        uint64_t cells = flood->members[tile] & FB_TOP_ROW << row % 8 * 8;
        for (; (cells &= ~flood->reached[tile]); cells &= cells - 1) {
            uint64_t seed = cells & -cells;
            answer->regions++;
            if (seed & lone[across]) {
                labels[8 * across + fb_lowest_bit(seed) % 8] = answer->regions;
            } else {
                flood_from(part, answer, pieces, tile, seed);
            }
        }
    }
}

/* The cells of a band's tiles that lie on a seam. Alone in their strip, they are still pieces. */
static uint64_t cells_on_seams(const fb_flood_strip *part, uint32_t top) {
    uint64_t cells = 0;
    for (const fb_edge *edge = part->edges; edge < part->edges + 2; edge++) {
        cells |= edge->pieces && edge->row - top < 8 ? FB_TOP_ROW << edge->row % 8 * FB_DOWN : 0;
    }
    return cells;
}

static void prepare_strip(void *job, uint32_t strip) {
    const fb_painting *work = job;
    fb_flood_strip *part = &work->floods.parts[strip];
    fb_flood_pack(&part->flood, 0, part->flood.bands);
    for (uint32_t row = part->top; row < part->top + part->plane.grid.rows; row++) {
        memset(work->answer->labels + row * work->answer->stride, 0,
               part->plane.grid.cols * sizeof(uint32_t));
    }
}

static void label_strip(void *job, uint32_t strip) {
    const fb_painting *work = job;
    fb_flood_strip *part = &work->floods.parts[strip];
    const fb_flood *flood = &part->flood;
    fb_answer own = {.labels = work->answer->labels + part->top * work->answer->stride,
                     .stride = work->answer->stride};
    uint64_t *lone = flood->row_scratch;
    for (uint32_t row = 0; row < part->plane.grid.rows; row++) {
        if (row % 8 == 0) {
            uint32_t first_tile = fb_tile_of(flood, (fb_cell){row, 0});
            uint64_t inner = ~cells_on_seams(part, row);
            for (uint32_t across = 0; across < flood->pitch; across++) {
                lone[across] = fb_lone_cells(flood, first_tile + across) & inner;
            }
        }
        label_row(part, &own, work->pieces, row, lone);
    }
    work->numberings[strip].regions = own.regions;
}

fb_status fb_label_bitset(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_plane plane;
    fb_painting work = {.answer = answer};
    if (!fb_plane_create(&plane, input, FB_LABEL_RULE, context) ||
        !fb_floods_create(&work.floods, &plane, true, context)) {
        return FB_ERROR_MEMORY;
    }
    work.pieces = FB_SCRATCH(context, fb_labelled_piece, work.floods.most_pieces);
    work.numberings = FB_SCRATCH(context, fb_numbering, work.floods.strips.count);
    if (!work.pieces || !work.numberings) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "pack");
    fb_each_strip(work.floods.strips, prepare_strip, &work);
    fb_enter_phase(context, "flood");
    fb_each_strip(work.floods.strips, label_strip, &work);
    answer->regions = work.numberings[0].regions;
    return work.floods.strips.count == 1 || fb_renumber_strips(&work, context) ? FB_OK
                                                                               : FB_ERROR_MEMORY;
}
