/* ward: fill the region under each W, unless it is visible already. */
#include "contest.h"

static enum {
    RIGHT,
    PATH_REVEALED,
    LAST_MOVE_BY_VALUE,
    EMPTY_TRIP,
    VISITED_PER_WARD,
    RECURSIVE
} mistake;
static const char *const names[] = {"path-revealed",    "last-move-by-value", "empty-trip",
                                    "visited-per-ward", "recursive",          NULL};

static int visible[MOST_CELLS], visited[MOST_CELLS];
static char trip[200001];

static void fill_recursively(int cell) { // NOLINT(misc-no-recursion): it is the exhibit
    visible[cell] = 1;
    for (volatile int side = 0; side < 4; side++) {
        if (grid[cell + sides[side]] == grid[cell] && !visible[cell + sides[side]]) {
            fill_recursively(cell + sides[side]);
        }
    }
}

static void ward(int cell) {
    if (mistake == RECURSIVE) {
        fill_recursively(cell);
    } else if (mistake == VISITED_PER_WARD && !visible[cell]) {
        memset(visited, 0, (size_t)cells * sizeof *visited);
        for (int i = fill(cell, grid[cell], visited, 1); i-- > 0;) {
            visible[queue[i]] = 1;
        }
    } else if (!visible[cell]) {
        fill(cell, grid[cell], visible, 1);
    }
}

/* Returns the last cell. */
static int walk(int cell) {
    static const char moves[] = "UDLR";
    for (const char *step = trip; *step; step++) {
        if (*step == 'W') {
            ward(cell);
        } else if (step[1] || mistake != LAST_MOVE_BY_VALUE) { /* the last move is made on a copy */
            visited[cell] |= mistake == PATH_REVEALED;
            cell += sides[strchr(moves, *step) - moves];
        }
    }
    return cell;
}

int main(int argc, char **argv) {
    mistake = chosen_mistake(argc, argv, names);
    read_grid();
    int start_row, start_col;
    if (scanf("%d %d %200000s", &start_row, &start_col, trip) < (mistake == EMPTY_TRIP ? 3 : 2)) {
        return 0;
    }
    int last = walk(start_row * width + start_col);
    visible[last] = 1;
    for (int side = 0; side < 4; side++) {
        visible[last + sides[side]] = 1;
    }
    for (int cell = width; cell < cells - width; cell++) {
        if (grid[cell]) {
            putchar(visible[cell] || (mistake == PATH_REVEALED && visited[cell]) ? '.' : '#');
        } else if (cell % width) {
            putchar('\n');
        }
    }
    return 0;
}
