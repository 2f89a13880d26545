/* Block input for the contest programs. Like any entry, they trust their input. */
#ifndef FLOODBENCH_PEERS_BLOCK_IO_H
#define FLOODBENCH_PEERS_BLOCK_IO_H

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_SIDE = 1500, MOST_CELLS = (MOST_SIDE + 2) * (MOST_SIDE + 1), MOST_TRIP = 200000 };

/* The grid stays where it was read: the line ends are its left and right border, and the buffer
 * has a blank row to spare on each side. */
typedef struct board {
    char *cells;
    int rows, cols, width; /* width = cols + 1 */
    char *rest;            /* the text after the grid */
} board;

static inline _Noreturn void give_up(const char *reason) {
    fprintf(stderr, "contest program: %s\n", reason);
    exit(2);
}

static inline board read_board(void) {
    enum { MARGIN = MOST_SIDE + 2, CAPACITY = MOST_CELLS + MOST_TRIP + 64 };
    static char buffer[MARGIN + CAPACITY + MARGIN];
    char *text = buffer + MARGIN, *end = text, *at = NULL;
    for (ssize_t count = 0; (count = read(0, end, (size_t)(text + CAPACITY - end))) > 0;) {
        end += count;
    }
    long rows = strtol(text, &at, 10), cols = strtol(at, &at, 10);
    if (end == text + CAPACITY || rows < 1 || cols < 1 || rows > MOST_SIDE || cols > MOST_SIDE ||
        *at != '\n' || end - at < rows * (cols + 1)) {
        give_up("expected the judge's format, up to 1500x1500");
    }
    while (text <= at) {
        *text++ = '\0';
    }
    return (board){text, (int)rows, (int)cols, (int)cols + 1, text + rows * (cols + 1)};
}

static inline void write_all(const char *text, int size) {
    for (ssize_t count = 0; size > 0; text += count, size -= (int)count) {
        if ((count = write(1, text, (size_t)size)) < 0) {
            give_up("cannot write the answer");
        }
    }
}

#endif
