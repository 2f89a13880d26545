/* A case as problem text. Cells may hold bytes that the format lacks (see fb_grid), so each value
 * is first given a character that means the same when read back. */
#include "formats/format.h"
#include "formats/text/census.h"

/* Label values beyond ASCII's become the letters from here on, two bytes each in UTF-8. */
enum { FIRST_EXTRA_LETTER = 0x100 };

typedef struct spelling {
    uint16_t character[256];
    bool unchanged; /* every value in the grid is written as itself */
} spelling;

/* In a grid of values '0' is background, so a cell that holds '0' needs another character. */
static bool is_own_character(const fb_problem_descriptor *problem, unsigned value) {
    return fb_is_in_alphabet(problem->text, (uint8_t)value) &&
           !(problem->has_values && value == '0');
}

static const uint8_t *cells_of_row(const fb_grid *grid, size_t row) {
    const fb_grid layer = fb_grid_layer(grid, row / grid->rows);
    return fb_grid_row(&layer, (uint32_t)(row % grid->rows));
}

static void find_values(const fb_grid *grid, bool used[256]) {
    for (size_t row = 0, rows = fb_shape_rows(fb_grid_shape(grid)); row < rows; row++) {
        const uint8_t *cells = cells_of_row(grid, row);
        for (size_t col = 0, cols = grid->cols; col < cols; col++) {
            used[cells[col]] = true;
        }
    }
}

/* The next character of the alphabet, from '1' round to '/', that no cell uses; 0 if none. */
static unsigned take_spare(const fb_problem_descriptor *problem, const bool used[256],
                           unsigned *tried) {
    while (*tried < 256) {
        unsigned candidate = ('1' + (*tried)++) % 256;
        if (!used[candidate] && is_own_character(problem, candidate)) {
            return candidate;
        }
    }
    return 0;
}

static fb_status choose_spelling(const fb_input *input, spelling *chosen, fb_error *error) {
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    bool used[256] = {false};
    find_values(&input->grid, used);
    *chosen = (spelling){.unchanged = true};
    unsigned tried = 0;
    for (unsigned value = 0; value < 256; value++) {
        unsigned character = 0;
        if (!used[value] || is_own_character(problem, value)) {
            chosen->character[value] = (uint16_t)value;
            continue;
        }
        character = problem->text->spell ? problem->text->spell((uint8_t)value) : 0;
        character = character ? character : take_spare(problem, used, &tried);
        if (character == 0 && !problem->has_values) {
            return FB_FAIL(error, FB_ERROR_INPUT,
                           "found too many different values, expected each to be written as %s",
                           problem->text->expected);
        }
        chosen->character[value] = (uint16_t)(character ? character : FIRST_EXTRA_LETTER + value);
        chosen->unchanged = false;
    }
    return FB_OK;
}

static void write_row(fb_output *output, const uint8_t *cells, size_t cols, const spelling *as) {
    if (as->unchanged) {
        fb_output_bytes(output, cells, cols);
    } else {
        for (size_t col = 0; col < cols; col++) {
            const unsigned character = as->character[cells[col]];
            if (character < FIRST_EXTRA_LETTER) {
                fb_output_byte(output, (uint8_t)character);
            } else {
                fb_output_byte(output, (uint8_t)(0xC0 | character >> 6));
                fb_output_byte(output, (uint8_t)(0x80 | (character & 0x3F)));
            }
        }
    }
    fb_output_byte(output, '\n');
}

/* Cells wider than a byte are written as a row of numbers. Those of 64 bits get a sign. */
static void write_numbers(fb_output *output, const fb_case *instance, size_t row) {
    fb_grid grid = instance->input.grid;
    grid.cell_bytes = fb_input_shape(&instance->input).cell_bytes;
    grid.cells = cells_of_row(&grid, row);
    for (size_t col = 0; col < grid.cols; col++) {
        const uint64_t cell = fb_grid_value(&grid, 0, col);
        const int64_t stored = fb_case_value(instance, cell);
        const int64_t value = stored ? stored : (int64_t)cell; /* a stored 0 may be a region */
        if (value < 0) {
            fb_output_byte(output, '-');
        }
        fb_output_number(output, value < 0 ? -(uint64_t)value : (uint64_t)value,
                         col + 1 < grid.cols ? ' ' : '\n');
    }
}

fb_status fb_write_case(FILE *stream, const fb_case *instance, fb_error *error) {
    if (!stream || !instance || !instance->input.grid.cells ||
        instance->input.grid.stride < instance->input.grid.cols ||
        !fb_descriptor(instance->input.problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a stream and a case with a grid are needed");
    }
    const fb_problem_descriptor *problem = fb_descriptor(instance->input.problem);
    const fb_grid *grid = &instance->input.grid;
    const bool wide = fb_input_shape(&instance->input).cell_bytes > 1;
    spelling chosen = {0};
    fb_status status = wide ? FB_OK : choose_spelling(&instance->input, &chosen, error);
    if (status != FB_OK) {
        return status;
    }
    fb_output output;
    fb_output_start(&output, stream);
    fb_output_size(&output, grid, wide);
    for (size_t row = 0; row < fb_shape_rows(fb_grid_shape(grid)) && !output.failure; row++) {
        if (wide) {
            write_numbers(&output, instance, row);
        } else {
            write_row(&output, cells_of_row(grid, row), grid->cols, &chosen);
        }
    }
    if (problem->text->tail) {
        problem->text->tail->write(&output, instance);
    }
    return fb_output_finish(&output, error);
}
