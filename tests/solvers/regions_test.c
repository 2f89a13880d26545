/* Statistics and filters of every variant against a count cell by cell. An argument sets the number
 * of rounds. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <floodbench/problem.h>

#include <stdlib.h>
#include <string.h>

static fb_region_table count_cells(const fb_input *input, const fb_answer *map) {
    fb_region_table table = {calloc(map->regions + 1, sizeof *table.regions), map->regions, 0};
    ENSURE(table.regions);
    for (uint32_t row = 0; row < input->grid.rows; row++) {
        for (uint32_t col = 0; col < input->grid.cols; col++) {
            uint32_t label = map->labels[row * map->stride + col];
            fb_region_stats *region = &table.regions[label ? label - 1 : map->regions];
            region->value = fb_grid_value(&input->grid, row, col);
            region->top = region->area ? region->top : row;
            region->left = region->area && region->left < col ? region->left : col;
            region->right = region->right > col ? region->right : col;
            region->bottom = row;
            region->row_sum += row;
            region->col_sum += col;
            region->area++;
        }
    }
    return table;
}

static void apply_filter(const fb_input *input, fb_region_filter filter, fb_answer *map) {
    fb_region_table all = count_cells(input, map);
    uint32_t *renamed = calloc(all.count + 1, sizeof *renamed);
    ENSURE(renamed);
    map->regions = 0;
    for (size_t i = 0; i < all.count; i++) {
        uint32_t area = all.regions[i].area, ahead = 0;
        for (size_t j = 0; j < all.count && ahead < filter.largest; j++) {
            ahead += all.regions[j].area > area || (all.regions[j].area == area && j < i);
        }
        if (area >= filter.min_area && (!filter.largest || ahead < filter.largest)) {
            renamed[i + 1] = ++map->regions;
        }
    }
    for (size_t cell = 0; cell < input->grid.rows * map->stride; cell++) {
        map->labels[cell] = renamed[map->labels[cell]];
    }
    free(renamed);
    fb_region_table_free(&all);
}

static fb_region_table reused;

static void check(trial *run, const fb_input *input, const fb_region_filter *filter,
                  const fb_options *options, const fb_answer *right,
                  const fb_region_table *counted) {
    enum { LABELS = 1, TABLE = 2 };
    fb_answer map;
    ENSURE(fb_answer_create(input, &map, NULL) == FB_OK);
    for (int wanted = 0; wanted <= (LABELS | TABLE); wanted++) {
        memset(map.labels, 0xA5, input->grid.rows * map.stride * sizeof *map.labels);
        if (reused.regions) {
            memset(reused.regions, 0xA5, reused.capacity * sizeof *reused.regions);
        }
        fb_answer answer = wanted & LABELS ? map : (fb_answer){0};
        ENSURE(fb_label_regions(input, &answer, filter, wanted & TABLE ? &reused : NULL, options,
                                run->workspace, NULL) == FB_OK);
        fb_difference difference;
        if (((wanted & LABELS) && fb_describe_difference(input, right, &answer, &difference)) ||
            ((wanted & TABLE) && fb_describe_table_difference(counted, &reused, &difference))) {
            fprintf(stderr, "%s, %u threads, %ux%u: %s\n", options->variant->name, options->threads,
                    input->grid.rows, input->grid.cols, difference.text);
            ENSURE(false);
        }
        ENSURE(answer.regions == right->regions);
        run->solves++;
    }
    fb_answer_free(&map);
}

static void try_input(trial *run, fb_input input, random_stream *random) {
    static const uint32_t limits[] = {0, 0, 0, 1, 2, 3, 7, 40, 300, UINT32_MAX};
    fb_region_filter filter = {0};
    if (random_below(random, 2)) {
        filter = (fb_region_filter){.min_area = limits[random_below(random, COUNT_OF(limits))],
                                    .largest = limits[random_below(random, COUNT_OF(limits))]};
    }
    input.connectivity = 4 + 4 * random_below(random, 2);
    fb_answer right;
    fb_options options = {.variant = fb_variant_find("bfs")};
    ENSURE(fb_answer_create(&input, &right, NULL) == FB_OK);
    ENSURE(fb_solve(&input, &right, &options, NULL, NULL) == FB_OK);
    apply_filter(&input, filter, &right);
    fb_region_table counted = count_cells(&input, &right);
    check(run, &input, &filter, &options, &right, &counted);
    for (size_t i = 0; run->thread_counts[i]; i++) {
        options = (fb_options){
            fb_variant_find(random_below(random, 2) ? "auto" : "rowsweep"), run->thread_counts[i],
            random_below(random, 3) ? FB_ISA_BEST : FB_ISA_PORTABLE, FB_FORCE_THREADS};
        check(run, &input, &filter, &options, &right, &counted);
    }
    fb_region_table_free(&counted);
    fb_answer_free(&right);
}

/* One full row or column of the greatest length: sums far past 32 bits. */
static void try_longest_side(trial *run, uint32_t rows, uint32_t cols, random_stream *random) {
    fb_case instance;
    ENSURE(pattern_generate(FB_LABEL, "open", fb_flat_shape(rows, cols), 1, &instance, NULL) ==
           FB_OK);
    fb_answer answer = {0};
    fb_options options = {fb_variant_find("rowsweep"), 2 + random_below(random, 2), FB_ISA_BEST,
                          FB_FORCE_THREADS};
    ENSURE(fb_label_regions(&instance.input, &answer, NULL, &reused, &options, run->workspace,
                            NULL) == FB_OK);
    uint64_t area = (uint64_t)rows * cols;
    ENSURE(reused.count == 1 && reused.regions->area == area);
    ENSURE(reused.regions->row_sum == area * (rows - 1) / 2);
    ENSURE(reused.regions->col_sum == area * (cols - 1) / 2);
    fb_case_free(&instance);
}

int main(int argc, char **argv) {
    trial run = trial_start("bfs", (const uint32_t[]){1, 2, 5, 0});
    random_stream random = random_start(3, 0);
    for (long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 150; rounds > 0; rounds--) {
        fb_case instance = trial_random_case(FB_LABEL, 1 + random_below(&random, 40),
                                             1 + random_below(&random, 200), &random);
        fb_input wide = trial_widen(&instance.input, 1u << random_below(&random, 4), &random);
        try_input(&run, wide, &random);
        free((void *)wide.grid.cells);
        fb_case_free(&instance);
    }
    for (size_t i = 0; i < pattern_count(FB_LABEL); i++) {
        fb_case instance;
        ENSURE(pattern_generate(FB_LABEL, pattern_at(FB_LABEL, i).name, fb_flat_shape(45, 131), 1,
                                &instance, NULL) == FB_OK);
        try_input(&run, instance.input, &random);
        fb_case_free(&instance);
    }
    for (uint32_t cols = 4095; cols <= 4097; cols++) {
        fb_case instance = trial_random_case(FB_LABEL, 2, cols, &random);
        try_input(&run, instance.input, &random);
        fb_case_free(&instance);
    }
    try_longest_side(&run, FB_MAX_SIDE, 2, &random);
    try_longest_side(&run, 2, FB_MAX_SIDE, &random);
    fb_region_table_free(&reused);
    trial_end(&run);
    return 0;
}
