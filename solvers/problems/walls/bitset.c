/* walls by bitset: a room's flood counts its cells and gathers its rim, the cells one step away, as
 * a set. Each cell of the rim then gains the room's size once. Rooms of one cell need neither flood
 * nor set, and are done a tile at a time. Sums at open cells are never read.
 *
 * A strip's pieces put their rims aside until the rooms' whole sizes are known. A wall that faces
 * an open cell across a seam counts as a piece too, with no cells and itself for a rim. */
#include "engines/flood_strips.h"
#include "problems/walls/packed.h"

typedef struct rim_part {
    uint64_t cells;
    uint32_t tile;
} rim_part;

/* The rooms of a strip. */
typedef struct rooms {
    _Alignas(64) fb_flood *flood;
    uint8_t *sums; /* 64 per tile; each is at most 4 * 9 */
    uint64_t *rim; /* per tile; all zero between rooms */
    uint32_t *rim_tiles;
    size_t rim_count;
    rim_part *saved_end; /* of the rims of its pieces */
} rooms;

typedef struct piece {
    const rim_part *rim, *rim_end;
    uint32_t size;   /* at a root, that of the whole room in the end */
    uint32_t next;   /* of the same room and strip, or 0 */
    uint32_t latest; /* at a root: of its room, while those lists are made */
    bool follows;    /* it is some piece's next */
} piece;

typedef struct weighing {
    fb_floods floods;
    rooms *strips;
    piece *pieces;
    fb_answer *answer;
} weighing;

/* What a step up, down, left or right from some cells reaches, within their tile and in the next.
 */
typedef struct steps {
    uint64_t within[4], beyond[4];
    uint32_t next_tile[4];
} steps;

static inline steps step_out(uint64_t cells, uint32_t tile, uint32_t pitch) {
    /* The edge columns of a band have no neighbours, though the tiles' numbers run on. */
    uint32_t across = tile % pitch;
    uint64_t west = cells & FB_FIRST_COL, east = cells & FB_LAST_COL;
    return (steps){
        {cells >> FB_DOWN, cells << FB_DOWN, (cells ^ west) >> FB_RIGHT,
         (cells ^ east) << FB_RIGHT},
        {cells << FB_HEIGHT, cells >> FB_HEIGHT, across ? west << FB_WIDTH : 0,
         across + 1 < pitch ? east >> FB_WIDTH : 0},
        {tile - pitch, tile + pitch, tile - 1, tile + 1},
    };
}

static inline void add(const rooms *state, uint32_t tile, uint64_t cells, uint8_t value) {
    uint8_t *sums = state->sums + 64 * (size_t)tile;
    for (int bit = 0; bit < 64; bit += FB_VECTOR_BYTES) {
        fb_store(sums + bit, fb_load(sums + bit) + (fb_byte_masks(cells, bit) & value));
    }
}

static void count_lone_cells(rooms *state, uint32_t tile) {
    uint64_t lone = fb_lone_cells(state->flood, tile) & ~state->flood->reached[tile];
    if (lone) {
        steps around = step_out(lone, tile, state->flood->pitch);
        for (size_t side = 0; side < 4; side++) {
            add(state, tile, around.within[side], 1);
            add(state, around.next_tile[side], around.beyond[side], 1);
        }
        state->flood->reached[tile] |= lone;
    }
}

static inline void widen_rim(rooms *state, uint32_t tile, uint64_t cells) {
    state->rim_tiles[state->rim_count] = tile;
    state->rim_count += (state->rim[tile] == 0) & (cells != 0);
    state->rim[tile] |= cells;
}

/* Floods what was offered, and returns its size. `part` is NULL unless that is a piece. */
FB_ALWAYS_INLINE uint32_t flood_room(rooms *state, fb_flood_strip *part) {
    fb_flood *flood = state->flood;
    uint32_t size = 0;
    while (flood->depth) {
        uint32_t tile = flood->stack[--flood->depth];
        uint64_t cells = fb_flood_visit(flood, tile, false);
        size += fb_count_bits(cells);
        if (part) {
            fb_note_piece(part, tile, cells, part->end_piece);
        }
        steps around = step_out(cells, tile, flood->pitch);
        widen_rim(state, tile,
                  around.within[0] | around.within[1] | around.within[2] | around.within[3]);
        for (size_t side = 0; side < 4; side++) {
            widen_rim(state, around.next_tile[side], around.beyond[side]);
        }
    }
    return size;
}

FB_ALWAYS_INLINE void add_to_rim(rooms *state, uint32_t size) {
    while (state->rim_count) {
        uint32_t tile = state->rim_tiles[--state->rim_count];
        add(state, tile, state->rim[tile], (uint8_t)(size % 10));
        state->rim[tile] = 0;
    }
}

static void save_piece(const weighing *work, uint32_t strip, uint32_t size) {
    rooms *state = &work->strips[strip];
    piece *made = &work->pieces[work->floods.parts[strip].end_piece++];
    *made = (piece){.rim = state->saved_end, .size = size};
    while (state->rim_count) {
        uint32_t tile = state->rim_tiles[--state->rim_count];
        *state->saved_end++ = (rim_part){state->rim[tile], tile};
        state->rim[tile] = 0;
    }
    made->rim_end = state->saved_end;
}

static void save_pieces(const weighing *work, uint32_t strip) {
    fb_flood_strip *part = &work->floods.parts[strip];
    rooms *state = &work->strips[strip];
    for (uint32_t place = 0; fb_offer_next_piece(part, &place);) {
        save_piece(work, strip, flood_room(state, part));
    }
    for (uint32_t side = 0; side < 2; side++) {
        const fb_edge *edge = &part->edges[side];
        if (!edge->pieces) {
            continue;
        }
        const uint8_t *facing =
            fb_grid_row(&work->floods.plane->grid, part->top + edge->row + 2 * side - 1);
        for (fb_cell cell = {edge->row, 0}; cell.col < part->plane.grid.cols; cell.col++) {
            if (!edge->pieces[cell.col] && !(facing[cell.col] & 1)) {
                edge->pieces[cell.col] = part->end_piece;
                widen_rim(state, fb_tile_of(state->flood, cell), fb_bit_in_tile(cell));
                save_piece(work, strip, 0);
            }
        }
    }
}

static void pack_strip(void *job, uint32_t strip) {
    const rooms *state = &((const weighing *)job)->strips[strip];
    size_t tiles = (size_t)state->flood->pitch * state->flood->bands;
    memset(state->sums, 0, 64 * tiles);
    memset(state->rim, 0, tiles * sizeof *state->rim);
    fb_flood_pack(state->flood, 0, state->flood->bands);
}

static void flood_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    if (work->floods.strips.count > 1) {
        save_pieces(work, strip);
    }
    /* Copies, which the stores to sums cannot alias. */
    rooms state = work->strips[strip];
    fb_flood flood = *state.flood;
    state.flood = &flood;
    for (uint32_t tile = flood.pitch; tile < (flood.bands - 1) * flood.pitch; tile++) {
        count_lone_cells(&state, tile);
        for (uint64_t open; (open = flood.members[tile] & ~flood.reached[tile]);) {
            fb_flood_offer(&flood, tile, open & -open);
            add_to_rim(&state, flood_room(&state, NULL));
        }
    }
}

/* Adds up each room at its root, and lists its pieces in each strip. */
static void gather_pieces(const weighing *work) {
    for (uint32_t strip = 0; strip < work->floods.strips.count; strip++) {
        const fb_flood_strip *part = &work->floods.parts[strip];
        for (uint32_t index = part->first_piece; index < part->end_piece; index++) {
            piece *own = &work->pieces[index], *root = &work->pieces[work->floods.roots[index]];
            root->size += own == root ? 0 : own->size;
            own->follows = root->latest >= part->first_piece;
            if (own->follows) {
                work->pieces[root->latest].next = index;
            }
            root->latest = index;
        }
    }
}

/* The pieces of one room share a rim, so that a wall between two of them gains its size once. */
static void add_pieces(const weighing *work, uint32_t strip) {
    const fb_flood_strip *part = &work->floods.parts[strip];
    rooms state = work->strips[strip];
    for (uint32_t first = part->first_piece; first < part->end_piece; first++) {
        if (work->pieces[first].follows) {
            continue;
        }
        for (uint32_t index = first; index; index = work->pieces[index].next) {
            const piece own = work->pieces[index];
            for (const rim_part *saved = own.rim; saved < own.rim_end; saved++) {
                widen_rim(&state, saved->tile, saved->cells);
            }
        }
        add_to_rim(&state, work->pieces[work->floods.roots[first]].size);
    }
}

static void write_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    add_pieces(work, strip);
    const rooms *state = &work->strips[strip];
    const fb_flood *flood = state->flood;
    uint32_t top = work->floods.parts[strip].top;
    const fb_grid *grid = &flood->plane->grid;
    uint8_t *restrict sums = (uint8_t *)flood->row_scratch;
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint8_t *from =
            state->sums + 64 * (size_t)fb_tile_of(flood, (fb_cell){row, 0}) + row % 8 * 8;
        for (size_t across = 0, pitch = flood->pitch; across < pitch; across++) {
            memcpy(sums + 8 * across, from + 64 * across, 8);
        }
        const uint8_t *cells = fb_grid_row(grid, row);
        uint8_t *digits = work->answer->cells + (top + row) * work->answer->stride;
        for (size_t col = 0, cols = grid->cols; col < cols; col++) {
            uint8_t total = (uint8_t)((sums[col] + 1) & -(cells[col] & 1));
            digits[col] = (uint8_t)('0' + total % 10);
        }
    }
}

/* At most four rooms come up to each side of a tile. A piece that does not lies on a seam within
 * the tile, where each column has one piece at most. */
static bool create_rooms(rooms *state, fb_flood *flood, bool has_seams, fb_context *context) {
    size_t tiles = (size_t)flood->pitch * flood->bands;
    *state = (rooms){.flood = flood};
    state->sums = FB_SCRATCH(context, uint8_t, 64 * tiles);
    state->rim = FB_SCRATCH(context, uint64_t, tiles);
    state->rim_tiles = FB_SCRATCH(context, uint32_t, tiles + 1);
    state->saved_end = FB_SCRATCH(context, rim_part, has_seams ? 16 * (tiles + flood->pitch) : 0);
    return state->sums && state->rim && state->rim_tiles && state->saved_end;
}

fb_status fb_walls_bitset(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_plane plane;
    weighing work = {.answer = answer};
    if (!fb_plane_create(&plane, input, FB_ROOMS_RULE, context) ||
        !fb_floods_create(&work.floods, &plane, true, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_strips strips = work.floods.strips;
    work.strips = FB_SCRATCH(context, rooms, strips.count);
    work.pieces = FB_SCRATCH(context, piece, work.floods.most_pieces);
    bool created = work.strips && work.pieces;
    for (uint32_t strip = 0; created && strip < strips.count; strip++) {
        created = create_rooms(&work.strips[strip], &work.floods.parts[strip].flood,
                               strips.count > 1, context);
    }
    if (!created) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "pack");
    fb_each_strip(strips, pack_strip, &work);
    fb_enter_phase(context, "flood");
    fb_each_strip(strips, flood_strip, &work);
    if (strips.count > 1) {
        fb_join_pieces(&work.floods);
        gather_pieces(&work);
    }
    fb_enter_phase(context, "write");
    fb_each_strip(strips, write_strip, &work);
    return FB_OK;
}
