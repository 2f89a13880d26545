/* walls as a strong contestant would write it: a queue fill per room, then a sum at each wall. The
 * input buffer becomes the output. */
#include "block_io.h"

enum { FILLED = '-' };

static int queue[MOST_CELLS];
static int padded_rooms[MOST_CELLS + 2];    /* 0 for walls and the border */
static unsigned char sizes[MOST_CELLS / 2]; /* modulo 10 */

static int fill(char *cells, int *rooms, int width, int start, int room) {
    int tail = 0;
    cells[start] = FILLED;
    queue[tail++] = start;
    for (int head = 0; head < tail; head++) {
        const int cell = queue[head], around[4] = {cell - width, cell - 1, cell + 1, cell + width};
        rooms[cell] = room;
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            if (cells[around[side]] == '0') {
                cells[around[side]] = FILLED;
                queue[tail++] = around[side];
            }
        }
    }
    return tail;
}

static char wall_digit(const int *room, int width) {
    const int up = room[-width], left = room[-1], right = room[1], down = room[width];
    unsigned sum = 1u + sizes[up];
    sum += sizes[left] * (unsigned)(left != up);
    sum += sizes[right] * (unsigned)((right != up) & (right != left));
    sum += sizes[down] * (unsigned)((down != up) & (down != left) & (down != right));
    return (char)('0' + sum % 10);
}

int main(void) {
    const board grid = read_board();
    const int size = grid.rows * grid.width;
    char *cells = grid.cells;
    int *rooms = padded_rooms + grid.width, count = 0;
    for (int cell = 0; cell < size; cell++) {
        if (cells[cell] == '0') {
            count++;
            sizes[count] = (unsigned char)(fill(cells, rooms, grid.width, cell, count) % 10);
        }
    }
    for (int cell = 0; cell < size; cell++) {
        if (cells[cell] == '1') {
            cells[cell] = wall_digit(rooms + cell, grid.width);
        } else if (cells[cell] == FILLED) {
            cells[cell] = '0';
        }
    }
    write_all(cells, size);
    return 0;
}
