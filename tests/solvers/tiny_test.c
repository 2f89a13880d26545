/* Every variant against naive on every tiny grid. */
#include "tests/solvers/trial.h"

enum { MOST_CELLS = 12, MOST_CELLS_WITH_SWANS = 8, MOST_CELLS_OF_THREE_VALUES = 6 };

/* The digits of `number` choose the cells; false once it has run past the last grid. */
static bool spell(uint32_t number, const char *alphabet, uint32_t base, uint32_t size,
                  uint8_t *cells) {
    for (uint32_t cell = 0; cell < size; cell++, number /= base) {
        cells[cell] = (uint8_t)alphabet[number % base];
    }
    return number == 0;
}

static void try_letters(trial *run, fb_grid grid, uint32_t number) {
    uint32_t size = grid.rows * grid.cols, ward = number % size, last = number / 3 % size;
    fb_cell wards[1] = {{ward / grid.cols, ward % grid.cols}};
    fb_input input = {.problem = FB_WARD,
                      .grid = grid,
                      .wards = wards,
                      .ward_count = 1,
                      .last = {last / grid.cols, last % grid.cols}};
    trial_agree(run, &input, 0);
    trial_agree(run, &(fb_input){.problem = FB_LABEL, .grid = grid}, 0);
}

static void try_swans_everywhere(trial *run, fb_grid grid, uint8_t *cells) {
    for (uint32_t first = 0; first < grid.rows * grid.cols; first++) {
        for (uint32_t second = 0; second < first; second++) {
            if (cells[first] == '.' && cells[second] == '.') {
                cells[first] = cells[second] = 'L';
                trial_agree(run, &(fb_input){.problem = FB_SWANS, .grid = grid}, 0);
                cells[first] = cells[second] = '.';
            }
        }
    }
}

static void try_size(trial *run, uint32_t rows, uint32_t cols) {
    uint8_t cells[MOST_CELLS];
    fb_grid grid = fb_grid_over(cells, fb_flat_shape(rows, cols));
    uint32_t size = rows * cols;
    for (uint32_t n = 0; spell(n, "\0\1", 2, size, cells); n++) {
        try_letters(run, grid, n);
        trial_agree(run, &(fb_input){.problem = FB_WALLS, .grid = grid}, 0);
    }
    for (uint32_t n = 0; size <= MOST_CELLS_OF_THREE_VALUES && spell(n, "\0ab", 3, size, cells);
         n++) {
        try_letters(run, grid, n);
    }
    for (uint32_t n = 0; size <= MOST_CELLS_WITH_SWANS && spell(n, ".X", 2, size, cells); n++) {
        try_swans_everywhere(run, grid, cells);
    }
}

int main(void) {
    trial run = trial_start("naive", (const uint32_t[]){1, 0});
    for (uint32_t rows = 1; rows <= MOST_CELLS; rows++) {
        for (uint32_t cols = 1; rows * cols <= MOST_CELLS; cols++) {
            try_size(&run, rows, cols);
        }
    }
    trial_end(&run);
    return 0;
}
