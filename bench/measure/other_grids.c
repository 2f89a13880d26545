/* The grids that a worker solves beside the one that it times.
 *
 * Look-alikes bring threads, code and scratch memory into the state that a stream of like inputs
 * leaves them in. They are never timed, so they need not be exactly as hard as the case. A pattern
 * is drawn with other seeds. A file, or a pattern that ignores its seed, is turned over. */
#include "bench/measure/sample.h"

#include "bench/base/diagnostics.h"
#include "generators/patterns.h"
#include "generators/random.h"

/* A branch predictor learns a few small grids by heart, and would then be worse prepared for a new
 * one than it is in real use. So small cases get look-alikes of this many cells in all. */
enum { LOOK_ALIKE_CELLS = 1 << 18, MOST_LOOK_ALIKES = 12 };
enum { SPOT_CHECKS = 9, SPOT_LAYERS = 4, SPOT_ROWS = 16, SPOT_COLS = 64 };

static bool same_cells(const fb_input *first, const fb_input *second) {
    fb_shape shape = fb_input_shape(first);
    for (uint32_t row = 0; row < fb_shape_rows(shape); row++) {
        if (memcmp(fb_grid_row(&first->grid, row), fb_grid_row(&second->grid, row),
                   fb_shape_row_bytes(shape)) != 0) {
            return false;
        }
    }
    return true;
}

static fb_case generate(const result_case *facts, const char *pattern, fb_shape size,
                        uint64_t number) {
    fb_case made;
    fb_error error;
    uint64_t seed = random_start(facts->seed, number).state;
    if (pattern_generate(facts->problem, pattern, size, seed, &made, &error) != FB_OK) {
        die_with(pattern, &error);
    }
    made.input.connectivity = facts->connectivity;
    return made;
}

/* Returns how many it wrote. */
static size_t write_other_seeds(FILE *stream, const result_case *facts, const fb_input *input) {
    size_t cells = fb_shape_cells(facts->shape), count = 0;
    for (bool differs = true;
         differs && count < MOST_LOOK_ALIKES && count * cells < LOOK_ALIKE_CELLS;) {
        fb_case other = generate(facts, facts->input, facts->shape, count);
        differs = fb_same_shape(fb_input_shape(&other.input), fb_input_shape(input)) &&
                  !same_cells(&other.input, input);
        if (differs) {
            write_case_image(stream, &(case_image){.input = other.input});
            count++;
        }
        fb_case_free(&other);
    }
    return count;
}

static fb_cell opposite(const fb_grid *grid, fb_cell cell) {
    return (fb_cell){grid->rows - 1 - cell.row, grid->cols - 1 - cell.col};
}

/* The least change that makes another grid of the same problem and values: the middle cell trades
 * places with one that differs. If none does, it takes another value. */
static void change_middle_cell(uint8_t *cells, const fb_input *input) {
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    size_t width = input->grid.cell_bytes, count = fb_shape_cells(fb_input_shape(input));
    uint8_t *middle = cells + count / 2 * width, old[sizeof(uint64_t)] = {0};
    memcpy(old, middle, width);
    for (size_t i = 1; i < count; i++) {
        uint8_t *other = cells + (count / 2 + i) % count * width;
        if (memcmp(other, old, width) != 0) {
            memcpy(middle, other, width);
            memcpy(other, old, width);
            return;
        }
    }
    if (problem->has_values && fb_grid_value(&input->grid, 0, 0) != 0) {
        memset(middle, 0, width); /* a second value would make a binary grid many-valued */
    } else {
        *middle ^= 1;
    }
}

/* Half a turn keeps every run and region, and reverses the order in which a solver meets them. */
static void write_turned(FILE *stream, const fb_input *input) {
    const fb_grid *grid = &input->grid;
    size_t width = fb_input_shape(input).cell_bytes, row_bytes = width * grid->cols;
    const uint32_t rows = (uint32_t)fb_shape_rows(fb_input_shape(input));
    g_autofree uint8_t *cells = g_malloc0_n(rows, row_bytes);
    for (uint32_t row = 0; row < rows; row++) {
        const uint8_t *from = fb_grid_row(grid, rows - 1 - row);
        for (size_t at = 0; at < row_bytes; at += width) {
            for (size_t byte = 0; byte < width; byte++) {
                cells[row * row_bytes + at + byte] = from[row_bytes - width - at + byte];
            }
        }
    }
    g_autofree fb_cell *wards = g_new(fb_cell, input->ward_count);
    for (size_t i = 0; i < input->ward_count; i++) {
        wards[i] = opposite(grid, input->wards[i]);
    }
    case_image turned = {.input = *input};
    turned.input.grid = fb_grid_over(cells, fb_input_shape(input));
    turned.input.wards = wards;
    turned.input.last = opposite(grid, input->last);
    if (same_cells(&turned.input, input)) {
        change_middle_cell(cells, &turned.input);
    }
    write_case_image(stream, &turned);
}

void write_look_alikes(FILE *stream, prepared_case *current) {
    const fb_input *input = &current->right.input;
    if (current->facts.from_file || write_other_seeds(stream, &current->facts, input) == 0) {
        write_turned(stream, input);
    }
}

/* Densities from sparse to dense give answers that differ even where an answer is one number. */
void write_spot_checks(FILE *stream, prepared_case *current) {
    fb_shape size = fb_flat_shape(SPOT_ROWS, SPOT_COLS);
    size.layers = current->facts.shape.layers > 1 ? SPOT_LAYERS : 1;
    for (unsigned i = 0; i < SPOT_CHECKS; i++) {
        g_autofree char *pattern = g_strdup_printf("noise:density=%g", 0.01 * (i + 1) * (i + 1));
        fb_case small = generate(&current->facts, pattern, size, i);
        case_image image = {.input = small.input};
        fb_error error;
        if (solve_for_reference(&image, false, &error) != FB_OK) {
            die_with(pattern, &error);
        }
        write_case_image(stream, &image);
        fb_answer_free(&image.answer);
        fb_case_free(&small);
    }
}
