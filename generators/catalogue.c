/* Every pattern. A new one is a shape and a row here; a released row never draws anything else.
 * A name has several rows where the problems need different presets or claims. */
#include "generators/catalogue.h"

enum {
    WARD = 1 << FB_WARD,
    WALLS = 1 << FB_WALLS,
    SWANS = 1 << FB_SWANS,
    LABEL = 1 << FB_LABEL,
    ALL = WARD | WALLS | SWANS | LABEL
};

// clang-format off
#define GRAIN(preset) {"grain", "the side of the square that each drawn cell becomes", preset, 1, 1024, true}
#define DENSITY(preset) {"density", "the share of cells that are open", preset, 0, 1, false}
#define SCALE(preset) {"scale", "the width of a typical blob", preset, 1, 1024, true}
#define DAYS(preset) {"days", "the day on which the plug melts", preset, 1, 500, true}
#define VALUES {"values", "how many different values cells take", MOST_VALUES, 2, MOST_VALUES, true}
#define STEPS {"steps", "the length of the trip; 0 is two for each cell, up to 200,000", 0, 0, FB_MAX_TRIP, true}
#define THREE_VALUES {"values", "how many different values cells take", 3, 2, MOST_VALUES, true}
#define SPECKS(preset) {"specks", "one cell in this many is set at random", preset, 1, MILLION, true}
#define LENGTH(preset) {"length", "the rows after which the columns change places", preset, 1, FB_MAX_SIDE, true}
#define NO_PARAMETERS {{0}}

static const pattern patterns[] = {
    {"open", ALL, draw_open, WARD_ONCE, LAKE_AS_DRAWN,
     "fills that go cell by cell: one region holds the whole grid", NO_PARAMETERS},
    {"solid", WARD, draw_solid, WARD_EVERY_STEP, LAKE_AS_DRAWN,
     "a fill for each ward: one region, warded after every move", NO_PARAMETERS},
    {"solid", WALLS | LABEL, draw_solid, WARD_ONCE, LAKE_AS_DRAWN,
     "fixed costs and work for each solid cell: there is no region", NO_PARAMETERS},
    {"solid", SWANS, draw_solid, WARD_ONCE, LAKE_AS_DRAWN,
     "work for each day: the longest melt, 1499 days at 1500x1500", NO_PARAMETERS},
    {"pillars", WALLS, draw_pillars, WARD_ONCE, LAKE_AS_DRAWN,
     "a fill for each wall: all stand alone in one big room", {GRAIN(1)}},
    {"pillars", WARD | SWANS | LABEL, draw_pillars, WARD_ONCE, LAKE_AS_DRAWN,
     "runs and unions: one-cell runs, nearly all joined already", {GRAIN(1)}},
    {"checkerboard", ALL, draw_checkerboard, WARD_TOUR, LAKE_AS_DRAWN,
     "work for each region or run: the most of both", {GRAIN(1)}},
    {"serpentine", ALL, draw_serpentine, WARD_ONCE, LAKE_AS_DRAWN,
     "recursion and level-by-level search: one corridor, along the rows", {GRAIN(1)}},
    {"serpentine-vertical", ALL, draw_serpentine_vertical, WARD_ONCE, LAKE_CUT,
     "runs, bit rows and caches: one corridor, along the columns", {GRAIN(1)}},
    {"spiral", ALL, draw_spiral, WARD_ONCE, LAKE_CUT,
     "sweeps repeated until stable: one corridor, in all four directions", {GRAIN(1)}},
    {"comb", ALL, draw_comb, WARD_ONCE, LAKE_AS_DRAWN,
     "provisional labels: thin teeth that meet only in the last row", {GRAIN(1)}},
    {"stairs", ALL, draw_stairs, WARD_ONCE, LAKE_AS_DRAWN,
     "fills along rows or columns: one diagonal corridor that turns at every cell", {GRAIN(1)}},
    {"maze", ALL, draw_maze, WARD_ONCE, LAKE_AS_DRAWN,
     "branch prediction and wide frontiers: a perfect maze", {GRAIN(1)}},
    {"hilbert", ALL, draw_hilbert, WARD_ONCE, LAKE_AS_DRAWN,
     "tiles and bit-parallel fills: one corridor that winds at every scale", {GRAIN(1)}},
    {"rings", WARD | WALLS | LABEL, draw_rings, WARD_CROSSING, LAKE_AS_DRAWN,
     "work on bounding boxes: thin regions, one inside another", {GRAIN(1)}},
    {"rings", SWANS, draw_rings, WARD_ONCE, LAKE_AS_DRAWN,
     "bursts of merges: every ring of ice between the swans opens on one day", {GRAIN(5)}},
    {"noise-sparse", ALL, draw_noise, WARD_TOUR, LAKE_AS_DRAWN,
     "the cost of starting a region: many small irregular ones", {DENSITY(0.3), GRAIN(1)}},
    {"noise", ALL, draw_noise, WARD_TOUR, LAKE_AS_DRAWN,
     "branch prediction: every cell is a coin toss", {DENSITY(0.5), GRAIN(1)}},
    {"percolation", ALL, draw_noise, WARD_TOUR, LAKE_SHORES,
     "fills and unions alike: fractal regions of every size", {DENSITY(0.593), GRAIN(1)}},
    {"noise-dense", ALL, draw_noise, WARD_TOUR, LAKE_AS_DRAWN,
     "redundant unions and revisits: one giant region full of holes", {DENSITY(0.8), GRAIN(1)}},
    {"blobs", ALL, draw_blobs, WARD_TOUR, LAKE_AS_DRAWN,
     "work for each cell where runs would do: coarse curved regions", {SCALE(23)}},
    {"tournament", ALL, draw_tournament, WARD_ONCE, LAKE_AS_DRAWN,
     "union-find: sets of equal size merge round by round into deep trees", {GRAIN(1)}},
    {"seams", ALL, draw_seams, WARD_ONCE, LAKE_AS_DRAWN,
     "merging threads' strips: swaying teeth of one region cross every seam", {GRAIN(1)}},

    {"dots", WALLS | LABEL, draw_dots, WARD_ONCE, LAKE_AS_DRAWN,
     "work for each region: single cells that don't touch even at corners", {GRAIN(1)}},
    {"rooms", WALLS, draw_rooms, WARD_ONCE, LAKE_AS_DRAWN,
     "telling a wall's neighbours apart: equal rooms, and one room on two sides", {GRAIN(1)}},
    {"diagonals", LABEL, draw_diagonals, WARD_ONCE, LAKE_AS_DRAWN,
     "8-connectivity: long lines joined only at corners", {GRAIN(1)}},

    {"last-melt", SWANS, draw_plugged_maze, WARD_ONCE, LAKE_AS_DRAWN,
     "a search for each day tried: a long maze, opened by its last melt", {DAYS(5)}},
    {"ponds", SWANS, draw_ponds, WARD_ONCE, LAKE_AS_DRAWN,
     "a search restarted daily: growing gaps let one more pond join each day", {GRAIN(1)}},
    {"puddles", SWANS, draw_noise, WARD_ONCE, LAKE_AS_DRAWN,
     "melting only where it is active: fronts everywhere, for weeks", {DENSITY(0.001), GRAIN(1)}},

    {"letters", WARD | LABEL, draw_letters, WARD_TOUR, LAKE_AS_DRAWN,
     "a pass for each value: 26 of them, in tiny regions", {VALUES, GRAIN(1)}},
    {"stripes", WARD | LABEL, draw_stripes, WARD_CROSSING, LAKE_AS_DRAWN,
     "runs and a bit plane for each value: every column is its own region", {VALUES, GRAIN(1)}},
    {"patches", LABEL, draw_letters, WARD_ONCE, LAKE_AS_DRAWN,
     "shortcuts that assume two values: coarse regions that touch", {VALUES, GRAIN(11)}},
    {"tour", WARD, draw_letters, WARD_TOUR, LAKE_AS_DRAWN,
     "set-up for each fill: a trip that wards nearly every patch of 26 letters",
     {VALUES, GRAIN(11), STEPS}},
    {"all-wards", WARD, draw_pillars, WARD_ON_THE_SPOT, LAKE_AS_DRAWN,
     "work for each ward: the whole trip is W, in one big region", {GRAIN(1), STEPS}},
    {"no-wards", WARD, draw_letters, WARD_NEVER, LAKE_AS_DRAWN,
     "labelling before looking: the longest trip, without a W", {VALUES, GRAIN(1), STEPS}},

    {"streaks", WARD, draw_streaks, WARD_TOUR, LAKE_AS_DRAWN,
     "linking runs: all are one cell long, and specks keep rows from repeating", {SPECKS(20), GRAIN(1)}},
    {"streaks", LABEL, draw_streaks, WARD_ONCE, LAKE_AS_DRAWN,
     "linking runs: all are one cell long, and specks keep rows from repeating", {THREE_VALUES, SPECKS(20), GRAIN(1)}},
    {"streaks", WALLS, draw_streaks, WARD_ONCE, LAKE_AS_DRAWN,
     "weighing runs: the most of them, in short rooms that never repeat", {LENGTH(4), SPECKS(24), GRAIN(1)}},
    {"hedges", WARD, draw_maze, WARD_EVERY_STEP, LAKE_AS_DRAWN,
     "queue fills: both a maze and its walls are warded", {GRAIN(1)}},
    {"switchbacks", WARD, draw_switchbacks, WARD_TOUR, LAKE_AS_DRAWN,
     "bit-parallel fills: both a diagonal corridor and its walls are warded", {GRAIN(1)}},
    {"dominoes", LABEL, draw_dominoes, WARD_ONCE, LAKE_AS_DRAWN,
     "a flood for each region: nearly all have two cells", {VALUES, GRAIN(1)}},
    {"leaky-maze", SWANS, draw_leaky_maze, WARD_ONCE, LAKE_AS_DRAWN,
     "a search over the day: many tries, each on a large ragged lake", {DAYS(50), SPECKS(217)}},
};
// clang-format on

const pattern *catalogue_at(fb_problem problem, size_t index) {
    if (!fb_problem_describe(problem)) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof patterns / sizeof patterns[0]; i++) {
        if ((patterns[i].problems >> problem & 1) && index-- == 0) {
            return &patterns[i];
        }
    }
    return NULL;
}
