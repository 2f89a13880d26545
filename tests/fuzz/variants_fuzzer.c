/* Differential: with the instruction set and thread count that the input chooses, all agree with
 * naive on a grid that it spells. Short inputs repeat, which makes wide and regular grids. */
#include <floodbench/shape.h>

#include <stdlib.h>

enum { PROBLEM, ROWS, COLS, VALUES, THREADS, FIRST_CELL, SECOND_CELL = FIRST_CELL + 2, HEADER = 9 };
enum { MOST_CELLS = 2400, MOST_WARDS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static uint32_t cell_at(const uint8_t *two_bytes, uint32_t cells) {
    return (two_bytes[0] | (uint32_t)two_bytes[1] << 8) % cells;
}

static void spell_cells(const uint8_t *data, size_t size, uint32_t count, uint8_t *cells) {
    static const uint8_t alphabets[FB_PROBLEM_COUNT][4] = {
        {'a', 'b', 0, 255}, {'1', '0', '0', '0'}, {'X', '.', 'X', 'X'}, {0, 1, 2, 255}};
    size_t bits = 1 + data[VALUES] % 2;
    for (size_t cell = 0; cell < count; cell++) {
        uint8_t byte = data[HEADER + cell * bits / 8 % (size - HEADER)];
        size_t choice = (size_t)byte >> (cell * bits % 8) & (2 * bits - 1);
        cells[cell] = alphabets[data[PROBLEM] % FB_PROBLEM_COUNT][choice];
    }
}

static void compare_variants(const fb_input *input, uint32_t threads, fb_isa isa) {
    fb_answer expected, answer;
    fb_options options = {fb_variant_find("naive"), threads, isa, FB_FORCE_THREADS};
    const fb_variant *oracle = options.variant;
    if (fb_answer_create(input, &expected, NULL) != FB_OK ||
        fb_solve(input, &expected, &options, NULL, NULL) != FB_OK) {
        abort();
    }
    for (size_t i = 0; (options.variant = fb_variant_at(i)); i++) {
        if (options.variant == oracle) {
            continue;
        }
        if (fb_answer_create(input, &answer, NULL) != FB_OK ||
            fb_solve(input, &answer, &options, NULL, NULL) != FB_OK ||
            !fb_answers_equal(input, &expected, &answer, NULL)) {
            fprintf(stderr, "%s disagrees with naive\n", options.variant->name);
            abort();
        }
        fb_answer_free(&answer);
    }
    fb_answer_free(&expected);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size <= HEADER) {
        return 0;
    }
    fb_problem problem = (fb_problem)(data[PROBLEM] % FB_PROBLEM_COUNT);
    uint32_t most_cells =
        problem == FB_WALLS ? MOST_CELLS / 4 : MOST_CELLS; /* naive is quadratic */
    uint32_t cols = 2 + data[COLS], rows = 1 + data[ROWS] % (most_cells / cols);
    uint32_t count = rows * cols;
    uint8_t *cells = malloc(count);
    if (!cells) {
        abort();
    }
    spell_cells(data, size, count, cells);
    fb_cell wards[MOST_WARDS];
    for (size_t i = 0; i < MOST_WARDS; i++) {
        uint32_t cell = cell_at(data + THREADS + i, count);
        wards[i] = (fb_cell){cell / cols, cell % cols};
    }
    if (problem == FB_SWANS) {
        uint32_t first = cell_at(data + FIRST_CELL, count);
        cells[first] = cells[(first + 1 + cell_at(data + SECOND_CELL, count - 1)) % count] = 'L';
    }
    fb_input input = {.problem = problem,
                      .connectivity = data[PROBLEM] & 4 ? 8 : 4,
                      .grid = fb_grid_over(cells, fb_flat_shape(rows, cols)),
                      .wards = wards,
                      .ward_count = data[VALUES] / 2 % (MOST_WARDS + 1),
                      .last = wards[MOST_WARDS - 1]};
    compare_variants(&input, 1 + data[THREADS] % 5,
                     data[PROBLEM] & 8 ? FB_ISA_PORTABLE : FB_ISA_BEST);
    free(cells);
    return 0;
}
