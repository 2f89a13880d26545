#include "engines/flood_strips.h"

#include "engines/nodes.h"

/* Each strip has two guard bands, and rounds up to a whole one. */
enum { LEAST_ROWS_IN_STRIP = 64 };

static bool create_strip(const fb_floods *floods, uint32_t strip, bool with_members,
                         fb_context *context) {
    fb_flood_strip *part = &floods->parts[strip];
    uint32_t top = fb_strip_top(floods->strips, strip), cols = floods->plane->grid.cols;
    uint32_t rows = fb_strip_top(floods->strips, strip + 1) - top;
    *part = (fb_flood_strip){.plane = *floods->plane, .top = top, .edges[1].row = rows - 1};
    part->plane.grid.cells = fb_grid_row(&floods->plane->grid, top);
    part->plane.grid.rows = rows;
    part->plane.members = fb_members_row(floods->plane, top);
    part->first_piece = part->end_piece = FB_FIRST_PIECE + 2 * cols * strip;
    if (!fb_flood_create(&part->flood, &part->plane, with_members, context)) {
        return false;
    }
    const bool has_seam[2] = {strip > 0, strip + 1 < floods->strips.count};
    for (size_t side = 0; side < 2; side++) {
        if (has_seam[side]) {
            part->edges[side].pieces = FB_SCRATCH(context, uint32_t, cols);
            if (!part->edges[side].pieces) {
                return false;
            }
            memset(part->edges[side].pieces, 0, cols * sizeof(uint32_t));
        }
    }
    uint32_t first = 1 + has_seam[0], end = fb_max(part->flood.bands - 1 - has_seam[1], first);
    part->first_inner = first * part->flood.pitch;
    part->inner_tiles = (end - first) * part->flood.pitch;
    return true;
}

bool fb_floods_create(fb_floods *floods, const fb_plane *plane, bool with_members,
                      fb_context *context) {
    fb_strips strips = fb_split_rows(&plane->grid, context);
    if (!fb_forces_threads(context)) {
        strips.count = fb_min(strips.count, 1 + strips.rows / LEAST_ROWS_IN_STRIP);
    }
    *floods = (fb_floods){.plane = plane, .strips = strips, .most_pieces = FB_FIRST_PIECE};
    floods->most_pieces += strips.count > 1 ? 2 * (size_t)plane->grid.cols * strips.count : 0;
    floods->parts = FB_SCRATCH(context, fb_flood_strip, strips.count);
    floods->roots = FB_SCRATCH(context, uint32_t, floods->most_pieces);
    bool created = floods->parts && floods->roots;
    for (uint32_t strip = 0; created && strip < strips.count; strip++) {
        created = create_strip(floods, strip, with_members, context);
    }
    return created;
}

void fb_note_edge_tile(fb_flood_strip *part, uint32_t tile, uint64_t cells, uint32_t piece) {
    for (const fb_edge *edge = part->edges; edge < part->edges + 2; edge++) {
        uint32_t across = tile - fb_tile_of(&part->flood, (fb_cell){edge->row, 0});
        if (!edge->pieces || across >= part->flood.pitch) {
            continue;
        }
        for (uint64_t row = cells >> edge->row % 8 * FB_DOWN & FB_TOP_ROW; row; row &= row - 1) {
            edge->pieces[8 * across + fb_lowest_bit(row)] = piece;
            part->touched_seam = true;
        }
    }
}

bool fb_offer_next_piece(fb_flood_strip *part, uint32_t *place) {
    for (uint32_t cols = part->plane.grid.cols; *place < 2 * cols; ++*place) {
        const fb_edge *edge = &part->edges[*place >= cols];
        fb_cell cell = {edge->row, *place < cols ? *place : *place - cols};
        if (!edge->pieces || edge->pieces[cell.col]) {
            continue;
        }
        uint32_t tile = fb_tile_of(&part->flood, cell);
        fb_flood_prepare(&part->flood, tile);
        if (fb_members_row(&part->plane, cell.row)[cell.col / 64] >> cell.col % 64 & 1) {
            fb_flood_offer(&part->flood, tile, fb_bit_in_tile(cell));
            return true;
        }
    }
    return false;
}

static void join_seam(const fb_floods *floods, const fb_flood_strip *lower) {
    const fb_plane *plane = floods->plane;
    const uint32_t *above = lower[-1].edges[1].pieces, *below = lower->edges[0].pieces;
    for (uint32_t col = 0, cols = plane->grid.cols; col < cols; col++) {
        uint32_t end = fb_min(col + 1 + plane->diagonal, cols);
        for (uint32_t up = col - (plane->diagonal && col > 0); below[col] && up < end; up++) {
            if (above[up] &&
                (!plane->rule.by_value || fb_grid_value(&plane->grid, lower->top, col) ==
                                              fb_grid_value(&plane->grid, lower->top - 1, up))) {
                fb_unite_nodes(floods->roots, below[col], above[up]);
            }
        }
    }
}

void fb_join_pieces(const fb_floods *floods) {
    const fb_flood_strip *end = floods->parts + floods->strips.count;
    uint32_t *roots = floods->roots;
    fb_enter_phase(floods->strips.context, "merge");
    fb_make_sets(roots, 0, FB_FIRST_PIECE);
    for (const fb_flood_strip *part = floods->parts; part < end; part++) {
        fb_make_sets(roots, part->first_piece, part->end_piece);
        if (part > floods->parts) {
            join_seam(floods, part);
        }
    }
    for (const fb_flood_strip *part = floods->parts; part < end; part++) {
        for (uint32_t piece = part->first_piece; piece < part->end_piece; piece++) {
            roots[piece] = roots[roots[piece]];
        }
    }
}
