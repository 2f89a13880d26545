/* Perfect mazes, by a random depth-first walk: long winding passages whose turns can't be
 * predicted. While the walk lasts, each room holds the way back, so it needs no stack. */
#include "generators/shapes/shapes.h"

enum { WAY_BACK = 4 }; /* plus the direction */

static heading way_back(const canvas *art, fb_cell room) {
    return heading_of(*canvas_at(art, room));
}

/* Returns how many directions lead to a room not yet visited. */
static uint32_t find_exits(const canvas *art, fb_cell room, uint32_t pitch, uint32_t exits[4]) {
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < 4; direction++) {
        fb_cell next = cell_towards(room, heading_of(direction), pitch);
        if (canvas_holds(art, next) && *canvas_at(art, next) == SOLID) {
            exits[count++] = direction;
        }
    }
    return count;
}

/* Rooms lie `pitch` cells apart. */
static void carve(canvas *art, uint32_t pitch) {
    const fb_cell entrance = {0, 0};
    fb_cell room = entrance;
    *canvas_at(art, room) = OPEN;
    for (;;) {
        uint32_t exits[4];
        uint32_t count = find_exits(art, room, pitch, exits);
        if (count > 0) {
            uint32_t direction = exits[random_below(&art->random, count)];
            room = canvas_line(art, room, heading_of(direction), pitch, OPEN);
            *canvas_at(art, room) = (uint8_t)(WAY_BACK + (direction + 2) % 4);
        } else if (same_cell(room, entrance)) {
            break;
        } else {
            room = cell_towards(room, way_back(art, room), pitch);
        }
    }
    art->ends[1] = (fb_cell){(art->rows - 1) / pitch * pitch, (art->cols - 1) / pitch * pitch};
}

static void forget_ways_back(canvas *art) {
    uint8_t *cells = art->cells;
    for (size_t i = 0, area = canvas_area(art); i < area; i++) {
        cells[i] = cells[i] != SOLID;
    }
}

void draw_maze(canvas *art) {
    carve(art, 2);
    forget_ways_back(art);
}

/* The room halfway along the only route between the ends. */
static fb_cell halfway_room(const canvas *art, uint32_t pitch) {
    fb_cell scout = art->ends[1], follower = scout;
    for (size_t step = 0; !same_cell(scout, art->ends[0]); step++) {
        scout = cell_towards(scout, way_back(art, scout), pitch);
        if (step % 2 == 1) {
            follower = cell_towards(follower, way_back(art, follower), pitch);
        }
    }
    return follower;
}

/* One plug on the route melts after `days`, a day before the walls give way. Until then every
 * search crosses its half of the maze in vain. */
void draw_plugged_maze(canvas *art) {
    uint32_t plug = 2 * setting(art->settings, "days", 1), pitch = plug + 2;
    carve(art, pitch);
    if (!same_cell(art->ends[0], art->ends[1])) {
        fb_cell room = halfway_room(art, pitch);
        canvas_line(art, room, way_back(art, room), plug, SOLID);
    }
    forget_ways_back(art);
}
