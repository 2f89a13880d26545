/* A walker that writes down its steps, and drops those that the trip has no room for. */
#include "generators/trips.h"

#include "core/error.h"

#include <stdlib.h>

typedef struct walker {
    canvas *art;
    fb_cell at;
    char *trip;
    uint32_t length, steps;
    bool skips_solid;
} walker;

enum { RIGHT, DOWN, LEFT, UP };

static bool has_steps_left(const walker *walk) {
    return walk->length < walk->steps;
}

static void ward(walker *walk) {
    if (has_steps_left(walk) && !(walk->skips_solid && *canvas_at(walk->art, walk->at) == SOLID)) {
        walk->trip[walk->length++] = 'W';
    }
}

static void move(walker *walk, uint32_t direction) {
    walk->at = cell_towards(walk->at, heading_of(direction), 1);
    walk->trip[walk->length++] = "RDLU"[direction];
}

static uint32_t distance(uint32_t first, uint32_t second) {
    return first > second ? first - second : second - first;
}

/* Always shortens the longer distance, and wards at each change of value. */
static void walk_to(walker *walk, fb_cell goal) {
    while (has_steps_left(walk) && !same_cell(walk->at, goal)) {
        uint8_t before = *canvas_at(walk->art, walk->at);
        if (distance(walk->at.row, goal.row) > distance(walk->at.col, goal.col)) {
            move(walk, goal.row > walk->at.row ? DOWN : UP);
        } else {
            move(walk, goal.col > walk->at.col ? RIGHT : LEFT);
        }
        if (*canvas_at(walk->art, walk->at) != before) {
            ward(walk);
        }
    }
}

/* Evenly spaced lanes along the longer side: as many as fit if every move needs a ward. */
static void tour(walker *walk) {
    bool tall = walk->art->rows > walk->art->cols;
    uint32_t length = tall ? walk->art->rows : walk->art->cols;
    uint32_t breadth = tall ? walk->art->cols : walk->art->rows;
    uint32_t lanes = smaller(breadth, divide_up(walk->steps / 2 + 1, length + 1));
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint32_t across = (2 * lane + 1) * breadth / (2 * lanes);
        for (uint32_t end = 0; end < 2; end++) {
            uint32_t along = (lane + end) % 2 * (length - 1);
            walk_to(walk, tall ? (fb_cell){along, across} : (fb_cell){across, along});
        }
    }
}

static void wander(walker *walk, bool warding) {
    while (has_steps_left(walk) && canvas_area(walk->art) > 1) {
        uint32_t direction = random_below(&walk->art->random, 4);
        if (canvas_holds(walk->art, cell_towards(walk->at, heading_of(direction), 1))) {
            move(walk, direction);
            if (warding) {
                ward(walk);
            }
        }
    }
}

static void follow(walker *walk, trip_plan plan) {
    walk->skips_solid = plan == WARD_CROSSING || plan == WARD_OPEN_TOUR;
    if (plan != WARD_NEVER) {
        ward(walk);
    }
    while (plan == WARD_ON_THE_SPOT && has_steps_left(walk)) {
        ward(walk);
    }
    if (plan == WARD_CROSSING) {
        walk_to(walk, walk->art->ends[1]);
    } else if (plan == WARD_TOUR || plan == WARD_OPEN_TOUR) {
        tour(walk);
    }
    wander(walk, plan == WARD_EVERY_STEP);
}

fb_status plan_trip(canvas *art, trip_plan plan, uint32_t steps, fb_case *instance,
                    fb_error *error) {
    if (steps == 0) {
        steps = smaller(2 * art->rows * art->cols, fb_problem_describe(FB_WARD)->judge_trip);
    }
    walker walk = {.art = art, .at = art->ends[0], .trip = malloc(steps), .steps = steps};
    if (!walk.trip) {
        return FB_FAIL_MEMORY(error);
    }
    follow(&walk, plan);
    fb_status status = fb_case_set_trip(instance, art->ends[0], walk.trip, walk.length, error);
    free(walk.trip);
    return status;
}
