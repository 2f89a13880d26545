/* Turns k open cells into X so that the rest stay connected: those that a search reaches last. */
#include <stdio.h>
#include <string.h>

enum { WIDTH = 502, CELLS = WIDTH * WIDTH };
static char map[CELLS]; /* with a frame of zeros */
static int queue[CELLS];

int main(void) {
    static const int moves[] = {-WIDTH, WIDTH, -1, 1};
    int rows, cols, walls, reached = 1;
    if (scanf("%d %d %d", &rows, &cols, &walls) != 3) {
        return 1;
    }
    for (int row = 1; row <= rows; row++) {
        if (scanf("%500s", &map[row * WIDTH + 1]) != 1) {
            return 1;
        }
    }
    queue[0] = (int)((char *)memchr(map, '.', CELLS) - map);
    map[queue[0]] = 'X';
    for (int head = 0; head < reached; head++) {
        for (int side = 0; side < 4; side++) {
            const int next = queue[head] + moves[side];
            if (map[next] == '.') {
                map[next] = 'X';
                queue[reached++] = next;
            }
        }
    }
    for (int i = 0; i < reached - walls; i++) {
        map[queue[i]] = '.';
    }
    for (int row = 1; row <= rows; row++) {
        puts(&map[row * WIDTH + 1]);
    }
    return 0;
}
