/* Baekjoon 2206. Prints the cells on the shortest path from the top left to the bottom right, which
 * may pass through one wall (1), or -1 if there is none. A breadth-first search over states: a
 * cell, and whether a wall has been broken on the way to it. */
#include <stdio.h>

enum { MOST_SIDE = 1000, WIDTH = MOST_SIDE + 2, CELLS = WIDTH * WIDTH };

/* Around the map are zero bytes. A state is 2 * cell + broken. */
static char map[CELLS];
static int queue[2 * CELLS], length_to[2 * CELLS];

int main(void) {
    int rows, cols, queued = 0;
    if (scanf("%d %d", &rows, &cols) != 2) {
        return 1;
    }
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1000s", map + row * WIDTH + 1) != 1) {
            return 1;
        }
    }
    const int steps[] = {-WIDTH, WIDTH, -1, 1};
    queue[queued++] = 2 * (WIDTH + 1);
    length_to[queue[0]] = 1;
    for (int head = 0; head < queued; head++) {
        int cell = queue[head] / 2;
        if (cell == rows * WIDTH + cols) {
            printf("%d\n", length_to[queue[head]]);
            return 0;
        }
        for (int side = 0; side < 4; side++) {
            int next = cell + steps[side], broken = queue[head] % 2 + (map[next] == '1');
            if (map[next] && broken < 2 && !length_to[2 * next + broken]) {
                length_to[2 * next + broken] = length_to[queue[head]] + 1;
                queue[queued++] = 2 * next + broken;
            }
        }
    }
    puts("-1");
    return 0;
}
