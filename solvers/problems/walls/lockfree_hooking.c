/* walls by lockfree and by hooking: label and count the rooms; then each wall sums its neighbours.
 * lockfree.c and hooking.c in engines/concurrent have the methods, their invariants and sources. */
#include "engines/concurrent/cell_forest.h"
#include "problems/walls/levelbfs_digits.h"

typedef struct counting {
    const fb_input *input;
    fb_answer *answer;
    const fb_forest_method *method;
    fb_cell_forest forest;
    fb_pieces pieces;
    uint32_t *sizes;      /* of each piece */
    uint8_t *last_digits; /* of each room's size */
} counting;

/* A piece lies in one share, so counting needs no atomic operation. Walls are counted at the
 * share's own spare index. Each cell's entry becomes its room. */
static void weigh_share(void *job, uint32_t share) {
    const counting *work = job;
    const fb_share_pieces own = work->pieces.shares[share];
    const uint32_t *rooms = work->pieces.regions, spare = own.rooted.first - 1;
    uint32_t *entries = work->forest.parents, *sizes = work->sizes;
    memset(sizes + spare, 0, (own.rooted.end - spare) * sizeof *sizes);
    memset(sizes + own.hanging.first, 0, (own.hanging.end - own.hanging.first) * sizeof *sizes);
#pragma GCC unroll 4
    for (size_t cell = spare; cell < own.hanging.end; cell++) {
        const uint32_t piece = entries[cell];
        sizes[fb_max(piece, spare)]++;
        entries[cell] = rooms[piece];
    }
    uint8_t *digit = work->last_digits + own.regions_before + 1;
    for (size_t piece = own.rooted.first; piece < own.rooted.end; piece++) {
        *digit++ = (uint8_t)(sizes[piece] % 10);
    }
}

static fb_status count_rooms(fb_team *team, void *job) {
    counting *work = job;
    const fb_grid *grid = &work->input->grid;
    if (!fb_cell_forest_create(&work->forest, team, grid, FB_EVEN_CELLS, 4) ||
        !fb_find_pieces(&work->forest, work->method, &work->pieces)) {
        return FB_ERROR_MEMORY;
    }
    work->sizes = FB_SCRATCH(team->context, uint32_t, work->forest.layout.size);
    work->last_digits = FB_SCRATCH(team->context, uint8_t, work->pieces.region_count + 1);
    if (!work->sizes || !work->last_digits) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(team->context, "weigh");
    work->last_digits[0] = 0;
    fb_team_each_share(team, weigh_share, work);
    for (uint32_t share = 1; share < team->shares; share++) {
        const fb_range hanging = work->pieces.shares[share].hanging;
        for (uint32_t piece = hanging.first; piece < hanging.end; piece++) {
            uint8_t *digit = &work->last_digits[work->pieces.regions[piece]];
            *digit = (uint8_t)((*digit + work->sizes[piece]) % 10);
        }
    }
    fb_enter_phase(team->context, "write");
    fb_team_each_share(team, fb_write_digit_share,
                       &(fb_digit_job){team, grid, work->forest.parents, work->last_digits,
                                       (uint8_t *)work->sizes, work->answer});
    return FB_OK;
}

fb_status fb_walls_lockfree(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, count_rooms,
                        &(counting){.input = input, .answer = answer, .method = &fb_lockfree});
}

fb_status fb_walls_hooking(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, count_rooms,
                        &(counting){.input = input, .answer = answer, .method = &fb_hooking});
}
