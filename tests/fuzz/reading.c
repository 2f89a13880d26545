#include "tests/fuzz/reading.h"

#include "formats/case.h"

#include <floodbench/formats.h>
#include <floodbench/problem.h>

#include <string.h>

static uint64_t cell_at(const fb_case *instance, size_t index) {
    const fb_grid *grid = &instance->input.grid;
    return fb_grid_value(grid, index / grid->cols, index % grid->cols);
}

/* A stored 0 that is a region is written as its cell, since text has no other background. */
static int64_t written_value(const fb_case *instance, uint64_t cell) {
    const int64_t stored = fb_case_value(instance, cell);
    return stored ? stored : (int64_t)cell;
}

/* Returns the number of cells. */
static size_t insist_on_one_size(const fb_case *first, const fb_case *second) {
    const fb_grid *one = &first->input.grid, *other = &second->input.grid;
    insist(fb_same_size(fb_grid_shape(one), fb_grid_shape(other)));
    return fb_shape_cells(fb_grid_shape(one));
}

void insist_equivalent(const fb_case *first, const fb_case *second) {
    const fb_input *one = &first->input, *other = &second->input;
    const fb_problem_descriptor *problem = fb_descriptor(one->problem);
    uint64_t forward[256] = {0}, backward[256] = {0};
    for (size_t i = 0, count = insist_on_one_size(first, second); i < count; i++) {
        const uint64_t cell = cell_at(first, i), twin = cell_at(second, i);
        if (fb_input_shape(one).cell_bytes > 1) {
            insist(written_value(first, cell) == written_value(second, twin));
            continue;
        }
        insist(twin < 256 && (problem->has_values ? !cell == !twin : cell == twin));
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
    const fb_read_options wide = {.flags = FB_READ_WIDE};
    insist(fb_read(instance->input.problem, text, size, &wide, &again, NULL) == FB_OK);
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
    if (status == FB_ERROR_UNSUPPORTED) {
        insist(strstr(error.message, "left out of this build"));
        return false;
    }
    insist(status == FB_ERROR_INPUT || status == FB_ERROR_LIMIT);
    insist((error.line > 0) == (error.column > 0));
    insist(strncmp(error.message, "found ", 6) == 0 &&
           (strstr(error.message, ", expected ") || strstr(error.message, "past the limit")));
    for (const char *character = error.message; *character; character++) {
        insist(*character >= ' ' && *character <= '~');
    }
    return false;
}

void insist_on_inversion(const void *bytes, size_t size, uint32_t threshold, bool may_hold_nan) {
    fb_read_options options = {.flags = FB_READ_THRESHOLD, .threshold = threshold};
    fb_case plain, inverted;
    bool readable = read_checked(FB_LABEL, bytes, size, &options, &plain);
    options.flags |= FB_READ_INVERT;
    insist(readable == read_checked(FB_LABEL, bytes, size, &options, &inverted));
    for (size_t i = 0, count = insist_on_one_size(&plain, &inverted); i < count; i++) {
        /* NaN is background both ways. */
        const uint64_t sum = cell_at(&plain, i) + cell_at(&inverted, i);
        insist(sum == FB_FOREGROUND || (sum == 0 && may_hold_nan));
    }
    fb_case_free(&plain);
    fb_case_free(&inverted);
}

bool insist_on_values(const void *bytes, size_t size) {
    fb_read_options options = {.flags = FB_READ_VALUES | FB_READ_WIDE};
    fb_case values, joined;
    const bool readable = read_checked(FB_LABEL, bytes, size, &options, &values);
    const bool numbers = fb_case_holds_numbers(&values);
    options.flags = FB_READ_NONZERO;
    if (readable) {
        insist(read_checked(FB_LABEL, bytes, size, &options, &joined));
        for (size_t i = 0, count = insist_on_one_size(&values, &joined); i < count; i++) {
            insist(cell_at(&joined, i) == (cell_at(&values, i) ? FB_FOREGROUND : 0));
        }
        fb_case_free(&joined);
    }
    fb_case_free(&values);
    return numbers;
}

void insist_on_pages(const void *bytes, size_t size) {
    fb_case whole, page;
    read_checked(FB_LABEL, bytes, size, &(fb_read_options){.flags = FB_READ_WIDE}, &whole);
    fb_case_free(&whole);
    fb_read_options options = {.flags = FB_READ_THRESHOLD, .threshold = 1};
    const bool readable = read_checked(FB_LABEL, bytes, size, &options, &whole);
    options.page = readable ? fb_input_shape(&whole.input).layers : 2;
    insist(read_checked(FB_LABEL, bytes, size, &options, &page) || !readable);
    const size_t area = (size_t)whole.input.grid.rows * whole.input.grid.cols;
    insist(!readable || memcmp(page.cells, whole.cells + (options.page - 1) * area, area) == 0);
    fb_case_free(&page);
    fb_case_free(&whole);
}
