/* swans: a lake of water and ice, whose cast is the two swans. */
#include "generators/cases/edit.h"
#include "generators/cases/paint.h"
#include "generators/cases/variety.h"
#include "generators/problems/problems.h"

enum { WATER = '.', ICE = 'X', SWAN = 'L' };

/* The swans always sit at the shape's two ends. */
enum {
    LAKE_AS_DRAWN,
    LAKE_CUT,   /* the waist freezes, so each swan searches half the corridor in vain on day 0 */
    LAKE_SHORES /* the first and last rows thaw, so neither swan is shut in a small pond */
};

static const pattern_use patterns[] = {
    {"solid", .worst_for = "work for each day: the longest melt, 1499 days at 1500x1500"},
    {"serpentine-vertical", .plan = LAKE_CUT},
    {"spiral", .plan = LAKE_CUT},
    {"rings", LAKE_AS_DRAWN,
     "bursts of merges: every ring of ice between the swans opens on one day",
     PARAMETERS(GRAIN(5))},
    {"percolation", .plan = LAKE_SHORES},
    {.name = "last-melt"},
    {.name = "ponds"},
    {.name = "puddles"},
    {.name = "leaky-maze"},
    {0}};

static const edge edges[] = {{"longest-melt", FULL_SIZE, FILL_SOLID, CAST_APART},
                             {"longest-melt-crossed", FULL_SIZE, FILL_SOLID, CAST_CROSSED},
                             {"neighbours-in-ice", FULL_SIZE, FILL_SOLID, CAST_TOGETHER},
                             {0}};

static const char *const cast_words[CAST_RANDOM] = {
    [CAST_APART] = "swans at the top left and the bottom right",
    [CAST_CROSSED] = "swans at the top right and the bottom left",
    [CAST_TOGETHER] = "swans side by side at the top left",
    [CAST_BUSY] = "swans in random cells"};

enum { DAY_0, SEVERAL_DAYS, ADJACENT_SWANS, NO_ICE, NO_WATER };
static const case_tag tags[] = {
    [DAY_0] = {"day-0", "the swans meet before any ice melts", true},
    [SEVERAL_DAYS] = {"several-days", "the answer is 2 or more", false},
    [ADJACENT_SWANS] = {"adjacent-swans", "the swans are side by side", true},
    [NO_ICE] = {"no-ice", "no cell is ice", true},
    [NO_WATER] = {"no-water", "every cell but the swans' is ice", true},
    {0}};

static bool has_room(const staging *self, fb_shape size) {
    (void)self;
    return size.rows > 1 || size.cols > 1;
}

static void prepare(canvas *art, int plan) {
    if (plan == LAKE_CUT && !same_cell(art->waist, art->ends[0])) {
        *canvas_at(art, art->waist) = SOLID;
    } else if (plan == LAKE_SHORES && art->rows > 2) {
        memset(canvas_row(art, 0), OPEN, art->cols);
        memset(canvas_row(art, art->rows - 1), OPEN, art->cols);
    }
}

static fb_status stage(canvas *art, int plan, fb_case *result, fb_error *error) {
    (void)plan, (void)error;
    spell_canvas(art, (const uint32_t[]){[SOLID] = ICE, [OPEN] = WATER}, result);
    if (same_cell(art->ends[0], art->ends[1])) {
        put_ends_in_corners(art);
    }
    *canvas_at(art, art->ends[0]) = *canvas_at(art, art->ends[1]) = SWAN;
    return FB_OK;
}

static void find_swans(const fb_grid *grid, fb_cell swans[2]) {
    swans[0] = swans[1] = (fb_cell){0, 0};
    for (uint32_t row = 0, found = 0; row < grid->rows && found < 2; row++) {
        for (uint32_t col = 0; col < grid->cols && found < 2; col++) {
            if (grid->cells[row * grid->stride + col] == SWAN) {
                swans[found++] = (fb_cell){row, col};
            }
        }
    }
}

/* Turns any other swan to water. If both are given one cell, the second takes the next. */
static void place_swans(fb_case *instance, const fb_cell swans[2]) {
    const fb_grid *grid = &instance->input.grid;
    uint8_t *cells = instance->cells;
    size_t size = (size_t)grid->rows * grid->cols;
    for (size_t i = 0; i < size; i++) {
        cells[i] = cells[i] == SWAN ? WATER : cells[i];
    }
    size_t first = swans[0].row * grid->stride + swans[0].col;
    size_t second = swans[1].row * grid->stride + swans[1].col;
    size_t after_first = first + 1 < size ? first + 1 : 0;
    cells[first] = cells[second == first ? after_first : second] = SWAN;
}

static fb_status cast(fb_case *instance, case_cast chosen, random_stream *random, fb_error *error) {
    (void)error;
    fb_cell swans[2];
    choose_anchors(&instance->input.grid, chosen, random, swans);
    place_swans(instance, swans);
    return FB_OK;
}

static fb_status carry(const fb_case *source, const reshaping *change, fb_case *result,
                       fb_error *error) {
    (void)error;
    fb_cell swans[2];
    find_swans(&source->input.grid, swans);
    swans[0] = move_cell(change, &result->input.grid, swans[0]);
    swans[1] = move_cell(change, &result->input.grid, swans[1]);
    place_swans(result, swans);
    return FB_OK;
}

static fb_status complete(fb_case *instance, uint32_t nth, fb_error *error) {
    (void)error;
    const fb_grid grid = cells_of(instance);
    return nth == 0 && count_cells(&grid, SWAN, 1) == 2 ? FB_OK : FB_ERROR_INPUT;
}

static uint32_t meeting_day(const fb_case *instance) {
    fb_answer answer = {0};
    solve_plainly(&instance->input, &answer);
    return answer.day;
}

static uint32_t swans_apart(const fb_cell swans[2]) {
    return difference(swans[0].row, swans[1].row) + difference(swans[0].col, swans[1].col);
}

static uint64_t find_tags(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    fb_cell swans[2];
    find_swans(&instance->input.grid, swans);
    uint32_t day = meeting_day(instance), ice = count_cells(&grid, ICE, 1);
    return bit_if(day == 0, DAY_0) | bit_if(day > 1, SEVERAL_DAYS) |
           bit_if(swans_apart(swans) == 1, ADJACENT_SWANS) | bit_if(ice == 0, NO_ICE) |
           bit_if(ice + 2 == grid.rows * grid.cols, NO_WATER);
}

/* How many ponds, up to `most`, the answer hangs on: freezing any one of them delays the meeting.
 * Mistakes in melting and in joining show only where the way leads through such ponds. */
static uint32_t count_needed_ponds(const fb_case *instance, uint32_t day, uint32_t most) {
    uint8_t cells[SMALL_CELLS];
    fb_case lake = *instance;
    lake.input.grid.cells = cells;
    const fb_grid grid = cells_of(instance);
    const region_map map = map_regions(&grid);
    uint32_t area = grid.rows * grid.cols, needed = 0;
    for (uint32_t pond = 0; pond < map.count && needed < most; pond++) {
        if (map.value[pond] == WATER) {
            for (uint32_t cell = 0; cell < area; cell++) {
                cells[cell] = map.region_of[cell] == pond ? ICE : grid.cells[cell];
            }
            needed += meeting_day(&lake) > day;
        }
    }
    return needed;
}

/* The swans' own ponds, as regions of the lake on day 0. */
typedef struct own_ponds {
    region_map map;
    uint32_t of_swan[2];
} own_ponds;

static own_ponds find_own_ponds(const fb_grid *grid, const fb_cell swans[2]) {
    uint8_t water[SMALL_CELLS];
    for (uint32_t cell = 0; cell < grid->rows * grid->cols; cell++) {
        water[cell] = grid->cells[cell] != ICE;
    }
    const fb_grid thawed = fb_grid_over(water, fb_grid_shape(grid));
    own_ponds own = {.map = map_regions(&thawed)};
    for (size_t i = 0; i < 2; i++) {
        own.of_swan[i] = own.map.region_of[swans[i].row * grid->cols + swans[i].col];
    }
    return own;
}

/* Bits for how the swans' own ponds lie, where one cell of ice parts them: along a row, along a
 * column, at a corner on either diagonal, and at a corner that a raster scan meets before both. */
static uint32_t find_contacts(const fb_grid *grid, const region_map *map, const uint32_t ponds[2]) {
    static const heading offsets[] = {{0, 2}, {2, 0}, {1, 1}, {1, -1}};
    uint32_t contacts = 0;
    for (uint32_t cell = 0; cell < grid->rows * grid->cols; cell++) {
        for (uint32_t way = 0; way < 4; way++) {
            fb_cell to =
                cell_towards((fb_cell){cell / grid->cols, cell % grid->cols}, offsets[way], 1);
            uint32_t other = to.row * grid->cols + to.col, own = map->region_of[cell];
            if (to.row < grid->rows && to.col < grid->cols &&
                (own == ponds[0] || own == ponds[1]) &&
                map->region_of[other] == (own == ponds[0] ? ponds[1] : ponds[0])) {
                bool first =
                    map->first_cell[own] == cell && map->first_cell[map->region_of[other]] == other;
                contacts |= 1u << (way == 3 && first ? 4 : way);
            }
        }
    }
    return contacts;
}

/* For swans that meet on day 1. Bit 0: they need the first cell to melt, in raster order, and it is
 * not on the first swan's shore, where a search would take it for melted anyway. Bit 1: likewise
 * for the last cell and the last swan. A list of melting cells that is off by one loses those. */
static uint32_t find_needed_ends(const fb_case *instance, const own_ponds *own) {
    const fb_grid grid = cells_of(instance);
    uint8_t cells[SMALL_CELLS];
    uint32_t ends[2] = {UINT32_MAX, 0}, next[4], needed = 0;
    for (uint32_t cell = 0; cell < grid.rows * grid.cols; cell++) {
        cells[cell] = grid.cells[cell];
        for (uint32_t i = neighbours(&grid, cell, next); cells[cell] == ICE && i-- > 0;) {
            if (grid.cells[next[i]] != ICE) {
                cells[cell] = WATER;
                ends[0] = smaller(ends[0], cell);
                ends[1] = cell;
            }
        }
    }
    fb_case lake = *instance;
    lake.input.grid.cells = cells;
    for (uint32_t end = 0; end < 2; end++) {
        bool on_shore = false;
        for (uint32_t i = neighbours(&grid, ends[end], next); i-- > 0;) {
            on_shore |= own->map.region_of[next[i]] == own->of_swan[end];
        }
        cells[ends[end]] = ICE;
        needed |= (uint32_t)(!on_shore && meeting_day(&lake) > 0) << end;
        cells[ends[end]] = WATER;
    }
    return needed;
}

static uint64_t classify(const fb_case *instance) {
    fb_cell swans[2];
    find_swans(&instance->input.grid, swans);
    uint32_t day = meeting_day(instance);
    if (day == 0) {
        return CLASS_OF(smaller(swans_apart(swans), 3));
    }
    if (day == 1) {
        const own_ponds own = find_own_ponds(&instance->input.grid, swans);
        uint32_t contacts = find_contacts(&instance->input.grid, &own.map, own.of_swan);
        uint32_t ends = find_needed_ends(instance, &own);
        if (contacts || ends) {
            return CLASS_OF(ends, contacts >> 2 ? magnitude(contacts) : contacts);
        }
    }
    return CLASS_OF(smaller(day, 6), count_needed_ponds(instance, day, 4),
                    swans[0].col <= swans[1].col);
}

const staging swans_staging = {
    .problem = FB_SWANS,
    .has_room = has_room,
    .room_for = "two swans",
    .values = (const uint32_t[]){WATER, ICE},
    .value_count = 2,
    .marks = (const uint32_t[]){SWAN},
    .mark_count = 1,
    .patterns = patterns,
    .hardest = (const char *const[]){"solid", "serpentine", "ponds", "leaky-maze", NULL},
    .prepare = prepare,
    .hard_for_naive = "solid",
    .stage = stage,
    .cast_words = cast_words,
    .cast = cast,
    .carry = carry,
    .complete = complete,
    .edges = edges,
    .tags = tags,
    .find_tags = find_tags,
    .classify = classify,
};
