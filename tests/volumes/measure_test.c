/* Statistics by value, and intensities, against sums over single cells. */
#include "tests/volumes/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 16 };

static void check_values(const fb_input *input, fb_region_table *table) {
    const fb_shape shape = fb_grid_shape(&input->grid);
    ENSURE(fb_measure_values(input, table, NULL) == FB_OK && table->count <= MOST_VALUES);
    fb_region_stats regions[MOST_VALUES] = {{0}};
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell++) {
        const uint64_t value = value_at(&input->grid, cell);
        size_t place = 0;
        while (place < table->count && table->regions[place].value < value) {
            place++;
        }
        if (value != input->background) {
            ENSURE(place < table->count);
            add_cell(&regions[place], shape, cell, value);
        }
    }
    fb_difference difference;
    ENSURE(!fb_describe_table_difference(&(fb_region_table){regions, table->count, 0}, table,
                                         &difference));
}

/* Whole numbers from -100 or 0 up, in any type, so that every sum is exact. */
static double put_number(uint8_t *cell, uint32_t bytes, fb_number_type type,
                         random_stream *random) {
    const int64_t number =
        (int64_t)random_below(random, 200) - (type == FB_NUMBER_UNSIGNED ? 0 : 100);
    const union {
        int8_t one;
        int16_t two;
        int32_t four;
        int64_t eight;
    } integers[] = {{.one = (int8_t)number},
                    {.two = (int16_t)number},
                    {.four = (int32_t)number},
                    {.eight = number}};
    const float single = (float)number;
    const double twice = (double)number;
    memcpy(cell,
           type != FB_NUMBER_FLOAT ? (const void *)&integers[__builtin_ctz(bytes)]
           : bytes == 4            ? (const void *)&single
                                   : &twice,
           bytes);
    return twice;
}

static void check_intensities(const fb_grid *map, const fb_region_table *table,
                              random_stream *random) {
    fb_shape shape = fb_grid_shape(map);
    const fb_number_type type = (fb_number_type)random_below(random, 3);
    shape.cell_bytes = 8u >> random_below(random, type == FB_NUMBER_FLOAT ? 2 : 4);
    const size_t bytes = fb_shape_bytes(shape);
    uint8_t *image = bytes ? malloc(bytes) : NULL;
    ENSURE(image);
    const bool listed = random_below(random, 3);
    uint64_t values[MOST_VALUES];
    fb_intensity right[MOST_VALUES], got[MOST_VALUES];
    for (size_t i = 0; i < table->count; i++) {
        values[i] = listed ? table->regions[i].value : i + 1;
        right[i] = (fb_intensity){0, INFINITY, -INFINITY};
    }
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell++) {
        double number = put_number(image + cell * shape.cell_bytes, shape.cell_bytes, type, random);
        const uint64_t value = value_at(map, cell);
        for (size_t i = 0; i < table->count; i++) {
            if (values[i] == value) {
                right[i] = (fb_intensity){right[i].sum + number,
                                          number < right[i].min ? number : right[i].min,
                                          number > right[i].max ? number : right[i].max};
            }
        }
    }
    const fb_grid grid = fb_grid_over(image, shape);
    ENSURE(fb_measure_intensity(map, listed ? values : NULL, table->count, &grid, type, got,
                                NULL) == FB_OK);
    for (size_t i = 0; i < table->count; i++) {
        ENSURE(got[i].sum == right[i].sum && got[i].min == right[i].min &&
               got[i].max == right[i].max);
    }
    free(image);
}

/* Each value is in two cells far apart, and all differ only in their high bits. */
static void many_values_come_in_order(fb_region_table *table) {
    enum { VALUES = 5000 };
    static uint64_t cells[2][VALUES];
    for (uint64_t i = 0; i < VALUES; i++) {
        cells[0][VALUES - 1 - i] = cells[1][i] = (i + 1) << 50;
    }
    fb_input input = {.problem = FB_LABEL,
                      .grid = fb_grid_over(cells, (fb_shape){1, 2, VALUES, 8})};
    ENSURE(fb_measure_values(&input, table, NULL) == FB_OK && table->count == VALUES);
    for (uint64_t i = 0; i < VALUES; i++) {
        const fb_region_stats *region = &table->regions[i];
        ENSURE(region->value == (i + 1) << 50 && region->area == 2 &&
               region->col_sum == VALUES - 1);
    }
}

static void a_nan_spreads_and_wrong_calls_are_refused(void) {
    const fb_grid map = fb_grid_over((const uint8_t[]){1, 2, 1, 2}, fb_flat_shape(1, 4));
    fb_grid image = fb_grid_over((const float[]){NAN, 0.5f, 3, -1}, (fb_shape){1, 1, 4, 4});
    fb_intensity got[2];
    fb_error error;
    ENSURE(fb_measure_intensity(&map, NULL, 2, &image, FB_NUMBER_FLOAT, got, NULL) == FB_OK);
    ENSURE(isnan(got[0].sum) && isnan(got[0].min) && isnan(got[0].max));
    ENSURE(got[1].sum == -0.5 && got[1].min == -1 && got[1].max == 0.5);
    ENSURE(fb_measure_intensity(&map, (uint64_t[]){2, 1}, 2, &image, FB_NUMBER_FLOAT, got,
                                &error) == FB_ERROR_ARGUMENT);
    ENSURE(strstr(error.message, "must rise"));
    ENSURE(fb_measure_intensity(&map, NULL, 2, &map, FB_NUMBER_FLOAT, got, NULL) ==
           FB_ERROR_ARGUMENT);
    image.cols = 3;
    ENSURE(fb_measure_intensity(&map, NULL, 2, &image, FB_NUMBER_FLOAT, got, &error) ==
           FB_ERROR_ARGUMENT);
    ENSURE(strstr(error.message, "an image of 1x3, expected the map's 1x4"));
}

int main(void) {
    trial run = trial_start("naive", volume_thread_counts);
    random_stream random = {7};
    fb_region_table table = {0};
    for (; run.solves < 600; run.solves++) {
        fb_input input = random_input(&run, random_shape(&random, run.solves % 2), &random);
        choose_background(&input, &random);
        check_values(&input, &table);
        check_intensities(&input.grid, &table, &random);
    }
    many_values_come_in_order(&table);
    a_nan_spreads_and_wrong_calls_are_refused();
    fb_region_table_free(&table);
    trial_end(&run);
    return 0;
}
