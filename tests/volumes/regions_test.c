/* Statistics, filters, a background other than 0, `binary` and column-major numbers, in flat grids
 * and volumes, against their definitions. An argument sets the number of inputs. */
#include "tests/volumes/trial.h"

#include <stdlib.h>

/* naive's labels, but for a grid of the test's own in which the background is 0. */
static fb_answer label_by_definition(const fb_input *input) {
    fb_shape shape = fb_grid_shape(&input->grid);
    shape.cell_bytes = sizeof(uint64_t);
    uint64_t *cells = malloc(fb_shape_bytes(shape));
    ENSURE(cells);
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell++) {
        uint64_t value = value_at(&input->grid, cell);
        cells[cell] = value == input->background ? 0 : input->binary ? 1 : value + 1;
    }
    fb_answer answer = naive_labels(&(fb_input){.problem = FB_LABEL,
                                                .connectivity = input->connectivity,
                                                .grid = fb_grid_over(cells, shape)});
    free(cells);
    return answer;
}

/* Numbers the labels that are not 0 from 1, as a walk in the wanted order meets them. */
static void renumber(fb_shape shape, bool column_major, fb_answer *map) {
    uint32_t *renamed = calloc(map->regions + 1, sizeof *renamed), place[3];
    ENSURE(renamed);
    map->regions = 0;
    for (size_t i = 0; i < fb_shape_cells(shape); i++) {
        locate((fb_shape){shape.cols, shape.rows, shape.layers, 1}, i, place);
        uint32_t *label =
            &map->labels[column_major ? (place[2] * shape.rows + place[1]) * shape.cols + place[0]
                                      : i];
        if (*label && !renamed[*label]) {
            renamed[*label] = ++map->regions;
        }
        *label = renamed[*label];
    }
    free(renamed);
}

static fb_region_table measure_by_definition(const fb_input *input, const fb_answer *map) {
    const fb_shape shape = fb_grid_shape(&input->grid);
    fb_region_table table = {calloc(map->regions + 1, sizeof *table.regions), map->regions, 0};
    ENSURE(table.regions);
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell++) {
        if (map->labels[cell]) {
            add_cell(&table.regions[map->labels[cell] - 1], shape, cell,
                     input->binary ? 1 : value_at(&input->grid, cell));
        }
    }
    return table;
}

static void filter_by_definition(const fb_input *input, fb_region_filter filter, fb_answer *map) {
    const fb_shape shape = fb_grid_shape(&input->grid);
    fb_region_table table = measure_by_definition(input, map);
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell++) {
        if (map->labels[cell] && lies_on(filter.clear_border, shape, cell)) {
            table.regions[map->labels[cell] - 1].area = 0;
        }
    }
    bool *stays = calloc(table.count + 1, sizeof *stays);
    ENSURE(stays);
    for (size_t i = 0; i < table.count; i++) {
        uint32_t area = table.regions[i].area, ahead = 0;
        for (size_t j = 0; j < table.count && ahead < filter.largest; j++) {
            ahead += table.regions[j].area > area || (table.regions[j].area == area && j < i);
        }
        stays[i + 1] =
            area && area >= filter.min_area && (!filter.largest || ahead < filter.largest);
    }
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell++) {
        map->labels[cell] *= stays[map->labels[cell]];
    }
    free(stays);
    fb_region_table_free(&table);
}

typedef struct expectation {
    fb_input input;
    fb_region_filter filter;
    fb_answer map;
    fb_region_table table;
} expectation;

/* Asks for the labels, the table or both. */
static void check(trial *run, const expectation *right, const fb_options *options,
                  uint32_t wanted) {
    const fb_input *input = &right->input;
    const fb_shape shape = fb_grid_shape(&input->grid);
    const bool with_map = wanted & 1, with_table = wanted & 2;
    const bool filters =
        right->filter.min_area || right->filter.largest || right->filter.clear_border;
    random_stream random = {run->solves++};
    fb_answer answer = with_map ? random_answer(shape, sizeof(uint32_t), &random) : (fb_answer){0};
    fb_region_table table = {0};
    fb_status status =
        !with_table && !filters
            ? fb_solve(input, &answer, options, run->workspace, NULL)
            : fb_label_regions(input, &answer, &right->filter, with_table ? &table : NULL, options,
                               run->workspace, NULL);
    fb_difference difference = {"it solves, and counts the regions"};
    ensure_right(
        status == FB_OK && answer.regions == right->map.regions &&
            !(with_map && fb_describe_difference(input, &right->map, &answer, &difference)) &&
            !(with_table && fb_describe_table_difference(&right->table, &table, &difference)),
        difference.text, input, options);
    if (with_map) {
        release_answer(&answer, shape, sizeof(uint32_t));
    }
    fb_region_table_free(&table);
}

static void check_random_input(trial *run, random_stream *random) {
    static const char *const variants[] = {"rowsweep", "auto", "bfs"};
    const fb_shape shape = random_shape(random, random_below(random, 2));
    expectation right = {.input = random_input(run, shape, random)};
    choose_background(&right.input, random);
    right.input.binary = random_below(random, 4) == 0;
    if (random_below(random, 2)) {
        right.filter = (fb_region_filter){random_below(random, 4), random_below(random, 4),
                                          random_below(random, 2) ? 0 : random_below(random, 8)};
    }
    const bool column_major = random_below(random, 2);
    right.map = label_by_definition(&right.input);
    renumber(shape, column_major, &right.map);
    filter_by_definition(&right.input, right.filter, &right.map);
    renumber(shape, column_major, &right.map);
    right.table = measure_by_definition(&right.input, &right.map);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        fb_options options = {fb_variant_find(variants[i]),
                              .flags = column_major ? FB_COLUMN_MAJOR : 0};
        while (next_options(run, &options, random)) {
            check(run, &right, &options, 1 + random_below(random, 3));
        }
    }
    fb_answer_free(&right.map);
    fb_region_table_free(&right.table);
}

int main(int argc, char **argv) {
    trial run = trial_start("naive", volume_thread_counts);
    random_stream random = {3};
    for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 800; left > 0; left--) {
        check_random_input(&run, &random);
    }
    trial_end(&run);
    return 0;
}
