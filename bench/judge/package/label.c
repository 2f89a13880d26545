/* label, 4-connected: a queue BFS from each cell that no earlier region has taken. */
#include <stdio.h>

enum { MOST_SIDE = 1500, WIDTH = MOST_SIDE + 2 };

typedef struct region {
    int area, top, left, bottom, right;
} region;

/* The grid has a border of zeros, and a cell is set to zero when it is queued. */
static char grid[WIDTH * WIDTH];
static int queue[MOST_SIDE * MOST_SIDE];
static region regions[MOST_SIDE * MOST_SIDE];

static region fill(int start) {
    static const int sides[] = {-WIDTH, -1, 1, WIDTH};
    const char value = grid[start];
    region found = {1, start / WIDTH, start % WIDTH, 0, 0};
    grid[queue[0] = start] = 0;
    for (int next = 0; next < found.area; next++) {
        const int row = queue[next] / WIDTH, col = queue[next] % WIDTH;
        found.left = col < found.left ? col : found.left;
        found.right = col > found.right ? col : found.right;
        found.bottom = row > found.bottom ? row : found.bottom;
        for (int side = 0; side < 4; side++) {
            if (grid[queue[next] + sides[side]] == value) {
                grid[queue[found.area++] = queue[next] + sides[side]] = 0;
            }
        }
    }
    return found;
}

int main(void) {
    int rows, cols, count = 0;
    if (scanf("%d %d", &rows, &cols) != 2 || rows > MOST_SIDE) {
        return 2;
    }
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1500s", grid + row * WIDTH + 1) != 1) {
            return 2;
        }
    }
    for (int cell = WIDTH; cell < (rows + 1) * WIDTH; cell++) {
        if (grid[cell] && grid[cell] != '0') {
            regions[count++] = fill(cell);
        }
    }
    printf("%d\n", count);
    for (const region *next = regions; next < regions + count; next++) {
        printf("%d %d %d %d %d\n", next->area, next->top, next->left, next->bottom, next->right);
    }
    return 0;
}
