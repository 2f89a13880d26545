/* Random places and textures. No expression draws two random numbers, since C leaves their
 * order to the compiler. */
#include "generators/cases/paint.h"

enum { LARGEST_MOTIF = 6 };

typedef struct brush {
    fb_grid grid;
    case_area area;
    const uint32_t *values;
    uint32_t value_count;
    random_stream *random;
} brush;

uint32_t random_scale(random_stream *random, uint32_t most) {
    uint32_t bits = 32 - (uint32_t)__builtin_clz(most);
    return 1 + random_below(random, smaller(most, 2u << random_below(random, bits)));
}

fb_cell random_cell(random_stream *random, const fb_grid *grid) {
    uint32_t row = random_below(random, grid->rows);
    return (fb_cell){row, random_below(random, grid->cols)};
}

static case_area area_within(random_stream *random, case_area outer) {
    case_area area;
    area.rows = random_scale(random, outer.rows);
    area.cols = random_scale(random, outer.cols);
    area.top = outer.top + random_below(random, outer.rows - area.rows + 1);
    area.left = outer.left + random_below(random, outer.cols - area.cols + 1);
    return area;
}

case_area random_area(random_stream *random, const fb_grid *grid) {
    return area_within(random, (case_area){0, 0, grid->rows, grid->cols});
}

/* Corners are where indexing goes wrong, and where two cells are farthest apart. */
static fb_cell cell_or_corner(random_stream *random, const fb_grid *grid) {
    uint32_t choice = random_below(random, 12);
    if (choice >= 4) {
        return random_cell(random, grid);
    }
    return (fb_cell){choice & 1 ? grid->rows - 1 : 0, choice & 2 ? grid->cols - 1 : 0};
}

void choose_anchors(const fb_grid *grid, case_cast cast, random_stream *random,
                    fb_cell anchors[2]) {
    const fb_cell last = {grid->rows - 1, grid->cols - 1};
    anchors[0] = anchors[1] = (fb_cell){0, 0};
    if (cast == CAST_APART) {
        anchors[1] = last;
    } else if (cast == CAST_CROSSED) {
        anchors[0].col = last.col;
        anchors[1].row = last.row;
    } else if (cast != CAST_TOGETHER) {
        for (size_t i = 0; i < 2; i++) {
            anchors[i] =
                cast == CAST_RANDOM ? cell_or_corner(random, grid) : random_cell(random, grid);
        }
    }
}

void paint_solid(const fb_grid *grid, case_area area, uint32_t value) {
    for (uint32_t col = area.left; col < area.left + area.cols; col++) {
        set_cell(grid, area.top, col, value);
    }
    for (uint32_t row = area.top + 1; row < area.top + area.rows; row++) {
        memcpy(cell_address(grid, row, area.left), cell_address(grid, area.top, area.left),
               (size_t)area.cols * grid->cell_bytes);
    }
}

static void dab(const brush *tool, uint32_t row, uint32_t col, uint32_t value) {
    set_cell(&tool->grid, tool->area.top + row, tool->area.left + col, value);
}

/* The plainest value, except in `per_mille` draws of a thousand. */
static uint32_t draw_value(const brush *tool, uint32_t per_mille) {
    bool plain = random_below(tool->random, 1000) >= per_mille;
    uint32_t number = plain ? 0 : 1 + random_below(tool->random, tool->value_count - 1);
    return tool->values[number];
}

static void paint_noise(const brush *tool) {
    static const uint32_t densities[] = {20, 100, 250, 407, 500, 593, 750, 900, 980, 999};
    uint32_t density = densities[random_below(tool->random, 10)];
    for (uint32_t row = 0; row < tool->area.rows; row++) {
        for (uint32_t col = 0; col < tool->area.cols; col++) {
            dab(tool, row, col, draw_value(tool, density));
        }
    }
}

static void paint_rectangles(const brush *tool) {
    paint_solid(&tool->grid, tool->area, draw_value(tool, 500));
    uint32_t count = random_scale(tool->random, tool->area.rows + tool->area.cols);
    for (uint32_t i = 0; i < smaller(count, 2000); i++) {
        case_area rectangle = area_within(tool->random, tool->area);
        paint_solid(&tool->grid, rectangle, draw_value(tool, 500));
    }
}

static void paint_corridors(const brush *tool) {
    const fb_grid bounds = {.rows = tool->area.rows, .cols = tool->area.cols};
    paint_solid(&tool->grid, tool->area, draw_value(tool, 700));
    for (uint32_t walks = random_scale(tool->random, 16); walks > 0; walks--) {
        fb_cell walker = random_cell(tool->random, &bounds);
        uint32_t value = draw_value(tool, 400);
        uint32_t straightness = random_scale(tool->random, 32);
        char step = 'R';
        for (uint32_t i = random_scale(tool->random, bounds.rows * bounds.cols); i > 0; i--) {
            dab(tool, walker.row, walker.col, value);
            if (!take_step(&bounds, step, &walker) || !random_below(tool->random, straightness)) {
                step = "UDLR"[random_below(tool->random, 4)];
            }
        }
    }
}

static void paint_motif(const brush *tool) {
    uint32_t motif[LARGEST_MOTIF * LARGEST_MOTIF];
    for (size_t i = 0; i < sizeof motif / sizeof motif[0]; i++) {
        motif[i] = draw_value(tool, 500);
    }
    uint32_t rows = 1 + random_below(tool->random, LARGEST_MOTIF);
    uint32_t cols = 1 + random_below(tool->random, LARGEST_MOTIF);
    for (uint32_t row = 0; row < tool->area.rows; row++) {
        for (uint32_t col = 0; col < tool->area.cols; col++) {
            dab(tool, row, col, motif[row % rows * cols + col % cols]);
        }
    }
}

void paint_random(fb_case *instance, case_area area, uint32_t values, random_stream *random) {
    static void (*const textures[])(const brush *) = {
        paint_noise, paint_noise, paint_noise, paint_rectangles, paint_corridors, paint_motif};
    const brush tool = {cells_of(instance), area, staging_of(instance->input.problem)->values,
                        values, random};
    textures[random_below(random, sizeof textures / sizeof textures[0])](&tool);
}

bool take_step(const fb_grid *grid, char step, fb_cell *walker) {
    fb_cell next = {walker->row + (uint32_t)((step == 'D') - (step == 'U')),
                    walker->col + (uint32_t)((step == 'R') - (step == 'L'))};
    if (next.row >= grid->rows || next.col >= grid->cols) {
        return false;
    }
    *walker = next;
    return true;
}
