/* NO, or else YES with the length and the steps of a shortest way from A to B. The search starts at
 * B, so that each cell learns its next step. */
#include <stdio.h>
#include <string.h>

enum { WIDTH = 1002, CELLS = WIDTH * WIDTH };
static char map[CELLS], step_from[CELLS]; /* with a frame of zeros; a step counts from 1 */
static int queue[CELLS], distance[CELLS];
static const int moves[] = {0, -WIDTH, WIDTH, -1, 1};

static int find(char mark) {
    return (int)((char *)memchr(map, mark, CELLS) - map);
}

int main(void) {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) {
        return 1;
    }
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1000s", &map[row * WIDTH + 1]) != 1) {
            return 1;
        }
    }
    queue[0] = find('B');
    for (int head = 0, tail = 1; head < tail; head++) {
        for (int step = 1; step <= 4; step++) {
            const int from = queue[head] - moves[step];
            if ((map[from] == '.' || map[from] == 'A') && !step_from[from]) {
                step_from[from] = (char)step;
                distance[from] = distance[queue[head]] + 1;
                queue[tail++] = from;
            }
        }
    }
    int cell = find('A');
    if (!step_from[cell]) {
        return puts("NO") < 0;
    }
    printf("YES\n%d\n", distance[cell]);
    for (; step_from[cell]; cell += moves[(int)step_from[cell]]) {
        putchar(" UDLR"[(int)step_from[cell]]);
    }
    return puts("") < 0;
}
