/* label, 4-connected: a fill for each region. */
#include "contest.h"

static enum { RIGHT, VALUES_IGNORED } mistake;
static const char *const names[] = {"values-ignored", NULL};

static int seen[MOST_CELLS];

static void print_region(int area) {
    int top = rows, left = cols, bottom = 1, right = 1;
    for (int i = 0; i < area; i++) {
        int row = queue[i] / width, col = queue[i] % width;
        top = row < top ? row : top;
        left = col < left ? col : left;
        bottom = row > bottom ? row : bottom;
        right = col > right ? col : right;
    }
    printf("%d %d %d %d %d\n", area, top, left, bottom, right);
}

/* The first pass counts the regions, and the second prints them. */
static int visit_regions(int pass) {
    int regions = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (grid[cell] && grid[cell] != '0' && seen[cell] != pass) {
            int area = fill(cell, grid[cell], seen, pass);
            regions++;
            if (pass == 2) {
                print_region(area);
            }
        }
    }
    return regions;
}

int main(int argc, char **argv) {
    mistake = chosen_mistake(argc, argv, names);
    read_grid();
    for (int cell = 0; mistake == VALUES_IGNORED && cell < cells; cell++) {
        if (grid[cell] && grid[cell] != '0') {
            grid[cell] = '1';
        }
    }
    printf("%d\n", visit_regions(1));
    visit_regions(2);
    return 0;
}
