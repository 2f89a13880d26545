/* A grid as a bit plane: which cells belong to regions, and which neighbours they join. Both the
 * run forest and the tile flood start from this. */
#ifndef FLOODBENCH_ENGINES_PLANE_H
#define FLOODBENCH_ENGINES_PLANE_H

#include "core/call.h"
#include "simd/rows.h"

/* What makes a region. With neither flag set, the solver fills in the members and may replace them.
 */
typedef struct fb_rule {
    bool selects; /* the members are `selection` */
    fb_selection selection;
    /* Only equal cells join. The selection must be FB_NONZERO; with none, all cells are members.
     * Only then may cells be wider than a byte. */
    bool by_value;
} fb_rule;

/* In a volume, a row of the plane is a whole layer (see layers.h). */
typedef struct fb_plane {
    fb_grid grid;
    fb_rule rule;
    uint32_t connectivity;
    bool diagonal;      /* the connectivity is 8 */
    uint32_t words;     /* in a row of the plane */
    uint32_t row_words; /* in a row of the grid */
    uint64_t *members;
    size_t pitch; /* fb_row_pitch, or 0 where one full row stands for all */
} fb_plane;

/* A plane that has no room for its members yet. */
fb_plane fb_plane_over(const fb_input *input, fb_rule rule) FB_PER_SET(fb_plane_over);
/* Like every function of the engines that takes a context, false means that memory ran out. */
bool fb_plane_create(fb_plane *plane, const fb_input *input, fb_rule rule, fb_context *context)
    FB_PER_SET(fb_plane_create);

/* Calls `function` with its last argument, the grid's cell_bytes, as a constant. */
#define FB_FOR_WIDTH(plane, function, ...)                                                         \
    ((plane)->grid.cell_bytes == 1   ? function(__VA_ARGS__, 1)                                    \
     : (plane)->grid.cell_bytes == 2 ? function(__VA_ARGS__, 2)                                    \
     : (plane)->grid.cell_bytes == 4 ? function(__VA_ARGS__, 4)                                    \
                                     : function(__VA_ARGS__, 8))

/* Rows of words are padded to whole vectors. The padding may hold anything. */
static inline size_t fb_row_pitch(uint32_t words) {
    return ((size_t)words + FB_LONG_LANES - 1) / FB_LONG_LANES * FB_LONG_LANES;
}

static inline uint64_t *fb_members_row(const fb_plane *plane, uint32_t row) {
    return plane->members + row * plane->pitch;
}

static inline bool fb_is_volume(const fb_plane *plane) {
    return plane->grid.layers > 1;
}

static inline uint32_t fb_plane_rows(const fb_plane *plane) {
    return fb_is_volume(plane) ? plane->grid.layers : plane->grid.rows;
}

/* The rows of the grid that a row of the plane holds. */
static inline uint32_t fb_rows_in_row(const fb_plane *plane) {
    return fb_is_volume(plane) ? plane->grid.rows : 1;
}

/* The members of one layer, as a flat plane. A volume's has no padding between its rows. */
static inline fb_plane fb_plane_layer(const fb_plane *plane, uint32_t layer) {
    fb_plane flat = *plane;
    if (fb_is_volume(plane)) {
        flat.grid = fb_grid_layer(&plane->grid, layer);
        flat.members = fb_members_row(plane, layer);
        flat.pitch = flat.words = plane->row_words;
    }
    return flat;
}

/* How many cells may be read from the start of a row. */
static inline size_t fb_plane_room(const fb_plane *plane, uint32_t row) {
    const fb_grid *grid = &plane->grid;
    bool gapless = grid->stride == (size_t)grid->cols * grid->cell_bytes;
    return (size_t)grid->cols * (gapless ? grid->rows - row : 1);
}

/* fb_pack_members for a rule that selects, and a constant width. */
FB_ALWAYS_INLINE void fb_pack_selected(const fb_plane *plane, uint32_t row, size_t cell_bytes) {
    const uint8_t *cells = fb_grid_row(&plane->grid, row);
    uint32_t cols = plane->grid.cols;
    uint64_t *members = fb_members_row(plane, row);
    if (cell_bytes == 1) {
        fb_pack_row(cells, cols, fb_plane_room(plane, row), plane->rule.selection, members);
        return;
    }
    for (size_t word = 0; word < cols / 64; word++) {
        members[word] = fb_nonzero_block(cells + 64 * word * cell_bytes, cell_bytes);
    }
    if (cols % 64) {
        fb_spare_block spare;
        fb_tail tail = fb_tail_of(cells, cell_bytes, cols, fb_plane_room(plane, row), &spare);
        members[cols / 64] =
            fb_nonzero_block(tail.block, cell_bytes) >> tail.shift & fb_last_word_mask(cols);
    }
}

/* Fills in the members of a row, if the rule selects them. */
void fb_pack_members(const fb_plane *plane, uint32_t row) FB_PER_SET(fb_pack_members);

/* For each cell of a row, whether it equals that neighbour. A neighbour off the grid is unequal.
 * Past the last column, `members` is 0, `up` is 1 if there is a row above, and the rest is noise.
 */
typedef struct fb_joins {
    const uint64_t *members; /* the cells that belong to regions */
    uint64_t *left, *up;
    uint64_t *up_left, *up_right; /* NULL for 4-connectivity */
} fb_joins;

/* The words of scratch that fb_join_row needs: a whole number of cache lines. */
static inline size_t fb_join_words(const fb_plane *plane) {
    return 4 * (((size_t)plane->words + 7) & ~(size_t)7);
}

/* The members of the row, and of the one above if that is wanted, must be packed. */
fb_joins fb_join_row(const fb_plane *plane, uint32_t row, bool with_above, uint64_t *scratch)
    FB_PER_SET(fb_join_row);

#endif
