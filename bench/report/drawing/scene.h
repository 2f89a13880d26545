/* A solved input as something to look at: a colour and a character per cell, and their legend. */
#ifndef FLOODBENCH_DRAWING_SCENE_H
#define FLOODBENCH_DRAWING_SCENE_H

#include "bench/report/drawing/colour.h"
#include "bench/results/results.h"

#include <floodbench/shape.h>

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

/* What is drawn: a flat grid, or some layers of a volume side by side with a line between them. */
typedef struct contact_sheet {
    uint32_t first, step, count; /* the layers */
    uint32_t across;             /* so many to a line */
    uint32_t rows, cols;         /* of the whole sheet */
} contact_sheet;

typedef struct scene {
    fb_input input; /* borrows the caller's memory */
    fb_answer answer;
    contact_sheet sheet;
    const struct style *style;
    uint8_t *marks;   /* ward: where wards stand; swans: the route */
    bool hides_marks; /* for pictures so small that marks would cover them */
    uint32_t *days, last_day;
    char caption[160];
    legend_entry legend[MOST_LEGEND_ENTRIES];
    size_t legend_count;
} scene;

bool can_draw(fb_problem problem);
/* Solves the input with the default variant, and dies if that fails. */
scene scene_create(const fb_input *input);
void scene_free(scene *view);

/* Puts so many slices side by side, or all if there are fewer. */
void arrange_slices(scene *view, uint32_t across);
/* A cell of the sheet. */
cell_look scene_cell(const scene *view, uint32_t row, uint32_t col);

/* A tile for each block of cells; blocks at the bottom and right edges may be smaller. */
typedef struct picture {
    cell_look *tiles; /* raster order; the caller frees them */
    uint32_t rows, cols;
} picture;

static inline uint32_t divide_up(uint32_t amount, uint32_t divisor) {
    return (amount + divisor - 1) / divisor;
}

/* A tile shows its block's highest-ranking mark, or else its mean colour and commonest glyph. */
picture picture_of(const scene *view, uint32_t block_rows, uint32_t block_cols);

/* The scene as a PNG image, in place of the file; "-" is standard output. */
void write_poster(const scene *view, const char *path);
/* The scene as text on standard output, with a caption and a legend. A width of 0 stands for
 * COLUMNS if that is set, else the terminal's width, else 80. */
void print_scene(const scene *given, uint32_t width);
/* The case's pattern on a small grid, or four slices of a small volume, as the data: address of a
 * PNG image. Free it. NULL for a file, for a pattern that this build lacks, and without libpng. */
char *pattern_thumbnail(const result_case *subject);

/* ---- How one problem looks. Each has a file of its own, and a row in scene.c. ---- */

enum { NIGHT = 0x14171f };

typedef struct style {
    /* Fills in the caption, the legend and whatever `look_of` needs beside the answer. */
    void (*prepare)(scene *view);
    /* `at` is the cell's place in raster order. */
    cell_look (*look_of)(const scene *view, fb_cell place, size_t at);
} style;

extern const style ward_style, walls_style, swans_style, label_style;

void add_to_legend(scene *view, cell_look look, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline size_t cell_count(const scene *view) {
    return fb_shape_cells(fb_input_shape(&view->input));
}

static inline uint8_t input_byte(const scene *view, fb_cell place) {
    return fb_grid_row(&view->input.grid, place.row)[place.col];
}

static inline bool is_marked(const scene *view, size_t at) {
    return view->marks[at] && !view->hides_marks;
}

#endif
