/* label, in cells of 8, 16 and 32 bits. A pattern has the same regions at every width. */
#include "generators/cases/edit.h"
#include "generators/cases/variety.h"
#include "generators/problems/problems.h"

enum { VALUES_AS_DRAWN, VALUE_PER_INSTANCE };

/* Wide values are chosen to catch a solver that looks at part of a cell: many agree in all but one
 * byte, and many are 0 in the low byte or the low half. Others sit where a signed or saturating
 * step would go wrong. Random cases take the first ten. */
enum { RANDOM_VALUES = 10 };
// clang-format off
static const uint32_t bytes[MOST_VALUES] = {
    0, '1', '2', '3', '4', '5', '6', '7', '8', '9', 'a', 'b', 'c',
    'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o', 'p'};
static const uint32_t halves[MOST_VALUES] = {
    0, 0x0100, 0x0200, 0x0101, 0x0001, 0x8000, 0xFFFF, 0x7FFF, 0x00FF, 0xFF00, 0x0300, 0x0400, 0x0500,
    0x0201, 0x0301, 0x8001, 0x8100, 0x01FF, 0xFEFF, 0xFFFE, 0x0080, 0x8080, 0x0180, 0x0002, 0x0102, 0x4000};
static const uint32_t words[MOST_VALUES] = {
    0, 0x01000000, 0x02000000, 0x01010000, 0x01000100, 0x01000001, 0x80000000, 0xFFFFFFFF, 0x7FFFFFFF,
    0x00000001, 0x00010000, 0x00020000, 0x00000100, 0x0000FFFF, 0x0001FFFF, 0xFFFF0000, 0xFFFEFFFF,
    0xFFFFFEFF, 0xFFFFFFFE, 0x80000001, 0x00008000, 0x80008000, 0x000000FF, 0x00010001, 0x03000000,
    0x40000000};

#define BITS {"bits", "the width of a cell, rounded up to 8, 16 or 32", 8, 1, 32, true}
// clang-format on

static const pattern_use patterns[] = {
    {.name = "dots"},
    {.name = "diagonals"},
    {"letters", .parameters = PARAMETERS(VALUES(MOST_VALUES), GRAIN(1), BITS)},
    {"stripes", .parameters = PARAMETERS(VALUES(MOST_VALUES), GRAIN(1), BITS)},
    {"patches", .parameters = PARAMETERS(VALUES(MOST_VALUES), GRAIN(11), BITS)},
    {"streaks", .parameters = PARAMETERS(VALUES(3), SPECKS(20), GRAIN(1), BITS)},
    {.name = "dominoes"},
    {.name = "delta"},
    {.name = "mesh"},
    {.name = "slants"},
    {"instances", VALUE_PER_INSTANCE, .parameters = PARAMETERS(SCALE(24), BITS)},
    {0}};

static const volume_pattern volumes[] = {{"open", draw_open},
                                         {"solid", draw_solid},
                                         {"checkerboard", draw_volume_checkerboard},
                                         {"serpentine", draw_volume_serpentine},
                                         {"rings", draw_shells},
                                         {"noise-sparse", draw_noise},
                                         {"noise", draw_noise},
                                         {"noise-dense", draw_noise},
                                         {"blobs", draw_volume_blobs},
                                         {"dots", draw_volume_dots},
                                         {"letters", draw_letters},
                                         {"patches", draw_letters},
                                         {"instances", draw_balls},
                                         {"percolation-6", draw_noise},
                                         {"percolation-18", draw_noise},
                                         {"percolation-26", draw_noise},
                                         {"peano", draw_peano},
                                         {"sheets", draw_sheets},
                                         {"sheets-upright", draw_upright_sheets},
                                         {"lattice", draw_lattice},
                                         {"edges", draw_edge_contacts},
                                         {"corners", draw_corner_contacts},
                                         {0}};

static const char *const hardest[] = {"checkerboard", "serpentine", "open", "noise", NULL};

static const edge edges[] = {{"smallest-solid", SIDES(1, 1), FILL_SOLID, CAST_IDLE},
                             {"solid", FULL_SIZE, FILL_SOLID, CAST_IDLE},
                             {"every-value", FULL_SIZE, FILL_EVERY_VALUE, CAST_IDLE},
                             {0}};

static const case_edit cuts[] = {{case_layer_count, case_drop_layers}, {0}};

enum { NO_REGIONS, NO_BACKGROUND, MANY_VALUES };
static const case_tag tags[] = {
    [NO_REGIONS] = {"no-regions", "every cell is background", true},
    [NO_BACKGROUND] = {"no-background", "no cell is background", true},
    [MANY_VALUES] = {"many-values", "the regions have two values or more", false},
    {0}};

/* From the end, as in spell_canvas. */
static void number_instances(const canvas *art, const fb_grid *grid) {
    uint32_t most = UINT32_MAX >> (32 - 8 * grid->cell_bytes);
    for (fb_cell at = {art->rows, 0}; at.row-- > 0;) {
        for (at.col = art->cols; at.col-- > 0;) {
            set_cell(grid, at.row, at.col,
                     *canvas_at(art, at) == SOLID ? 0 : instance_number(art, at, most));
        }
    }
}

static fb_status stage(canvas *art, int plan, fb_case *result, fb_error *error) {
    (void)error;
    const fb_grid grid = cells_of(result);
    if (plan == VALUE_PER_INSTANCE && grid.cell_bytes > 1 && result->input.grid.layers <= 1) {
        number_instances(art, &grid);
    } else {
        spell_canvas(art, staging_of(result->input.problem)->values, result);
    }
    return FB_OK;
}

static uint64_t find_tags(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    uint32_t area = grid.rows * grid.cols, background = count_cells(&grid, 0, 1), first = 0;
    for (uint32_t cell = 0; cell < area && !first; cell++) {
        first = get_cell(&grid, cell / grid.cols, cell % grid.cols);
    }
    return bit_if(background == area, NO_REGIONS) | bit_if(background == 0, NO_BACKGROUND) |
           bit_if(background + count_cells(&grid, first, 1) < area, MANY_VALUES);
}

/* By the regions, and by the two things that one pass gets wrong: a region with two tops, which
 * merge later, and equal cells that meet at a corner only. */
static uint64_t classify(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    const region_map map = map_regions(&grid);
    uint32_t regions = 0, tops = 0, corners = 0;
    for (uint32_t region = 0; region < map.count; region++) {
        regions += map.value[region] != 0;
    }
    for (uint32_t cell = 0, col = 0; cell < grid.rows * grid.cols; cell++, col++) {
        col = col < grid.cols ? col : 0;
        uint32_t region = map.region_of[cell];
        if (map.value[region] == 0) {
            continue;
        }
        tops += (col == 0 || map.region_of[cell - 1] != region) &&
                (cell < grid.cols || map.region_of[cell - grid.cols] != region);
        for (uint32_t right = 0; right < 2 && cell >= grid.cols; right++) {
            uint32_t across = col + 2 * right - 1;
            uint32_t other =
                across < grid.cols ? map.region_of[cell - grid.cols - col + across] : region;
            corners |= (uint32_t)(other != region && map.value[other] == map.value[region])
                       << right;
        }
    }
    return CLASS_OF(magnitude(regions), smaller(tops - regions, 2), corners,
                    find_tags(instance) >> MANY_VALUES & 1);
}

#define LABEL_STAGING(number, width, alphabet)                                                     \
    {                                                                                              \
        .problem = (number), .cell_bytes = (width), .values = (alphabet),                          \
        .value_count = RANDOM_VALUES, .names = RANDOM_VALUES - 1, .patterns = patterns,            \
        .hardest = hardest, .hard_for_naive = "spiral", .stage = stage, .edges = edges,            \
        .tags = tags, .find_tags = find_tags, .classify = classify, .volumes = volumes,            \
        .cuts = cuts                                                                               \
    }

const staging label_staging = LABEL_STAGING(FB_LABEL, 1, bytes);
const staging label_16_staging = LABEL_STAGING(FB_LABEL_16, 2, halves);
const staging label_32_staging = LABEL_STAGING(FB_LABEL_32, 4, words);
