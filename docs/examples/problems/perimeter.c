/* The area of the largest blob of #, and its perimeter: the shortest, if several are as large. */
#include <stdio.h>

enum { WIDTH = 1002, CELLS = WIDTH * WIDTH };
static char map[CELLS]; /* with a frame of zeros; a cell that has been reached holds 'o' */
static int queue[CELLS];

/* Returns the area. */
static int measure_blob(int start, int *perimeter) {
    static const int moves[] = {-WIDTH, WIDTH, -1, 1};
    int area = 1;
    queue[0] = start;
    map[start] = 'o';
    for (int head = 0; head < area; head++) {
        for (int side = 0; side < 4; side++) {
            const int next = queue[head] + moves[side];
            if (map[next] == '#') {
                map[next] = 'o';
                queue[area++] = next;
            }
            *perimeter += map[next] != 'o';
        }
    }
    return area;
}

int main(void) {
    int side, best_area = 0, best_perimeter = 0;
    if (!freopen("perimeter.in", "r", stdin) || !freopen("perimeter.out", "w", stdout) ||
        scanf("%d", &side) != 1) {
        return 1;
    }
    for (int row = 1; row <= side; row++) {
        if (scanf("%1000s", &map[row * WIDTH + 1]) != 1) {
            return 1;
        }
    }
    for (int cell = 0; cell < (side + 1) * WIDTH; cell++) {
        int perimeter = 0;
        const int area = map[cell] == '#' ? measure_blob(cell, &perimeter) : 0;
        if (area > best_area || (area == best_area && perimeter < best_perimeter)) {
            best_area = area;
            best_perimeter = perimeter;
        }
    }
    printf("%d %d\n", best_area, best_perimeter);
    return 0;
}
