/* A solved input as something to look at: a colour and a character per cell, and their legend. */
#ifndef FLOODBENCH_DRAWING_SCENE_H
#define FLOODBENCH_DRAWING_SCENE_H

#include "bench/report/drawing/colour.h"

#include <floodbench.h>

enum { NO_NUMBER = -1, MOST_LEGEND_ENTRIES = 16 };

/* When cells are merged, a higher rank hides a lower one, so that marks survive any scaling. */
typedef enum look_rank { RANK_PLAIN, RANK_TRAIL, RANK_ACTOR } look_rank;

typedef struct cell_look {
    rgb colour;
    char glyph;
    look_rank rank;
    int32_t number; /* a wall's value, a melt day or a label; else NO_NUMBER */
} cell_look;

typedef struct legend_entry {
    cell_look look; /* has a number if the entry is a step of a scale */
    char meaning[48];
} legend_entry;

typedef struct scene {
    fb_input input; /* borrows the caller's memory */
    fb_answer answer;
    const struct style *style;
    uint8_t *marks;   /* ward: where wards stand; swans: the route */
    bool hides_marks; /* for pictures so small that marks would cover them */
    uint32_t *days, last_day;
    char caption[128];
    legend_entry legend[MOST_LEGEND_ENTRIES];
    size_t legend_count;
} scene;

bool can_draw(fb_problem problem);
/* Solves the input with the default variant, and dies if that fails. */
scene scene_create(const fb_input *input);
void scene_free(scene *view);

cell_look scene_cell(const scene *view, uint32_t row, uint32_t col);

#endif
