/* Shapes in three dimensions. A cell has 6 neighbours at its faces, 12 more at its edges and 8 more
 * at its corners. */
#include "generators/shapes/shapes.h"

#include <string.h>

typedef struct place {
    uint32_t layer, row, col;
} place;

static inline void fill_by_rule(canvas *art, bool (*is_open)(const canvas *art, place at)) {
    const canvas fixed = *art;
    uint8_t *cell = art->cells;
    for (place at = {0}; at.layer < canvas_layers(&fixed); at.layer++) {
        for (at.row = 0; at.row < fixed.rows; at.row++) {
            for (at.col = 0; at.col < fixed.cols; at.col++) {
                *cell++ = is_open(&fixed, at);
            }
        }
    }
}

static uint32_t odd_coordinates(place at) {
    return at.layer % 2 + at.row % 2 + at.col % 2;
}

#define SHAPE_BY_RULE(name, condition)                                                             \
    static bool in_##name(const canvas *art, place at) {                                           \
        (void)art;                                                                                 \
        return condition;                                                                          \
    }                                                                                              \
    void draw_##name(canvas *art) {                                                                \
        fill_by_rule(art, in_##name);                                                              \
    }

static uint32_t depth_in(uint32_t position, uint32_t side) {
    return smaller(position, side - 1 - position);
}

static uint32_t depth_of(const canvas *art, place at) {
    return smaller(depth_in(at.layer, canvas_layers(art)),
                   smaller(depth_in(at.row, art->rows), depth_in(at.col, art->cols)));
}

SHAPE_BY_RULE(volume_checkerboard, odd_coordinates(at) % 2 == 0)
SHAPE_BY_RULE(volume_dots, odd_coordinates(at) == 0)
SHAPE_BY_RULE(lattice, odd_coordinates(at) <= 1)
SHAPE_BY_RULE(sheets, at.layer % 2 == 0)
SHAPE_BY_RULE(upright_sheets, at.col % 2 == 0)
SHAPE_BY_RULE(shells, depth_of(art, at) % 2 == 0)

static void thin_out(canvas *art) {
    const uint32_t density = setting(art->settings, "density", MILLION);
    random_stream random = art->random;
    for (size_t i = 0, area = canvas_area(art); i < area; i++) {
        art->cells[i] = art->cells[i] && random_below(&random, MILLION) < density;
    }
}

/* Two cells of a checkerboard share neither a face nor only a corner. */
void draw_edge_contacts(canvas *art) {
    draw_volume_checkerboard(art);
    thin_out(art);
}

static bool is_body_centred(const canvas *art, place at) {
    (void)art;
    return odd_coordinates(at) % 3 == 0;
}

/* Two cells that touch differ in all three coordinates. */
void draw_corner_contacts(canvas *art) {
    fill_by_rule(art, is_body_centred);
    thin_out(art);
}

/* The flat corridor in every second layer, joined at its far and its near end in turn. */
void draw_volume_serpentine(canvas *art) {
    const size_t area = (size_t)art->rows * art->cols;
    canvas first = canvas_layer(art, 0);
    draw_serpentine(&first);
    for (uint32_t layer = 1; layer < canvas_layers(art); layer++) {
        const canvas next = canvas_layer(art, layer);
        if (layer % 2 == 0) {
            memcpy(next.cells, first.cells, area);
        } else {
            *canvas_at(&next, first.ends[layer % 4 == 1]) = OPEN;
        }
    }
}

/* ---- Random fields ---- */

/* The height at a lattice column, between the four lattice points around the cell's row, times the
 * square of `scale`. */
static int64_t height_at(uint64_t key, place at, uint32_t column, uint32_t scale) {
    int64_t height = 0;
    for (uint32_t back = 0; back < 2; back++) {
        for (uint32_t below = 0; below < 2; below++) {
            const uint64_t point = (uint64_t)(at.layer / scale + back) << 42 |
                                   (uint64_t)(at.row / scale + below) << 21 | column;
            height += ((int64_t)(random_mix(key + point) >> 48) - 32768) *
                      (back ? at.layer % scale : scale - at.layer % scale) *
                      (below ? at.row % scale : scale - at.row % scale);
        }
    }
    return height;
}

/* Where a field is positive that runs straight between random values `scale` cells apart. */
void draw_volume_blobs(canvas *art) {
    const uint32_t scale = setting(art->settings, "scale", 1);
    const uint64_t key = random_next(&art->random);
    for (uint32_t row = 0; row < canvas_layers(art) * art->rows; row++) {
        const place at = {row / art->rows, row % art->rows, 0};
        uint8_t *cells = canvas_row(art, row);
        int64_t right = height_at(key, at, 0, scale);
        for (uint32_t col = 0; col < art->cols; col += scale) {
            const int64_t left = right;
            right = height_at(key, at, col / scale + 1, scale);
            for (uint32_t i = 0, count = smaller(scale, art->cols - col); i < count; i++) {
                cells[col + i] = left * (scale - i) + right * i >= 0;
            }
        }
    }
}

static void draw_ball(canvas *art, place centre, uint32_t radius, uint8_t value) {
    const place end = {smaller(centre.layer + radius + 1, canvas_layers(art)),
                       smaller(centre.row + radius + 1, art->rows),
                       smaller(centre.col + radius + 1, art->cols)};
    for (uint32_t layer = larger(centre.layer, radius) - radius; layer < end.layer; layer++) {
        for (uint32_t row = larger(centre.row, radius) - radius; row < end.row; row++) {
            uint8_t *cells = canvas_row(art, layer * art->rows + row);
            const uint32_t back = difference(layer, centre.layer),
                           down = difference(row, centre.row);
            for (uint32_t col = larger(centre.col, radius) - radius; col < end.col; col++) {
                const uint32_t right = difference(col, centre.col);
                if (back * back + down * down + right * right <= radius * radius) {
                    cells[col] = value;
                }
            }
        }
    }
}

/* A ball of a random value in each cube of a lattice. Later ones cover earlier ones. */
void draw_balls(canvas *art) {
    const uint32_t scale = setting(art->settings, "scale", 1), layers = canvas_layers(art);
    random_stream *random = &art->random;
    for (place cube = {0}; cube.layer < layers; cube.layer += scale) {
        for (cube.row = 0; cube.row < art->rows; cube.row += scale) {
            for (cube.col = 0; cube.col < art->cols; cube.col += scale) {
                place centre = cube;
                centre.layer += random_below(random, smaller(scale, layers - cube.layer));
                centre.row += random_below(random, smaller(scale, art->rows - cube.row));
                centre.col += random_below(random, smaller(scale, art->cols - cube.col));
                const uint32_t radius = scale / 3 + random_below(random, scale / 3 + 1);
                draw_ball(art, centre, radius,
                          (uint8_t)(1 + random_below(random, MOST_VALUES - 1)));
            }
        }
    }
}
