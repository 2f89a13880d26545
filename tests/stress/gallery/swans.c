/* swans: melt one layer a day, and unite each cell that has become water with its neighbours. */
#include "contest.h"

static enum {
    RIGHT,
    SWAN_NOT_WATER,
    REMOTE_PONDS,
    UNION_THROUGH_ICE,
    CAPPED_AT_21,
    RESTART_DAILY,
    QUEUE_PER_CELL
} mistake;
static const char *const names[] = {"swan-not-water",
                                    "remote-ponds",
                                    "union-through-ice",
                                    "capped-at-21",
                                    "restart-daily",
                                    "queue-per-cell",
                                    NULL};

/* What an empty std::queue takes. */
enum { EMPTY_QUEUE_BYTES = 512 };

static int parent[MOST_CELLS], reached[MOST_CELLS], water[MOST_CELLS], water_count, swans[2];
static char *volatile queues[MOST_CELLS];

static int root_of(int cell) {
    while (parent[cell] != cell) {
        cell = parent[cell] = parent[parent[cell]];
    }
    return cell;
}

static void unite_around(int cell) {
    for (int side = 0; side < 4; side++) {
        int next = cell + sides[side];
        if (grid[next] == '.' || (grid[next] == 'X' && mistake == UNION_THROUGH_ICE)) {
            int first = root_of(cell), second = root_of(next);
            parent[first > second ? first : second] = first > second ? second : first;
        }
    }
}

static bool swans_meet(int day) {
    if (mistake == RESTART_DAILY) {
        fill(swans[0], '.', reached, day + 1);
        return reached[swans[1]] == day + 1;
    }
    return root_of(swans[0]) == root_of(swans[1]);
}

/* Lists the water that melts ice on the first day. */
static void find_water(void) {
    if (mistake == REMOTE_PONDS) {
        fill(swans[0], '.', reached, 1);
        fill(swans[1], '.', reached, 1);
    }
    for (int cell = 0; cell < cells; cell++) {
        if (grid[cell] != '.') {
            continue;
        }
        unite_around(cell);
        bool swan = cell == swans[0] || cell == swans[1];
        if (!(mistake == SWAN_NOT_WATER && swan) && (mistake != REMOTE_PONDS || reached[cell])) {
            water[water_count++] = cell;
        }
    }
}

static void melt_around(int cell) {
    for (int side = 0; side < 4; side++) {
        int next = cell + sides[side];
        if (grid[next] == 'X') {
            grid[next] = '.';
            water[water_count++] = next;
            unite_around(next);
        }
    }
}

int main(int argc, char **argv) {
    mistake = chosen_mistake(argc, argv, names);
    read_grid();
    for (int cell = 0; cell < cells; cell++) {
        parent[cell] = cell;
        if (grid[cell] == 'L') {
            swans[swans[0] != 0] = cell;
            grid[cell] = '.';
        }
        if (mistake == QUEUE_PER_CELL) {
            queues[cell] = calloc(1, EMPTY_QUEUE_BYTES);
        }
    }
    find_water();
    int day = 0, last_day = mistake == CAPPED_AT_21 ? 21 : cells;
    for (int next = 0; day < last_day && next < water_count && !swans_meet(day); day++) {
        for (int end = water_count; next < end; next++) {
            melt_around(water[next]);
        }
    }
    printf("%d\n", day);
    return 0;
}
