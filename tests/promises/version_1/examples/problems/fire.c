/* Baekjoon 4179. Each minute the fire (F) spreads to every cell beside it that is no wall (#), and
 * J takes a step. Prints the minutes that J needs to step off the grid, or IMPOSSIBLE. Both share
 * one breadth-first search, in which the fire is queued first and so wins a tie. */
#include <stdio.h>

enum { MOST_SIDE = 1000, WIDTH = MOST_SIDE + 2, CELLS = WIDTH * WIDTH };

/* Around the maze are zero bytes. A cell takes the letter of whoever reaches it first. */
static char maze[CELLS];
static int queue[CELLS], minute_of[CELLS];

int main(void) {
    int rows, cols, queued = 0;
    if (scanf("%d %d", &rows, &cols) != 2) {
        return 1;
    }
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1000s", maze + row * WIDTH + 1) != 1) {
            return 1;
        }
    }
    for (const char *mover = "FJ"; *mover; mover++) {
        for (int cell = WIDTH; cell < (rows + 1) * WIDTH; cell++) {
            if (maze[cell] == *mover) {
                queue[queued++] = cell;
            }
        }
    }
    const int steps[] = {-WIDTH, WIDTH, -1, 1};
    for (int head = 0; head < queued; head++) {
        int cell = queue[head];
        for (int side = 0; side < 4; side++) {
            int next = cell + steps[side];
            if (!maze[next] && maze[cell] == 'J') {
                printf("%d\n", minute_of[cell] + 1);
                return 0;
            }
            if (maze[next] == '.') {
                maze[next] = maze[cell];
                minute_of[next] = minute_of[cell] + 1;
                queue[queued++] = next;
            }
        }
    }
    puts("IMPOSSIBLE");
    return 0;
}
