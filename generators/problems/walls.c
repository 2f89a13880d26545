/* walls: a grid of open cells and walls, and nothing else. */
#include "generators/cases/variety.h"
#include "generators/problems/problems.h"

// clang-format off
#define LENGTH(preset) {"length", "the rows after which the columns change places", preset, 1, FB_MAX_SIDE, true}

static const pattern_use patterns[] = {
    {"pillars", .worst_for = "a fill for each wall: all stand alone in one big room"},
    {.name = "dots"},
    {.name = "rooms"},
    {"streaks", 0, "weighing runs: the most of them, in short rooms that never repeat",
     PARAMETERS(LENGTH(4), SPECKS(24), GRAIN(1))},
    {0}};
// clang-format on

static const edge edges[] = {{"smallest-solid", SIDES(1, 1), FILL_SOLID, CAST_IDLE},
                             {"solid", FULL_SIZE, FILL_SOLID, CAST_IDLE},
                             {0}};

static const case_tag tags[] = {
    {"no-walls", "every cell is open", true}, {"only-walls", "no cell is open", true}, {0}};

static fb_status stage(canvas *art, int plan, fb_case *result, fb_error *error) {
    (void)plan, (void)error;
    spell_canvas(art, (const uint32_t[]){[SOLID] = '1', [OPEN] = '0'}, result);
    return FB_OK;
}

static uint64_t find_tags(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    uint32_t walls = count_cells(&grid, '1', 1);
    return (walls == 0 ? 1u : 0) | (walls == grid.rows * grid.cols ? 2u : 0);
}

/* By what the walls see: the most rooms beside one, a room on two sides of one, two rooms of one
 * size, and a total that is a multiple of ten or beyond it. */
static uint64_t classify(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    const region_map map = map_regions(&grid);
    uint32_t most_rooms = 0, most_total = 0;
    bool twice = false, twins = false, round = false;
    for (uint32_t cell = 0; cell < grid.rows * grid.cols; cell++) {
        uint32_t next[4], rooms[4], count = 0, total = 1;
        for (uint32_t i = grid.cells[cell] == '1' ? neighbours(&grid, cell, next) : 0; i-- > 0;) {
            uint32_t room = map.region_of[next[i]];
            bool known = grid.cells[next[i]] == '1';
            for (uint32_t j = 0; j < count; j++) {
                known |= rooms[j] == room;
                twice |= rooms[j] == room;
                twins |= rooms[j] != room && !known && map.area[rooms[j]] == map.area[room];
            }
            if (!known) {
                rooms[count++] = room;
                total += map.area[room];
            }
        }
        most_rooms = larger(most_rooms, count);
        most_total = larger(most_total, total);
        round |= total % 10 == 0;
    }
    return CLASS_OF(most_rooms, smaller(most_total / 10, 2), twice, twins, round);
}

const staging walls_staging = {
    .problem = FB_WALLS,
    .values = (const uint32_t[]){'0', '1'},
    .value_count = 2,
    .patterns = patterns,
    .hardest = (const char *const[]){"pillars", "serpentine", "checkerboard", "open", NULL},
    .hard_for_naive = "pillars",
    .stage = stage,
    .edges = edges,
    .tags = tags,
    .find_tags = find_tags,
    .classify = classify,
};
