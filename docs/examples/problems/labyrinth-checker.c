/* labyrinth-checker INPUT OUTPUT ANSWER, with testlib's exit statuses. Any shortest way is right.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RIGHT = 0, WRONG = 1, OUR_FAULT = 3 };
enum { WIDTH = 1002, CELLS = WIDTH * WIDTH };
static char map[CELLS], steps[CELLS]; /* the map has a frame of zeros */

static _Noreturn void finish(int status, const char *words) {
    fprintf(stderr, "%s\n", words);
    exit(status);
}

/* The length of the way that the file gives, or -1 for NO. Anything else ends with `status`. */
static int follow_way(const char *path, int status) {
    FILE *file = fopen(path, "r");
    char word[8] = "";
    int length = -1;
    if (!file || fscanf(file, "%7s", word) != 1 ||
        (strcmp(word, "NO") != 0 && strcmp(word, "YES") != 0)) {
        finish(status, "expected YES or NO");
    }
    if (*word == 'Y') {
        if (fscanf(file, "%d %1000000s", &length, steps) != 2 || length != (int)strlen(steps)) {
            finish(status, "expected a length, and as many steps");
        }
        const char *cell = memchr(map, 'A', CELLS);
        for (const char *step = steps; *step; step++) {
            cell += ((*step == 'D') - (*step == 'U')) * WIDTH + (*step == 'R') - (*step == 'L');
            if (!strchr("UDLR", *step) || !*cell || *cell == '#') {
                finish(status, "a step leaves the floor");
            }
        }
        if (*cell != 'B') {
            finish(status, "the way does not end at B");
        }
    }
    if (fscanf(file, "%7s", word) == 1) {
        finish(status, "expected the end of the output");
    }
    fclose(file);
    return length;
}

int main(int argc, char **argv) {
    int rows, cols;
    if (argc < 4 || !freopen(argv[1], "r", stdin) || scanf("%d %d", &rows, &cols) != 2) {
        finish(OUR_FAULT, "cannot read the input");
    }
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1000s", &map[row * WIDTH + 1]) != 1) {
            finish(OUR_FAULT, "cannot read the map");
        }
    }
    const int best = follow_way(argv[3], OUR_FAULT), found = follow_way(argv[2], WRONG);
    if (found >= 0 && (best < 0 || found < best)) {
        finish(OUR_FAULT, "the way is better than the answer's");
    }
    if (found != best) {
        finish(WRONG, found < 0 ? "there is a way" : "there is a shorter way");
    }
    return RIGHT;
}
