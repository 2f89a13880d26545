/* The paths of auto and bitset that only larger grids take: budgets that run out, searches that go
 * on from an earlier day, long lists of wards, rows of many vectors, and transposed grids. An
 * argument sets the number of rounds, and a second the seed. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <stdlib.h>
#include <string.h>

static fb_case generated(fb_problem problem, const char *pattern, uint32_t rows, uint32_t cols,
                         random_stream *random) {
    fb_case instance;
    ENSURE(pattern_generate(problem, pattern, fb_flat_shape(rows, cols),
                            random_below(random, 1 << 30), &instance, NULL) == FB_OK);
    return instance;
}

/* Frozen blocks make a melt of many days, and the swans go anywhere. */
static void try_lake(trial *run, const char *pattern, uint32_t rows, uint32_t cols,
                     random_stream *random) {
    fb_case lake = generated(FB_SWANS, pattern, rows, cols, random);
    uint32_t size = rows * cols;
    for (uint32_t cell = 0; cell < size; cell++) {
        lake.cells[cell] = lake.cells[cell] == 'X' ? 'X' : '.';
    }
    for (uint32_t blocks = random_below(random, 5); blocks > 0; blocks--) {
        uint32_t top = random_below(random, rows), left = random_below(random, cols);
        uint32_t bottom = top + random_below(random, rows - top);
        uint32_t width = 1 + random_below(random, cols - left);
        for (uint32_t row = top; row <= bottom; row++) {
            memset(lake.cells + row * cols + left, 'X', width);
        }
    }
    uint32_t first = random_below(random, size), second = random_below(random, size - 1);
    lake.cells[first] = lake.cells[second + (second >= first)] = 'L';
    trial_agree(run, &lake.input, random_below(random, 3));
    fb_case_free(&lake);
}

static void try_wards(trial *run, const char *pattern, uint32_t rows, uint32_t cols,
                      random_stream *random) {
    enum { MOST_WARDS = 64 };
    fb_case instance = generated(FB_WARD, pattern, rows, cols, random);
    fb_cell wards[MOST_WARDS];
    fb_input input = instance.input;
    input.wards = wards;
    input.ward_count = 1 + random_below(random, 1u << random_below(random, 7));
    for (size_t i = 0; i < input.ward_count; i++) {
        wards[i] = (fb_cell){random_below(random, rows), random_below(random, cols)};
    }
    trial_agree(run, &input, random_below(random, 3));
    fb_case_free(&instance);
}

/* One ward differs from thousands: at either end of a batch, and in a row's last, short word. */
static void try_one_odd_ward(trial *run, random_stream *random) {
    enum { WARDS = 9000 };
    static const size_t places[] = {0, 1, 4095, 4096, 4500, WARDS - 1};
    static const fb_cell odd_cells[] = {{0, 1}, {19, 64}, {7, 69}};
    static fb_cell wards[WARDS];
    fb_case instance = generated(FB_WARD, "stripes", 20, 70, random);
    fb_input input = instance.input;
    input.wards = wards;
    input.ward_count = WARDS;
    for (size_t round = 0; round < COUNT_OF(places); round++) {
        for (size_t i = 0; i < WARDS; i++) {
            wards[i] = i == places[round] ? odd_cells[round % 3] : (fb_cell){9, 30};
        }
        trial_agree(run, &input, 0);
    }
    fb_case_free(&instance);
}

/* In a tall grid, a region of each length that runs up or down from one ward. */
static void try_regions_near_a_ward(trial *run) {
    enum { ROWS = 600, COLS = 3 };
    static const uint32_t ward_rows[] = {3, 300, ROWS - 1};
    static uint8_t cells[ROWS * COLS];
    for (uint32_t round = 0; round < 3 * 2 * 32; round++) {
        fb_cell ward = {ward_rows[round % 3], 1};
        memset(cells, 'a', sizeof cells);
        for (uint32_t step = 0, row = ward.row; step <= round / 6 && row < ROWS; step++) {
            cells[row * COLS + 1] = 'b';
            row = round % 2 ? row + 1 : row - 1;
        }
        fb_input input = {.problem = FB_WARD,
                          .grid = fb_grid_over(cells, fb_flat_shape(ROWS, COLS)),
                          .wards = &ward,
                          .ward_count = 1,
                          .last = {round, 0}};
        trial_agree(run, &input, round % 2);
    }
}

int main(int argc, char **argv) {
    static const char *const lakes[] = {"maze",    "percolation", "noise-sparse", "blobs:scale=7",
                                        "puddles", "spiral",      "rings",        "leaky-maze"};
    static const char *const letters[] = {"maze",  "percolation", "noise-dense",     "noise",
                                          "rings", "serpentine",  "letters:values=3"};
    trial run = trial_start("bfs", (const uint32_t[]){1, 3, 0});
    random_stream random = random_start(argc > 2 ? strtoul(argv[2], NULL, 10) : 1, 0);
    for (size_t round = argc > 1 ? strtoul(argv[1], NULL, 10) : 56; round > 0; round--) {
        uint32_t side = 1 + random_below(&random, 100), length = 400 + random_below(&random, 300);
        const uint32_t sizes[][2] = {
            {side + 30, 64 + random_below(&random, 130)}, {side, length}, {length, side}};
        const uint32_t *size = sizes[round % COUNT_OF(sizes)];
        try_lake(&run, lakes[round % COUNT_OF(lakes)], size[0], size[1], &random);
        try_wards(&run, letters[round % COUNT_OF(letters)], size[0], size[1], &random);
    }
    /* A row of more than 64 vectors, whatever their size. */
    try_lake(&run, "noise-dense", 7, 33000, &random);
    try_wards(&run, "noise-dense", 7, 33000, &random);
    try_one_odd_ward(&run, &random);
    try_regions_near_a_ward(&run);
    trial_end(&run);
    return 0;
}
