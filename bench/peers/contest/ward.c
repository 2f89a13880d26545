/* ward as a strong contestant would write it: a queue fill of each warded region not yet seen, in
 * the input buffer itself, which then becomes the output. */
#include "block_io.h"

#include <string.h>

enum { VISIBLE = '.', BLOCK = 16 };

static int queue[MOST_CELLS];

static void reveal(char *cells, int width, int start) {
    const char letter = cells[start];
    int tail = 0;
    cells[start] = VISIBLE;
    queue[tail++] = start;
    for (int head = 0; head < tail; head++) {
        const int cell = queue[head], around[4] = {cell - width, cell - 1, cell + 1, cell + width};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            if (cells[around[side]] == letter) {
                cells[around[side]] = VISIBLE;
                queue[tail++] = around[side];
            }
        }
    }
}

/* The trip is walked by table, as its steps can't be predicted. Returns the last cell. */
static int walk(const board *grid) {
    char *trip = NULL;
    int row = (int)strtol(grid->rest, &trip, 10) - 1, col = (int)strtol(trip, &trip, 10) - 1;
    memset(grid->rest, 0, (size_t)(trip - grid->rest));
    const int moves[256] = {['U'] = -grid->width, ['D'] = grid->width, ['L'] = -1, ['R'] = 1};
    int at = row * grid->width + col;
    for (; *trip; trip++) {
        at += moves[(unsigned char)*trip];
        if (*trip == 'W' && grid->cells[at] != VISIBLE) {
            reveal(grid->cells, grid->width, at);
        }
    }
    return at;
}

int main(void) {
    const board grid = read_board();
    const int last = walk(&grid), size = grid.rows * grid.width;
    const int around[5] = {last - grid.width, last - 1, last, last + 1, last + grid.width};
    for (int side = 0; side < 5; side++) {
        if (grid.cells[around[side]] >= 'a') {
            grid.cells[around[side]] = VISIBLE;
        }
    }
    /* Whole blocks, which -O2 vectorises; the overrun lands in the spent trip. */
    for (char *cells = grid.cells; cells < grid.cells + size; cells += BLOCK) {
        for (int i = 0; i < BLOCK; i++) {
            cells[i] = (char)(cells[i] >= 'a' ? '#' : cells[i]);
        }
    }
    write_all(grid.cells, size);
    return 0;
}
