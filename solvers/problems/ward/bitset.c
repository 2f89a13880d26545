/* ward by bitset: all wards seed one flood, and what it reaches is what is visible.
 *
 * With threads, a flood that proves large starts again in strips. Each floods from its own wards,
 * and then floods its other pieces, which a ward in another strip may see. The pieces that none
 * sees are flooded once more, to erase them. */
#include "engines/flood_strips.h"
#include "problems/ward/packed.h"

/* A flood is large once it has covered one part in so many of the tiles, or of the bands. */
enum { PARTS_OF_TILES = 64, PARTS_OF_BANDS = 24 };

typedef struct reveal {
    fb_flood_strip whole;
    fb_wards wards;
    fb_floods floods;
    uint64_t **erased; /* for each strip, a plane of tiles */
} reveal;

/* `top` is the band's first row within the strip. */
static void seed_band(fb_flood_strip *part, const fb_wards *wards, uint32_t top) {
    fb_flood *flood = &part->flood;
    uint32_t words = wards->letters.words, first = fb_tile_of(flood, (fb_cell){top, 0});
    uint32_t end = fb_min(part->top + fb_min(top + 8, part->plane.grid.rows), wards->bottom);
    uint64_t *rows = flood->seed_scratch, *tiles = rows + flood->pitch;
    memset(rows, 0, flood->pitch * sizeof *rows);
    for (uint32_t row = fb_max(part->top + top, wards->top); row < end; row++) {
        memcpy(rows + (row - part->top - top) * words, fb_wards_row(wards, row),
               words * sizeof *rows);
    }
    fb_rows_to_tiles(rows, words, tiles);
    if (fb_count_row_bits(tiles, 8 * (size_t)words)) {
        fb_flood_prepare(flood, first);
        for (uint32_t across = 0; across < 8 * words; across++) {
            fb_flood_offer(flood, first + across, tiles[across]);
        }
    }
}

/* Returns how many of the visits are left. */
static size_t drain(fb_flood_strip *part, uint32_t piece, size_t visits) {
    fb_flood *flood = &part->flood;
    for (; flood->depth && visits; visits--) {
        uint32_t tile = flood->stack[--flood->depth];
        fb_flood_prepare(flood, tile);
        fb_note_piece(part, tile, fb_flood_visit(flood, tile, false), piece);
    }
    return visits;
}

/* Returns whether it was done within the limits. */
static bool flood_from_wards(fb_flood_strip *part, const fb_wards *wards, size_t visits,
                             uint32_t most_bands) {
    enum { VISITS_AT_ONCE = 16 };
    const fb_flood *flood = &part->flood;
    uint32_t first = fb_max(wards->top, part->top) - part->top;
    uint32_t end = fb_min(fb_max(wards->bottom, part->top) - part->top, part->plane.grid.rows);
    for (uint32_t top = first / 8 * 8; top < end; top += 8) {
        seed_band(part, wards, top);
        while (flood->depth) {
            if (visits < VISITS_AT_ONCE || flood->end_band - flood->first_band > most_bands) {
                return false;
            }
            size_t turn = most_bands < flood->bands ? VISITS_AT_ONCE : visits;
            visits -= turn - drain(part, FB_CHOSEN_PIECE, turn);
        }
    }
    return true;
}

/* The first of the strip's rows that is in `band` or below it. */
static uint32_t top_of_band(const fb_flood_strip *part, uint32_t band) {
    return part->top + fb_min(8 * (fb_max(band, 1) - 1), part->plane.grid.rows);
}

static void write_packed_rows(const fb_flood_strip *part, const fb_answer *answer) {
    const fb_flood *flood = &part->flood;
    uint32_t cols = part->plane.grid.cols, words = part->plane.words;
    uint32_t end = top_of_band(part, flood->end_band);
    for (uint32_t row = top_of_band(part, flood->first_band); row < end; row++) {
        fb_cell first = {row - part->top, 0};
        if (first.row % 8 == 0) {
            fb_tiles_to_rows(flood->reached + fb_tile_of(flood, first), words, flood->row_scratch);
        }
        fb_unpack_row(flood->row_scratch + first.row % 8 * words, cols,
                      fb_room(cols, answer->stride, end - row), '#', '.',
                      answer->cells + row * answer->stride);
    }
}

static void hide_unpacked_rows(const fb_flood_strip *part, const fb_answer *answer, uint32_t first,
                               uint32_t end) {
    uint32_t cols = part->plane.grid.cols;
    fb_hide_rows(answer, cols, first, fb_min(end, top_of_band(part, part->flood.first_band)));
    fb_hide_rows(answer, cols, fb_max(first, top_of_band(part, part->flood.end_band)), end);
}

static void hide_rows(void *job, uint32_t first, uint32_t end) {
    const reveal *work = job;
    hide_unpacked_rows(&work->whole, work->wards.answer, first, end);
}

static void flood_strip(void *job, uint32_t strip) {
    const reveal *work = job;
    fb_flood_strip *part = &work->floods.parts[strip];
    flood_from_wards(part, &work->wards, SIZE_MAX, UINT32_MAX);
    for (uint32_t place = 0; fb_offer_next_piece(part, &place);) {
        drain(part, part->end_piece++, SIZE_MAX);
    }
}

/* The bands that these pieces need are packed already. */
static void erase_unseen_pieces(const reveal *work, uint32_t strip) {
    const fb_flood_strip *part = &work->floods.parts[strip];
    fb_flood eraser = part->flood;
    eraser.reached = work->erased[strip];
    memset(eraser.reached + (size_t)eraser.first_band * eraser.pitch, 0,
           sizeof(uint64_t) * (eraser.end_band - eraser.first_band) * eraser.pitch);
    for (const fb_edge *edge = part->edges; edge < part->edges + 2; edge++) {
        for (fb_cell cell = {edge->row, 0}; edge->pieces && cell.col < part->plane.grid.cols;
             cell.col++) {
            if (work->floods.roots[edge->pieces[cell.col]] >= FB_FIRST_PIECE) {
                fb_flood_offer(&eraser, fb_tile_of(&eraser, cell), fb_bit_in_tile(cell));
            }
        }
    }
    while (eraser.depth) {
        uint32_t tile = eraser.stack[--eraser.depth];
        part->flood.reached[tile] &= ~fb_flood_visit(&eraser, tile, false);
    }
}

static void write_strip(void *job, uint32_t strip) {
    const reveal *work = job;
    const fb_flood_strip *part = &work->floods.parts[strip];
    bool all_seen = true;
    for (uint32_t piece = part->first_piece; piece < part->end_piece; piece++) {
        all_seen &= work->floods.roots[piece] == FB_CHOSEN_PIECE;
    }
    if (!all_seen) {
        erase_unseen_pieces(work, strip);
    }
    hide_unpacked_rows(part, work->wards.answer, part->top, part->top + part->plane.grid.rows);
    write_packed_rows(part, work->wards.answer);
}

static bool reveal_in_strips(reveal *work, fb_context *context) {
    if (!fb_floods_create(&work->floods, &work->wards.letters, false, context)) {
        return false;
    }
    fb_strips strips = work->floods.strips;
    work->erased = FB_SCRATCH(context, uint64_t *, strips.count);
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        const fb_flood *flood = &work->floods.parts[strip].flood;
        if (!work->erased || !(work->erased[strip] = FB_SCRATCH(
                                   context, uint64_t, (size_t)flood->pitch * flood->bands))) {
            return false;
        }
    }
    fb_each_strip(strips, flood_strip, work);
    fb_join_pieces(&work->floods);
    fb_enter_phase(context, "write");
    fb_each_strip(strips, write_strip, work);
    return true;
}

static bool floods_as_one(reveal *work) {
    const fb_wards *wards = &work->wards;
    const fb_flood *flood = &work->whole.flood;
    if (wards->strips.count == 1) {
        return flood_from_wards(&work->whole, wards, SIZE_MAX, UINT32_MAX);
    }
    uint32_t most_bands = 4 + flood->bands / PARTS_OF_BANDS;
    return wards->bottom <= wards->top + 8 * most_bands &&
           flood_from_wards(&work->whole, wards,
                            (size_t)flood->pitch * flood->bands / PARTS_OF_TILES, most_bands);
}

fb_status fb_ward_bitset(const fb_input *input, fb_answer *answer, fb_context *context) {
    reveal work;
    if (!fb_wards_create(&work.wards, input, answer, context)) {
        return FB_ERROR_MEMORY;
    }
    work.whole = (fb_flood_strip){.plane = work.wards.letters, .inner_tiles = UINT32_MAX};
    if (!fb_flood_create(&work.whole.flood, &work.whole.plane, false, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "flood");
    if (floods_as_one(&work)) {
        fb_enter_phase(context, "write");
        fb_share_rows(work.wards.strips, fb_steps_to_write(&work.wards), hide_rows, &work);
        write_packed_rows(&work.whole, answer);
    } else if (!reveal_in_strips(&work, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_reveal_last_cell(input, answer);
    return FB_OK;
}
