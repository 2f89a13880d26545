/* walls: number the open regions, then add up the different ones beside each wall. */
#include "contest.h"

static enum {
    RIGHT,
    DOUBLE_COUNT,
    DEDUPE_BY_SIZE,
    NO_MOD,
    MOD_BEFORE_ONE,
    FILL_PER_WALL,
    VISITED_PER_WALL
} mistake;
static const char *const names[] = {"double-count",  "dedupe-by-size",   "no-mod", "mod-before-one",
                                    "fill-per-wall", "visited-per-wall", NULL};

static int region_of[MOST_CELLS], sizes[MOST_CELLS], counted[MOST_CELLS];

/* The open cells that removing the wall would reach. */
static int room_beside(int wall) {
    if (mistake == FILL_PER_WALL) {
        return fill(wall, '0', counted, wall) - 1;
    }
    if (mistake == VISITED_PER_WALL) {
        memset(counted, 0, (size_t)cells * sizeof *counted);
    }
    int room = 0;
    for (int side = 0; side < 4; side++) {
        int region = region_of[wall + sides[side]];
        int key = mistake == DEDUPE_BY_SIZE ? sizes[region] : region;
        if (counted[key] != wall || mistake == DOUBLE_COUNT) {
            counted[key] = wall;
            room += sizes[region];
        }
    }
    return room;
}

int main(int argc, char **argv) {
    mistake = chosen_mistake(argc, argv, names);
    read_grid();
    for (int cell = 0; cell < cells; cell++) {
        if (grid[cell] == '0' && !region_of[cell]) {
            sizes[cell] = fill(cell, '0', region_of, cell);
        }
    }
    for (int cell = width; cell < cells - width; cell++) {
        if (grid[cell] == '0') {
            putchar('0');
        } else if (grid[cell] && (mistake == NO_MOD || mistake == MOD_BEFORE_ONE)) {
            printf("%d", 1 + (mistake == NO_MOD ? room_beside(cell) : room_beside(cell) % 10));
        } else if (grid[cell]) {
            putchar('0' + (1 + room_beside(cell)) % 10);
        } else if (cell % width) {
            fputs(" \r\n", stdout); /* a judge allows this line end */
        }
    }
    return 0;
}
