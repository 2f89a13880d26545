/* Grids that miss one of rowsweep's shortcuts by a single cell, wherever that cell lies. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

enum { ROWS = 7, COLS = 67, CELLS = ROWS * COLS };

/* Changes each cell of a pattern in turn, by XOR with `flip`. */
static void flip_each_cell(trial *run, fb_problem problem, const char *pattern, uint8_t flip) {
    fb_case instance;
    ENSURE(pattern_generate(problem, pattern, fb_flat_shape(ROWS, COLS), 1, &instance, NULL) ==
           FB_OK);
    for (size_t cell = 0; cell < CELLS; cell++) {
        instance.cells[cell] ^= flip;
        trial_agree(run, &instance.input, 0);
        instance.cells[cell] ^= flip;
    }
    fb_case_free(&instance);
}

/* Rooms are told apart by as few bytes as their nodes need. With 2^8 or 2^16 dominoes in a row,
 * two that share a wall differ in one byte alone. */
static void try_id_widths(trial *run) {
    static const uint32_t sizes[][2] = {{6, 9}, {1400, 48}, {9, 4 << 8}, {3, 4 << 16}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fb_case instance;
        uint32_t rows = sizes[i][0], cols = sizes[i][1];
        ENSURE(fb_case_create(FB_WALLS, rows, cols, &instance, NULL) == FB_OK);
        for (size_t cell = 0; cell < (size_t)rows * cols; cell++) {
            size_t row = cell / cols, col = cell % cols;
            instance.cells[cell] = row % 2 || col % 4 >= 2 || (row % 8 == 6 && col % 7 == 0);
        }
        trial_agree(run, &instance.input, 0);
        fb_case_free(&instance);
    }
}

int main(void) {
    trial run = trial_start("naive", (const uint32_t[]){1, 3, 0});
    /* A cut makes two regions of one corridor. */
    flip_each_cell(&run, FB_WALLS, "serpentine-vertical", 1);
    flip_each_cell(&run, FB_WARD, "serpentine-vertical", 'a' ^ 'b');
    /* A stray value spoils a two-valued grid. */
    flip_each_cell(&run, FB_LABEL, "noise", 2);
    /* A cell joins lone ones, or becomes one. */
    flip_each_cell(&run, FB_WALLS, "checkerboard", 1);
    flip_each_cell(&run, FB_WALLS, "solid", 1);
    run.reference = "bfs";
    try_id_widths(&run);
    trial_end(&run);
    return 0;
}
