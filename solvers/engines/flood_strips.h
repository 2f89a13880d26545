/* A flood for each strip of rows, as if the strip were a grid of its own.
 *
 * No flood waits for another, so even one corridor is flooded by all threads at once. A region of a
 * strip that touches a seam is a "piece". Pieces get numbers, and a union-find forest over those
 * tells which are one region. It has at most two nodes for each column of a strip. */
#ifndef FLOODBENCH_ENGINES_FLOOD_STRIPS_H
#define FLOODBENCH_ENGINES_FLOOD_STRIPS_H

#include "core/strips.h"
#include "engines/flood.h"

/* 0 is no piece. A solver may give the second to any cells, in any strip, and it is always a root.
 */
enum { FB_CHOSEN_PIECE = 1, FB_FIRST_PIECE = 2 };

/* The first or the last row of a strip. */
typedef struct fb_edge {
    uint32_t row;     /* within the strip */
    uint32_t *pieces; /* for each column; NULL where the grid ends */
} fb_edge;

typedef struct fb_flood_strip {
    _Alignas(64) fb_flood flood;
    fb_plane plane;
    uint32_t top;
    fb_edge edges[2];
    uint32_t first_inner, inner_tiles; /* the tiles that no seam touches */
    uint32_t first_piece, end_piece;
    bool touched_seam; /* set by fb_note_piece */
} fb_flood_strip;

typedef struct fb_floods {
    const fb_plane *plane;
    fb_strips strips;
    fb_flood_strip *parts;
    uint32_t *roots; /* for each piece, once they are joined: the least of its region */
    size_t most_pieces;
} fb_floods;

bool fb_floods_create(fb_floods *floods, const fb_plane *plane, bool with_members,
                      fb_context *context) FB_PER_SET(fb_floods_create);

void fb_note_edge_tile(fb_flood_strip *part, uint32_t tile, uint64_t cells, uint32_t piece)
    FB_PER_SET(fb_note_edge_tile);

/* Gives `piece` to those of a tile's cells that lie on a seam. */
FB_ALWAYS_INLINE void fb_note_piece(fb_flood_strip *part, uint32_t tile, uint64_t cells,
                                    uint32_t piece) {
    if (__builtin_expect(tile - part->first_inner >= part->inner_tiles, 0)) {
        fb_note_edge_tile(part, tile, cells, piece);
    }
}

/* Offers the strip's flood the next member on a seam that has no piece, if there is one. `place`
 * starts at 0. */
bool fb_offer_next_piece(fb_flood_strip *part, uint32_t *place) FB_PER_SET(fb_offer_next_piece);

/* Unites the pieces that face each other across a seam, and fills in `roots`. */
void fb_join_pieces(const fb_floods *floods) FB_PER_SET(fb_join_pieces);

#endif
