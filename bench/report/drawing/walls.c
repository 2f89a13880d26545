/* Walls: each wall in the colour of its digit. */
#include "bench/report/drawing/scene.h"

static const cell_look open_floor = {0xe3edf5, '.', RANK_PLAIN, NO_NUMBER};

static cell_look wall_look(uint32_t value) {
    /* The ramp's palest step is too near the floor's colour. */
    return (cell_look){ramp_colour(value + 1, 10), (char)('0' + value), RANK_PLAIN, (int32_t)value};
}

static void prepare(scene *view) {
    const fb_grid *grid = &view->input.grid;
    size_t walls = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            walls += grid->cells[row * grid->stride + col] & 1;
        }
    }
    snprintf(view->caption, sizeof view->caption,
             "%zu wall%s; a digit is the room that its wall would open, modulo 10", walls,
             walls == 1 ? "" : "s");
    add_to_legend(view, open_floor, "open");
    for (uint32_t value = 0; value < 10; value++) {
        add_to_legend(view, wall_look(value), "%s", value == 9 ? "wall" : "");
    }
}

static cell_look look_of(const scene *view, fb_cell cell, size_t at) {
    return input_byte(view, cell) & 1 ? wall_look((uint32_t)(view->answer.cells[at] - '0'))
                                      : open_floor;
}

const style walls_style = {prepare, look_of};
