/* The paths of auto and bitset that only larger grids take: budgets that run out, searches that go
 * on from an earlier day, long lists of wards, rows of many vectors, transposed grids, guesses and
 * ribbons in strips. An argument sets the number of rounds, and a second the seed. */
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

static void draw_box(uint8_t *cells, uint32_t cols, fb_cell first, fb_cell end, uint8_t value) {
    for (uint32_t row = first.row; row < end.row; row++) {
        memset(cells + row * cols + first.col, value, end.col - first.col);
    }
}

/* A fill from one ward that pays its way, so that the other strips guess. A wall across the grid
 * keeps the fill out of them, and one along it hides their guess from it, or does so up to a gap.
 */
static void try_guesses(trial *run, uint32_t rounds, random_stream *random) {
    enum { ROWS = 180, COLS = 520 };
    for (uint32_t round = 0; round < rounds; round++) {
        fb_case instance = generated(FB_WARD, "noise-dense:density=0.9", ROWS, COLS, random);
        fb_cell ward = {round % 3 * (ROWS - 1) / 2, 100};
        size_t alike = 0;
        for (uint32_t col = 0; col < COLS; col++) {
            alike += instance.cells[col] == instance.cells[0];
        }
        uint8_t letter = 2 * alike > COLS ? instance.cells[0] : instance.cells[0] ^ 'a' ^ 'b';
        draw_box(instance.cells, COLS, ward, (fb_cell){ward.row + 1, COLS}, letter);
        if (round / 3 % 2) {
            uint32_t row = 20 + random_below(random, ROWS - 40);
            draw_box(instance.cells, COLS, (fb_cell){row, 0}, (fb_cell){row + 1, COLS}, 'z');
        }
        if (round / 6 % 2) {
            uint32_t top = random_below(random, 2) * random_below(random, ROWS);
            draw_box(instance.cells, COLS, (fb_cell){0, 451}, (fb_cell){ROWS, COLS}, letter);
            draw_box(instance.cells, COLS, (fb_cell){top, 450}, (fb_cell){ROWS, 451}, 'z');
        }
        fb_input input = instance.input;
        input.wards = &ward;
        input.ward_count = 1;
        trial_agree(run, &input, 0);
        fb_case_free(&instance);
    }
}

/* A ribbon's strips have 64 rows or more. Thin rows without gaps are transposed by blocks. */
static void try_narrow_grids(trial *run, uint32_t rounds, random_stream *random) {
    static const char *const patterns[] = {"percolation", "serpentine-vertical", "maze", "noise",
                                           "comb"};
    for (uint32_t round = 0; round < rounds * FB_PROBLEM_COUNT; round++) {
        fb_problem problem = (fb_problem)(round % FB_PROBLEM_COUNT);
        uint32_t turn = round / FB_PROBLEM_COUNT, rows = 385 + random_below(random, 200);
        uint32_t cols = turn < 3 ? 2 + turn : 3 + random_below(random, 46);
        fb_case instance = turn % 2 ? generated(problem, patterns[turn / 2 % 5], rows, cols, random)
                                    : trial_random_case(problem, rows, cols, random);
        trial_agree(run, &instance.input, turn % 4 == 3);
        fb_case_free(&instance);
    }
}

/* In a low lake, swans with ice between them, whose way round it ends at each distance. */
static void try_close_swans(trial *run) {
    enum { ROWS = 3, COLS = 2500 };
    static uint8_t cells[ROWS * COLS];
    static const uint32_t swan_cols[] = {0, 1215, COLS - 1};
    for (uint32_t round = 0; round < 3 * 8; round++) {
        uint32_t col = swan_cols[round % 3], reach = round / 3 * 25;
        memset(cells, '.', sizeof cells);
        draw_box(cells, COLS, (fb_cell){1, col > reach ? col - reach : 0},
                 (fb_cell){2, col + reach < COLS ? col + reach : COLS}, 'X');
        if (round / 3 == 7) {
            memset(cells + COLS, 'X', COLS);
        }
        cells[col] = cells[2 * COLS + col] = 'L';
        fb_input input = {.problem = FB_SWANS,
                          .grid = fb_grid_over(cells, fb_flat_shape(ROWS, COLS))};
        trial_agree(run, &input, 0);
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
    try_close_swans(&run);
    run.thread_counts = (const uint32_t[]){2, 3, 7, 0};
    uint32_t more = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) / 5 : 0;
    try_guesses(&run, 12 + more, &random);
    try_narrow_grids(&run, 12 + more, &random);
    trial_end(&run);
    return 0;
}
