/* What the gallery's C programs share. Each is right when run with no argument, and makes the one
 * mistake that its argument names. */
#ifndef FLOODBENCH_TESTS_GALLERY_CONTEST_H
#define FLOODBENCH_TESTS_GALLERY_CONTEST_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SIDE = 1500, MOST_CELLS = (MOST_SIDE + 2) * (MOST_SIDE + 2) };

/* The grid has a border of zeros, and `width` cells to a row. */
static char grid[MOST_CELLS];
static int queue[MOST_CELLS];
static int rows, cols, width, cells, sides[4];

/* The argument's place in `names`, which ends with NULL, counted from 1; 0 without one. */
static inline unsigned chosen_mistake(int argc, char **argv, const char *const *names) {
    for (unsigned i = 0; argc > 1 && names[i]; i++) {
        if (strcmp(argv[1], names[i]) == 0) {
            return i + 1;
        }
    }
    if (argc > 1) {
        exit(2);
    }
    return 0;
}

static inline void read_grid(void) {
    if (scanf("%d %d", &rows, &cols) != 2 || rows > MOST_SIDE || cols > MOST_SIDE) {
        exit(2);
    }
    width = cols + 2;
    cells = (rows + 2) * width;
    memcpy(sides, (int[]){-width, width, -1, 1}, sizeof sides);
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1500s", grid + row * width + 1) != 1) {
            exit(2);
        }
    }
}

/* Marks `start`, and what it reaches through cells of `value` that lack the mark. Leaves them in
 * the queue, and returns how many there are. */
static inline int fill(int start, char value, int *marks, int mark) {
    int count = 0;
    marks[start] = mark;
    queue[count++] = start;
    for (int next = 0; next < count; next++) {
        for (int side = 0; side < 4; side++) {
            int cell = queue[next] + sides[side];
            if (grid[cell] == value && marks[cell] != mark) {
                marks[cell] = mark;
                queue[count++] = cell;
            }
        }
    }
    return count;
}

#endif
