/* The last step of bfs and unionfind, shared among a team. */
#ifndef FLOODBENCH_PROBLEMS_WALLS_LEVELBFS_DIGITS_H
#define FLOODBENCH_PROBLEMS_WALLS_LEVELBFS_DIGITS_H

#include "core/team.h"
#include "problems/walls/digits.h"

typedef struct fb_digit_job {
    const fb_team *team;
    const fb_grid *grid;
    const uint32_t *rooms; /* these two as for fb_write_wall_digits */
    const uint8_t *last_digits;
    uint8_t *scratch; /* a byte for each entry of `rooms`, and three more rows for each share */
    const fb_answer *answer;
} fb_digit_job;

/* An array of 32 bits for each entry of `rooms` is scratch enough, as no share is without a row. */
static inline void fb_write_digit_share(void *job, uint32_t share) {
    const fb_digit_job *work = job;
    const fb_range rows = fb_rows_of_share(work->team, work->grid->rows, share);
    const size_t width = work->grid->cols + 1;
    const fb_grid slice = {.rows = rows.end - rows.first, .cols = work->grid->cols};
    fb_answer answer = *work->answer;
    answer.cells += rows.first * answer.stride;
    fb_write_wall_digits(&slice, work->rooms + rows.first * width, work->last_digits,
                         work->scratch + (rows.first + 3 * share) * width, &answer);
}

#endif
