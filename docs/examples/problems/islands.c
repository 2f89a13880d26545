/* For each map, the number of islands. Cells that touch at a corner belong to one island. */
#include <stdio.h>

enum { MOST = 50 };
static int land[MOST][MOST], rows, cols;

/* Returns whether there was an island to sink. */
// NOLINTNEXTLINE(misc-no-recursion): a grid is at most 50x50
static int sink(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols || !land[row][col]) {
        return 0;
    }
    land[row][col] = 0;
    for (int near = 0; near < 9; near++) {
        sink(row + near / 3 - 1, col + near % 3 - 1);
    }
    return 1;
}

int main(void) {
    while (scanf("%d %d", &cols, &rows) == 2 && cols > 0) {
        for (int cell = 0; cell < rows * cols; cell++) {
            if (scanf("%d", &land[cell / cols][cell % cols]) != 1) {
                return 1;
            }
        }
        int islands = 0;
        for (int cell = 0; cell < rows * cols; cell++) {
            islands += sink(cell / cols, cell % cols);
        }
        printf("%d\n", islands);
    }
    return 0;
}
