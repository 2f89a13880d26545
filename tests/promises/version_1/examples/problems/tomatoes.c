/* Baekjoon 7576. Each day, ripe tomatoes (1) ripen the unripe ones (0) beside them; -1 is an empty
 * slot. Prints the days until all are ripe, or -1 for never. One breadth-first search starts from
 * all the ripe ones at once. */
#include <stdio.h>

enum { MOST_SIDE = 1000, WIDTH = MOST_SIDE + 2 };

/* The cells around the box are never unripe, so no step needs a check of bounds. */
static char unripe[WIDTH * WIDTH];
static int queue[MOST_SIDE * MOST_SIDE], day_of[WIDTH * WIDTH];

int main(void) {
    int rows, cols, queued = 0, left = 0, days = 0;
    if (scanf("%d %d", &cols, &rows) != 2) {
        return 1;
    }
    for (int row = 1; row <= rows; row++) {
        for (int cell = row * WIDTH + 1, value; cell <= row * WIDTH + cols; cell++) {
            if (scanf("%d", &value) != 1) {
                return 1;
            }
            if (value == 0) {
                unripe[cell] = 1;
                left++;
            } else if (value == 1) {
                queue[queued++] = cell;
            }
        }
    }
    const int steps[] = {-WIDTH, WIDTH, -1, 1};
    for (int head = 0; head < queued; head++) {
        days = day_of[queue[head]];
        for (int side = 0; side < 4; side++) {
            int next = queue[head] + steps[side];
            if (unripe[next]) {
                unripe[next] = 0;
                left--;
                day_of[next] = days + 1;
                queue[queued++] = next;
            }
        }
    }
    printf("%d\n", left > 0 ? -1 : days);
    return 0;
}
