/* walls by bitset: a room's flood counts its cells and gathers its rim, the cells one step away, as
 * a set. Each cell of the rim then gains the room's size once. Rooms of one cell need neither flood
 * nor set, and are done a tile at a time. Sums at open cells are never read. */
#include "engines/flood.h"
#include "problems/walls/packed.h"

typedef struct rooms {
    fb_flood flood;
    uint8_t *sums; /* 64 per tile; each is at most 4 * 9 */
    uint64_t *rim; /* per tile; all zero between rooms */
    uint32_t *rim_tiles;
    size_t rim_count;
} rooms;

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
    uint64_t lone = fb_lone_cells(&state->flood, tile);
    if (lone) {
        steps around = step_out(lone, tile, state->flood.pitch);
        for (size_t side = 0; side < 4; side++) {
            add(state, tile, around.within[side], 1);
            add(state, around.next_tile[side], around.beyond[side], 1);
        }
        state->flood.reached[tile] |= lone;
    }
}

static inline void widen_rim(rooms *state, uint32_t tile, uint64_t cells) {
    state->rim_tiles[state->rim_count] = tile;
    state->rim_count += (state->rim[tile] == 0) & (cells != 0);
    state->rim[tile] |= cells;
}

static void count_room(rooms *state) {
    fb_flood *flood = &state->flood;
    uint32_t size = 0;
    while (flood->depth) {
        uint32_t tile = flood->stack[--flood->depth];
        uint64_t cells = fb_flood_visit(flood, tile, false);
        size += fb_count_bits(cells);
        steps around = step_out(cells, tile, flood->pitch);
        widen_rim(state, tile,
                  around.within[0] | around.within[1] | around.within[2] | around.within[3]);
        for (size_t side = 0; side < 4; side++) {
            widen_rim(state, around.next_tile[side], around.beyond[side]);
        }
    }
    while (state->rim_count) {
        uint32_t tile = state->rim_tiles[--state->rim_count];
        add(state, tile, state->rim[tile], (uint8_t)(size % 10));
        state->rim[tile] = 0;
    }
}

static void write_digits(const rooms *state, fb_answer *answer) {
    const fb_flood *flood = &state->flood;
    const fb_grid *grid = &flood->plane->grid;
    uint8_t *restrict sums = (uint8_t *)flood->row_scratch;
    for (uint32_t row = 0; row < grid->rows; row++) {
        const uint8_t *from =
            state->sums + 64 * (size_t)fb_tile_of(flood, (fb_cell){row, 0}) + row % 8 * 8;
        for (size_t across = 0, pitch = flood->pitch; across < pitch; across++) {
            memcpy(sums + 8 * across, from + 64 * across, 8);
        }
        const uint8_t *cells = fb_grid_row(grid, row);
        uint8_t *digits = answer->cells + row * answer->stride;
        for (size_t col = 0, cols = grid->cols; col < cols; col++) {
            uint8_t total = (uint8_t)((sums[col] + 1) & -(cells[col] & 1));
            digits[col] = (uint8_t)('0' + total % 10);
        }
    }
}

fb_status fb_walls_bitset(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_plane plane;
    rooms state = {0};
    fb_flood *flood = &state.flood;
    if (!fb_plane_create(&plane, input, FB_ROOMS_RULE, context) ||
        !fb_flood_create(flood, &plane, true, context)) {
        return FB_ERROR_MEMORY;
    }
    size_t tiles = (size_t)flood->pitch * flood->bands;
    state.sums = FB_SCRATCH(context, uint8_t, 64 * tiles);
    state.rim = FB_SCRATCH(context, uint64_t, tiles);
    state.rim_tiles = FB_SCRATCH(context, uint32_t, tiles + 1);
    if (!state.sums || !state.rim || !state.rim_tiles) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "pack");
    memset(state.sums, 0, 64 * tiles);
    memset(state.rim, 0, tiles * sizeof *state.rim);
    fb_flood_pack(flood, 0, flood->bands);
    fb_enter_phase(context, "flood");
    for (uint32_t tile = flood->pitch; tile < tiles - flood->pitch; tile++) {
        count_lone_cells(&state, tile);
        for (uint64_t open; (open = flood->members[tile] & ~flood->reached[tile]);) {
            fb_flood_offer(flood, tile, open & -open);
            count_room(&state);
        }
    }
    fb_enter_phase(context, "write");
    write_digits(&state, answer);
    return FB_OK;
}
