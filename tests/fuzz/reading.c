#include "tests/fuzz/reading.h"

#include <string.h>

static uint8_t cell_at(const fb_grid *grid, size_t index) {
    return grid->cells[index / grid->cols * grid->stride + index % grid->cols];
}

void insist_equivalent(const fb_case *first, const fb_case *second) {
    const fb_input *one = &first->input, *other = &second->input;
    insist(one->grid.rows == other->grid.rows && one->grid.cols == other->grid.cols);
    uint8_t forward[256] = {0}, backward[256] = {0};
    for (size_t i = 0; i < (size_t)one->grid.rows * one->grid.cols; i++) {
        uint8_t cell = cell_at(&one->grid, i), twin = cell_at(&other->grid, i);
        insist(one->problem == FB_LABEL ? !cell == !twin : cell == twin);
        insist(!forward[cell] || forward[cell] == twin);
        insist(!backward[twin] || backward[twin] == cell);
        forward[cell] = twin;
        backward[twin] = cell;
    }
    insist(first->trip_length == second->trip_length);
    insist(memcmp(first->trip, second->trip, first->trip_length) == 0);
    insist(one->last.row == other->last.row && one->last.col == other->last.col);
    insist(one->ward_count == other->ward_count);
    for (size_t i = 0; i < one->ward_count; i++) {
        insist(one->wards[i].row < one->grid.rows && one->wards[i].col < one->grid.cols);
        insist(memcmp(&one->wards[i], &other->wards[i], sizeof(fb_cell)) == 0);
    }
}

void insist_on_round_trip(const fb_case *instance) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    insist(stream && fb_write_case(stream, instance, NULL) == FB_OK && fclose(stream) == 0);
    fb_case again;
    insist(fb_read(instance->input.problem, text, size, NULL, &again, NULL) == FB_OK);
    insist_equivalent(instance, &again);
    fb_case_free(&again);
    free(text);
}

static void count_warning(void *count, uint64_t line, const char *message) {
    (void)line;
    insist(*message);
    ++*(size_t *)count;
}

bool read_checked(fb_problem problem, const void *bytes, size_t size,
                  const fb_read_options *options, fb_case *result) {
    size_t warnings = 0;
    fb_read_options counting = *options;
    counting.warn = count_warning;
    counting.user = &warnings;
    fb_error error = {0};
    fb_status status = fb_read(problem, bytes, size, &counting, result, &error);
    if (status == FB_OK) {
        insist_on_round_trip(result);
        return true;
    }
    insist(error.status == status && warnings == 0 && !result->input.grid.cells);
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) {
        return false;
    }
    insist(status == FB_ERROR_INPUT || status == FB_ERROR_LIMIT);
    insist(error.line >= 1 && error.line <= size + 1 && error.column >= 1);
    insist(strncmp(error.message, "found ", 6) == 0 && strstr(error.message, ", expected "));
    for (const char *character = error.message; *character; character++) {
        insist(*character >= ' ' && *character <= '~');
    }
    return false;
}

void insist_on_inversion(const void *bytes, size_t size, uint32_t threshold) {
    fb_read_options options = {.flags = FB_READ_THRESHOLD, .threshold = threshold};
    fb_case plain, inverted;
    bool readable = read_checked(FB_LABEL, bytes, size, &options, &plain);
    options.flags |= FB_READ_INVERT;
    insist(readable == read_checked(FB_LABEL, bytes, size, &options, &inverted));
    const fb_grid *grid = &plain.input.grid;
    for (size_t i = 0; i < (size_t)grid->rows * grid->cols; i++) {
        insist((cell_at(grid, i) ^ cell_at(&inverted.input.grid, i)) == '1');
    }
    fb_case_free(&plain);
    fb_case_free(&inverted);
}
