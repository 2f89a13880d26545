/* Grids that miss one of rowsweep's shortcuts by a single cell, wherever that cell lies. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

enum { ROWS = 7, COLS = 67, CELLS = ROWS * COLS };

/* Changes each cell of a pattern in turn, by XOR with `flip`. */
static void flip_each_cell(trial *run, fb_problem problem, const char *pattern, uint8_t flip) {
    fb_case instance;
    ENSURE(pattern_generate(problem, pattern, ROWS, COLS, 1, &instance, NULL) == FB_OK);
    for (size_t cell = 0; cell < CELLS; cell++) {
        instance.cells[cell] ^= flip;
        trial_agree(run, &instance.input, 0);
        instance.cells[cell] ^= flip;
    }
    fb_case_free(&instance);
}

int main(void) {
    trial run = trial_start("naive", (const uint32_t[]){1, 3, 0});
    /* A cut makes two regions of one corridor. */
    flip_each_cell(&run, FB_WALLS, "serpentine-vertical", 1);
    flip_each_cell(&run, FB_WARD, "serpentine-vertical", 'a' ^ 'b');
    /* A stray value spoils a two-valued grid. */
    flip_each_cell(&run, FB_LABEL, "noise", 2);
    trial_end(&run);
    return 0;
}
