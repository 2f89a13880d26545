/* wall-up-checker INPUT ANSWER FEEDBACK_DIR < OUTPUT, as a Kattis output validator. Any k new walls
 * are right if they leave the open cells in one piece. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RIGHT = 42, WRONG = 43, OUR_FAULT = 1 };
enum { WIDTH = 502, CELLS = WIDTH * WIDTH };
static char map[CELLS]; /* the output, with a frame of zeros */
static int queue[CELLS];

static _Noreturn void reject(const char *feedback, const char *words) {
    char path[4096];
    snprintf(path, sizeof path, "%s/judgemessage.txt", feedback);
    exit(freopen(path, "w", stdout) && puts(words) >= 0 ? WRONG : OUR_FAULT);
}

/* Returns whether that took all the open cells. */
static int erase_first_piece(void) {
    static const int moves[] = {-WIDTH, WIDTH, -1, 1};
    queue[0] = (int)((char *)memchr(map, '.', CELLS) - map);
    map[queue[0]] = '#';
    for (int head = 0, tail = 1; head < tail; head++) {
        for (int side = 0; side < 4; side++) {
            const int next = queue[head] + moves[side];
            if (map[next] == '.') {
                map[next] = '#';
                queue[tail++] = next;
            }
        }
    }
    return !memchr(map, '.', CELLS);
}

int main(int argc, char **argv) {
    FILE *input = argc >= 4 ? fopen(argv[1], "r") : NULL;
    int rows, cols, walls;
    char given[WIDTH] = "";
    if (!input || fscanf(input, "%d %d %d", &rows, &cols, &walls) != 3) {
        exit(OUR_FAULT);
    }
    for (int row = 1; row <= rows && fscanf(input, "%500s", given) == 1; row++) {
        char *got = &map[row * WIDTH + 1];
        if (scanf("%501s", got) != 1 || strlen(got) != strlen(given)) {
            reject(argv[3], "a row is missing, or has another length");
        }
        for (int col = 0; col < cols; col++) {
            if (got[col] != given[col] && (got[col] != 'X' || given[col] != '.')) {
                reject(argv[3], "only an open cell may change, and only to X");
            }
            walls -= got[col] == 'X';
        }
    }
    fclose(input);
    if (walls != 0 || scanf("%1s", given) == 1) {
        reject(argv[3], walls ? "the number of new walls is not k" : "there are too many rows");
    }
    if (!erase_first_piece()) {
        reject(argv[3], "the open cells have come apart");
    }
    return RIGHT;
}
