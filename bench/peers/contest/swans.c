/* swans as a strong contestant would write it: two queues, the melt's and the first swan's, each
 * resumed from day to day, in the input buffer itself. */
#include "block_io.h"

#include <stdbool.h>
#include <string.h>

/* Touched ice is already on the swan's shore, and melts by the next day. */
enum { WATER = '.', ICE = 'X', SWAN = 'L', TOUCHED_ICE = 'Y', SWUM = '~' };

static int melted[MOST_CELLS], swum[MOST_CELLS], shore[MOST_CELLS];
static int melted_head, melted_tail, shore_count;

static bool is_ice(char cell) {
    return cell == ICE || cell == TOUCHED_ICE;
}

static bool is_water(char cell) {
    return (cell == WATER) | (cell == SWUM) | (cell == SWAN);
}

/* Swims on from yesterday's shore. True if it meets the other swan. */
static bool swim(char *cells, int width) {
    int tail = shore_count, touched = 0;
    for (int i = 0; i < tail; i++) {
        swum[i] = shore[i];
        cells[shore[i]] = SWUM;
    }
    for (int head = 0; head < tail; head++) {
        const int cell = swum[head], around[4] = {cell - width, cell - 1, cell + 1, cell + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            const int next = around[side];
            if (cells[next] == WATER) {
                cells[next] = SWUM;
                swum[tail++] = next;
            } else if (cells[next] == ICE) {
                cells[next] = TOUCHED_ICE;
                shore[touched++] = next;
            } else if (cells[next] == SWAN) {
                return true;
            }
        }
    }
    shore_count = touched;
    return false;
}

/* Finds the ice that melts on day 1 by a scan, which is cheaper than queueing all the water. */
static void melt_first(char *cells, int width, int size) {
    int tail = 0;
    for (int cell = 0; cell < size; cell++) {
        if (is_ice(cells[cell])) {
            melted[tail] = cell;
            tail += is_water(cells[cell - width]) || is_water(cells[cell - 1]) ||
                    is_water(cells[cell + 1]) || is_water(cells[cell + width]);
        }
    }
    for (int i = 0; i < tail; i++) {
        cells[melted[i]] = WATER;
    }
    melted_tail = tail;
}

static void melt_again(char *cells, int width) {
    int tail = melted_tail;
    for (int head = melted_head, end = tail; head < end; head++) {
        const int cell = melted[head], around[4] = {cell - width, cell - 1, cell + 1, cell + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            if (is_ice(cells[around[side]])) {
                cells[around[side]] = WATER;
                melted[tail++] = around[side];
            }
        }
    }
    melted_head = melted_tail;
    melted_tail = tail;
}

int main(void) {
    const board lake = read_board();
    const int size = lake.rows * lake.width;
    const char *swan = memchr(lake.cells, SWAN, (size_t)size);
    if (!swan || !strchr(swan + 1, SWAN)) {
        give_up("expected two swans");
    }
    shore[shore_count++] = (int)(swan - lake.cells);
    int day = 0;
    for (; !swim(lake.cells, lake.width); day++) {
        if (day == 0) {
            melt_first(lake.cells, lake.width, size);
        } else {
            melt_again(lake.cells, lake.width);
        }
    }
    printf("%d\n", day);
    return 0;
}
