/* For each field, the number of groups of cabbages that touch at their sides. */
#include <stdbool.h>
#include <stdio.h>

enum { MOST = 50 };
static bool planted[MOST][MOST];

/* Returns whether there was a group. Harvesting leaves the field empty for the next one. */
// NOLINTNEXTLINE(misc-no-recursion): a grid is at most 50x50
static bool harvest(int x, int y) {
    if (x < 0 || x >= MOST || y < 0 || y >= MOST || !planted[x][y]) {
        return false;
    }
    planted[x][y] = false;
    harvest(x - 1, y);
    harvest(x + 1, y);
    harvest(x, y - 1);
    harvest(x, y + 1);
    return true;
}

int main(void) {
    int fields, cols, rows, count;
    if (scanf("%d", &fields) != 1) {
        return 1;
    }
    while (fields-- > 0 && scanf("%d %d %d", &cols, &rows, &count) == 3) {
        for (int x, y; count-- > 0 && scanf("%d %d", &x, &y) == 2;) {
            planted[x][y] = true;
        }
        int groups = 0;
        for (int cell = 0; cell < rows * cols; cell++) {
            groups += harvest(cell % cols, cell / cols);
        }
        printf("%d\n", groups);
    }
    return 0;
}
